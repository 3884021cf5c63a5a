"""Tables of text, which a terminal and a page both show, and the wording of their figures."""

from collections.abc import Sequence
from dataclasses import dataclass

NO_FIGURE = "–"


@dataclass(frozen=True)
class CellWithAside:
    """A cell with a quieter aside, such as its interval."""

    text: str
    aside: str


@dataclass(frozen=True)
class ReportTable:
    """The first `text_columns` columns name the row, and the rest hold figures."""

    title: str
    columns: Sequence[str]
    rows: Sequence[Sequence[str | CellWithAside]]
    note: str = ""
    text_columns: int = 1


def words(name: str) -> str:
    return name.replace("_", " ")


def percent(value: float) -> str:
    return f"{value:.1%}"


def counted(number: int, noun: str) -> str:
    return f"{number:,} {noun}{'' if number == 1 else 's'}"
