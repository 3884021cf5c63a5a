"""What a statement asks of a series."""

from dataclasses import dataclass, replace
from enum import Enum, auto

from climcheck.language.quantities import Bound
from climcheck.series.catalogue import WORLD
from climcheck.series.wording import Span

CUMULATIVE = "cumulative-emissions"
MIX = "mix"  # As the whole of a share: all the sources of power in the same place.
ALL_TIME = "all time"  # As the whole of a share: all that the place has ever emitted.
PARTS = {
    "fossil": ("coal", "gas", "oil"),
    "renewables": ("hydro", "wind", "solar", "bioenergy", "other renewables"),
    "clean": ("nuclear", "hydro", "wind", "solar", "bioenergy", "other renewables"),
}
SOURCES = (*PARTS["fossil"], *PARTS["clean"])


class Test(Enum):
    LEVEL = auto()
    CHANGE = auto()
    RATE = auto()
    TREND = auto()
    PACE = auto()  # One rate against another
    COMPARISON = auto()
    RECORD = auto()  # A rank among years
    CLUSTER = auto()  # When the top years fell
    PEAK = auto()
    LEAGUE = auto()  # A rank among countries or sources
    STREAK = auto()


@dataclass(frozen=True, slots=True)
class Period:
    """One span has only a `start`. A window has an `end` too, or is `open` and runs to the present.

    `recent` is a number of years back from the last one measured. With nothing set, it is now.
    """

    start: Span | None = None
    end: Span | None = None
    open: bool = False
    recent: int = 0

    def __bool__(self) -> bool:
        return bool(self.start or self.recent)

    @property
    def is_one_year(self) -> bool:
        return bool(self.start and self.start[0] == self.start[1] and not (self.end or self.open))

    @property
    def reaches_now(self) -> bool:
        return self.open or not self.start


@dataclass(frozen=True, slots=True)
class Subject:
    """Several places or parts are summed. With a `whole`, the values are a share of that."""

    quantity: str
    places: tuple[str, ...] = (WORLD,)
    parts: tuple[str, ...] = ()
    whole: str | None = None
    without: tuple[str, ...] = ()  # As in "the rest of the world"
    season: str | None = None
    baseline: Span | None = None
    publisher: str | None = None
    period: Period = Period()
    summed: Period = Period()  # The years that a cumulative figure adds up


@dataclass(frozen=True, slots=True)
class ClaimedFigure:
    """In the base units of language/units.py. `rounding` is what the digits leave open."""

    low: float
    high: float
    rounding: float
    bound: Bound
    dimension: str
    written: str

    @property
    def is_a_bound(self) -> bool:
        return self.bound not in (Bound.EXACT, Bound.ABOUT)

    def times(self, factor: float) -> "ClaimedFigure":
        low, high = sorted((self.low * factor, self.high * factor))
        flipped = {Bound.AT_LEAST: Bound.AT_MOST, Bound.AT_MOST: Bound.AT_LEAST}
        bound = flipped.get(self.bound, self.bound) if factor < 0 else self.bound
        return replace(self, low=low, high=high, rounding=self.rounding * abs(factor), bound=bound)


@dataclass(frozen=True, slots=True)
class SeriesQuestion:
    """`direction` is that of a change, of a comparison or of the end that a rank counts from.

    `sense` is 1 for faster and -1 for slower. A rank is `count`, or at most `count` with the
    shade "among". It is taken over the years of `scope`, or the region or sources of `field`.
    `shades` are the lexicon's meanings that soften or sharpen a test, such as "not" or "much".
    """

    test: Test
    subject: Subject
    other: Subject | None = None
    direction: int = 0
    sense: int = 0
    figure: ClaimedFigure | None = None
    count: int = 0
    of: int = 0
    scope: Period = Period()
    field: str | None = None
    shades: frozenset[str] = frozenset()
