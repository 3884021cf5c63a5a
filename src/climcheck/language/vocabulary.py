"""Everyday words, and the terms that reports use for the same things."""

import re

_REPORT_TERMS = {
    r"flying|flights?|(?:air|aero)?planes?|air travel|airlines?": "aviation",
    r"ships|freighters": "shipping",
    r"cars|trucks|lorries|driving": "road transport",
    r"cows?|cattle|beef": "livestock",
    r"farming|farms": "agriculture",
    r"harvests?": "crop yields",
    r"hurricanes?|typhoons?": "tropical cyclones",
    r"twisters?": "tornadoes",
    r"downpours?|cloudbursts?|rainstorms?": "heavy precipitation",
    r"bushfires?|forest fires?": "wildfires",
    r"cold (?:snaps?|spells?|waves?)": "cold extremes",
    r"heat waves?": "heatwaves",
    r"gulf stream": "Atlantic overturning circulation",
    r"sunspots?": "solar activity",
    r"frozen ground": "permafrost",
    r"ice caps": "ice sheets",
    r"north pole": "Arctic",
    r"south pole": "Antarctica",
    r"oysters|mussels|clams": "shellfish",
    r"man-?made|mankind": "human-caused",
    r"(?:late )?1800s|(?:19th|nineteenth) century|industrial (?:revolution|era|age)"
    r"|industriali[sz]ation": "pre-industrial",
    r"(?:cutting down|clearing|felling) (?:\w+ )?(?:trees|forests?|rainforests?)": "deforestation",
    r"planting (?:\w+ )?(?:trees|forests)|tree[- ]planting": "reforestation",
    r"refugees|uprooted": "displacement",
    r"(?:civil )?wars?": "armed conflict",
    r"wiped out|die out|dying out|died out": "extinct",
    r"(?:planet|world|earth)(?:'s| is) (?:heating up|getting (?:hotter|warmer))": "global warming",
    r"coal, oil,? and gas": "fossil fuels",
    r"windmills?": "wind turbines",
    r"soot": "black carbon",
    r"dimming the sun": "solar geoengineering",
    r"carbon tax(?:es)?": "carbon pricing",
}
_EVERYDAY = re.compile(
    rf"\b(?:{'|'.join(f'({words})' for words in _REPORT_TERMS)})\b", re.IGNORECASE
)
_TERMS = list(_REPORT_TERMS.values())


def in_report_terms(text: str) -> str:
    """The text with a report's term in place of each everyday word, for searching only."""
    return _EVERYDAY.sub(lambda match: _TERMS[(match.lastindex or 1) - 1], text)


def with_report_terms(query: str) -> str:
    """The query with a report's term after each everyday word, for searching only."""

    def gloss(match: re.Match[str]) -> str:
        term = _TERMS[(match.lastindex or 1) - 1]
        return match[0] if term in query else f"{match[0]} ({term})"

    return _EVERYDAY.sub(gloss, query)
