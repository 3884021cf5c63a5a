"""How near a stated figure has to be to a measured one."""

from collections.abc import Iterable, Sequence

from climcheck.language.quantities import Bound
from climcheck.language.units import MULTIPLE, SHARE
from climcheck.series.judging.findings import FALSE, KINDNESS, NEARLY, TRUE, UNCLEAR, banded
from climcheck.series.questions import ClaimedFigure
from climcheck.verdicts import Verdict

# The largest miss, as a part of the measured value, that is accurate, mostly so, and not false
_EXACT, _ABOUT, _BOUND = (0.03, 0.10, 0.20), (0.10, 0.15, 0.25), (0.0, 0.015, 0.05)
_WIDEST_ROUNDING = 0.15
_UNDERSTATED = 1.6
_STEPS = 40
POINTS = 0.025  # How far two datasets may differ on a change in per cent


def grade(figure: ClaimedFigure, value: float, scale: float | None = None) -> Verdict:
    """`value` is in base units. `scale` is what a miss is set against, if not the value itself."""
    if scale is None:  # From 1.7 to "doubled" is a longer step than from 17 to 20.
        scale = value - 0.5 if figure.dimension == MULTIPLE and value > 1 else abs(value)
    below, above = figure.low - value, value - figure.high
    if figure.is_a_bound:
        miss = below if figure.bound is Bound.AT_LEAST else above
        return banded(miss, *(part * scale for part in _BOUND))
    parts = _ABOUT if figure.bound is Bound.ABOUT else _EXACT
    accurate, nearly, unclear = (part * scale for part in parts)
    rounding = min(figure.rounding, _WIDEST_ROUNDING * abs(value))
    accurate = max(accurate, min(rounding, _WIDEST_ROUNDING * scale))
    if figure.dimension == SHARE and abs(figure.low) <= 0.05 and figure.rounding >= 0.002:
        rounding = 0.005  # 0.6% is "1%" to the nearest whole one.
    return banded(max(below, above), accurate, max(nearly, rounding), unclear)


def best(
    figure: ClaimedFigure, values: Sequence[float], scale: float | None = None
) -> tuple[Verdict, int]:
    """A claim is held to the fair reading that suits it best: the first, among equals."""
    grades = [grade(figure, value, scale) for value in values]
    verdict = min(grades, key=KINDNESS.index)
    return verdict, grades.index(verdict)


def fits(figure: ClaimedFigure, values: Iterable[float], scale: float | None = None) -> bool:
    return any(grade(figure, value, scale) is TRUE for value in values)


def doubted(verdict: Verdict, figure: ClaimedFigure, doubts: Iterable[float]) -> Verdict:
    """No claim is called false that fits a value which it may have meant."""
    return UNCLEAR if verdict is FALSE and fits(figure, doubts) else verdict


def understated(value: float) -> list[float]:
    """What has fallen by 45% has also fallen by 30%, in a way."""
    return between(value / _UNDERSTATED, value)


def between(one: float, other: float) -> list[float]:
    return [one + (other - one) * step / _STEPS for step in range(_STEPS + 1)]


def around(value: float, spread: float) -> list[float]:
    return between(value - spread, value + spread)


def fault(verdict: Verdict, figure: ClaimedFigure, value: float) -> str:
    """What to say of the claim's figure."""
    side = "high" if abs(figure.low) > abs(value) else "low"
    quoted = f"“{figure.written}”"
    if verdict is FALSE and figure.low * value < 0:
        return "The difference is the other way"
    if verdict is FALSE and figure.is_a_bound:
        return f"The measurements are on the other side of {quoted}"
    return {
        TRUE: f"{quoted} fits the measurements",
        NEARLY: f"{quoted} is close, but a little too {side}",
        FALSE: f"{quoted} is too {side}",
    }.get(verdict, f"{quoted} is neither near enough to confirm nor far enough off to refute")
