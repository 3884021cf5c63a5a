"""One dataset's values of one quantity in one place."""

from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from statistics import fmean

Years = Mapping[int, float]
ALL_MONTHS = tuple(range(1, 13))
# An ice sheet's mass has little yearly cycle, and its satellites skip months.
_FEWEST_MONTHS = {"ice-sheet": 5}


@dataclass(frozen=True, slots=True)
class Series:
    """`values` are keyed by the year or, in a monthly series, by `month_key`.

    `part` is a source of power, or the "minimum" or "maximum" of each year.
    """

    quantity: str
    place: str
    part: str
    monthly: bool
    values: Mapping[int, float]

    def date_of(self, key: int) -> str:
        return f"{key // 12}-{key % 12 + 1:02}" if self.monthly else str(key)

    def by_year(self, months: Sequence[int] = ALL_MONTHS) -> Years:
        """The mean of these months in each year that has them all. Month 0 is last December."""
        if not self.monthly:
            return self.values
        last = max(self.values, default=0)
        fewest = min(len(months), _FEWEST_MONTHS.get(self.quantity, 12))
        means = {}
        for year in range(min(self.values, default=0) // 12, last // 12 + 1):
            keys = [month_key(year, month) for month in months]
            found = [self.values[key] for key in keys if key in self.values]
            if len(found) >= fewest and keys[-1] <= last:
                means[year] = sum(found) / len(found)
        return means


def month_key(year: int, month: int) -> int:
    return 12 * year + month - 1


def means_by_key(samples: Iterable[tuple[int, float]]) -> dict[int, float]:
    groups = defaultdict(list)
    for key, value in samples:
        groups[key].append(value)
    return {key: fmean(groups[key]) for key in sorted(groups)}
