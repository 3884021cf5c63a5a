"""The levels of warming that a sentence takes as its conditions."""

import math
import re

from climcheck.language.quantities import Bound, find_warming_levels

_Interval = tuple[float, float]

_EMISSIONS = r"[- ](?:(?:greenhouse gas|carbon dioxide|carbon) )?emissions?"
_CODE = r"(?:RCP|SSP\d[-–]) ?"
# Each scenario stands for a band of warming by 2100, in °C, so that it can be set against a level.
_SCENARIOS: dict[str, _Interval] = {
    rf"{_CODE}1\.9|very low{_EMISSIONS}": (1.3, 1.5),
    rf"{_CODE}2\.6": (1.7, 2.0),
    rf"low(?:er|est)?{_EMISSIONS} (?:scenario|pathway|future)|(?:with|under) low{_EMISSIONS}": (
        1.3,
        2.0,
    ),
    rf"{_CODE}4\.5|(?:intermediate|moderate|medium){_EMISSIONS}": (2.4, 3.0),
    rf"{_CODE}6\.0|current policies": (2.7, 3.2),
    rf"{_CODE}7\.0": (3.4, 3.8),
    rf"{_CODE}8\.5|very high{_EMISSIONS}|worst[- ]case": (4.0, 5.7),
    rf"high(?:er|est)?{_EMISSIONS} (?:scenario|pathway|future)|(?:with|under) high{_EMISSIONS}"
    r"|business[- ]as[- ]usual": (3.4, 5.7),
}
_SCENARIO = re.compile(rf"\b(?:{'|'.join(f'({name})' for name in _SCENARIOS)})", re.IGNORECASE)


def scenarios_named(text: str) -> list[_Interval]:
    bands = list(_SCENARIOS.values())
    named = [bands[match.lastindex - 1] for match in _SCENARIO.finditer(text) if match.lastindex]
    return named + [
        (level.low, math.inf if level.bound is Bound.AT_LEAST else level.high)
        for level in find_warming_levels(text)
    ]
