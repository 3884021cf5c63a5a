"""The days on which a table's claims were made."""

import re
from calendar import monthrange
from dataclasses import dataclass, field
from datetime import date, datetime
from functools import lru_cache

from climcheck.formats.as_of import FIRST_YEAR
from climcheck.formats.rows import Row

# The likeliest first.
DATE_COLUMNS = (
    *("as_of", "claim_date", "claimdate", "date_of_claim", "statement_date", "date_said"),
    *("date_made", "said_on", "date", "date_published", "datepublished", "published"),
)
MOST_NAMED = 5
_FIGURES = re.compile(r"(?:[^\W\d]+,? )?(\d\d?)[-/. ]+(\d\d?)[-/. ]+(?:\d\d){1,2}\b")
_BLANK = frozenset({"na", "n/a", "nan", "nat", "none", "null", "unknown", "-", "–", "?"})


@dataclass
class DateColumn:
    """01/02/2024 is read only if other rows show whether days or months come first."""

    name: str
    _day_first: set[bool] = field(default_factory=set)

    def learn(self, row: Row) -> None:
        if figures := _FIGURES.match(row.get(self.name) or ""):
            low, high = sorted(map(int, figures.groups()))
            if low <= 12 < high <= 31:
                self._day_first.add(int(figures[1]) == high)

    def day(self, row: Row) -> date | None:
        return self.read(row)[0]

    def read(self, row: Row) -> tuple[date | None, str | None]:
        """The row's date, or why its cell gives none."""
        cell = row.get(self.name)
        if not cell or cell.casefold() in _BLANK:
            return None, None
        orders = self._day_first if len(self._day_first) == 1 else {True, False}
        days = {_parse(cell[:60], first) for first in (orders if _FIGURES.match(cell) else [False])}
        day = days.pop()
        if days:
            return None, "could have the day or the month first"
        if day is None or day.year < FIRST_YEAR:
            return None, "is not a whole date"
        return (None, "is in the future") if day > date.today() else (day, None)


@lru_cache(maxsize=50_000)
def _parse(cell: str, day_first: bool) -> date | None:
    """A month with no day stands for its last one that has passed."""
    from dateutil.parser import parse

    # Whatever the cell leaves out comes from the default, and so differs between the two.
    one: date
    try:
        one, other = (
            parse(cell, default=default, dayfirst=day_first, ignoretz=True).date()
            for default in (datetime(2000, 1, 1), datetime(2004, 3, 2))
        )
    except (ValueError, ArithmeticError):
        return None
    if one == other:
        return one
    if (one.year, one.month) != (other.year, other.month):
        return None
    return min(one.replace(day=monthrange(one.year, one.month)[1]), max(one, date.today()))
