"""Reads votes in the formats of Chatbot Arena and evalica, from a file or from dicts."""

import re
import unicodedata
from collections.abc import Iterable, Mapping
from pathlib import Path

import numpy as np

from climcheck.errors import InputError
from climcheck.progress import log
from climcheck.ranking.battles import OUTCOMES, UNSCORED, Battles, NameIndex
from climcheck.ranking.columns import Column, Columns, file_columns, row_columns
from climcheck.stats.bootstrap import Counts, Floats
from climcheck.stats.graphs import Flags

_NAMES = {
    "left": ("model_a", "left", "system_a"),
    "right": ("model_b", "right", "system_b"),
    # Arena's released logs have a column of ones and zeros for each outcome.
    "winner": ("winner", "winner_model_a"),
    "plain_winner": ("winner",),
    "right_won": ("winner_model_b",),
    "tied": ("winner_tie",),
    "question": ("question_id", "prompt_id", "question", "prompt"),
    "rater": ("rater", "judge", "worker", "annotator", "voter"),
    "left_length": ("length_a", "left_length"),
    "right_length": ("length_b", "right_length"),
    "left_kind": ("kind_a", "left_kind"),
    "right_kind": ("kind_b", "right_kind"),
}
_REQUIRED = ("left", "right", "winner")

_UNKNOWN = 3
_WORDS = {
    word: OUTCOMES[winner]
    for winner, words in {
        "left": ("left", "modela", "systema", "a"),
        "right": ("right", "modelb", "systemb", "b"),
        "tie": ("tie", "draw", "tiebothbad", "bothbad", "bothgood"),
    }.items()
    for word in words
}
_SPACING = re.compile(r"[\s_()-]+")
# A length is a whole number, so a mark before three digits can only group them.
_LENGTH = re.compile(r"(\d{1,12}|[1-9]\d{0,2}(?:[,.'\s]\d{3}){1,3})(?:[.,]0{1,2})?")
_R_NUMBER = re.compile(r"\d(?:\.\d{1,9})?[eE]\+?0?\d")
_MISSING = frozenset({"", "na", "n/a", "#n/a", "<na>", "nan", "null", "none", "-"})
_FLAGS = {"": 0, "false": 0, "no": 0, "true": 1, "yes": 1} | {
    f"{flag}{end}": flag for flag in (0, 1) for end in ("", ".0", ",0")
}


def read_votes(source: Path | Iterable[Mapping[str, object]]) -> Battles:
    """Raises `InputError` at the first bad row. A blank winner makes a vote unscored."""
    if isinstance(source, Path):
        table = file_columns(source, _NAMES, _REQUIRED)
    else:
        table = row_columns(source, _NAMES, _REQUIRED)
    if not table.found:
        raise InputError("There are no votes.")
    blank = Column([""], np.zeros_like(table.found["winner"].codes))
    columns = {name: table.found.get(name, blank) for name in _NAMES}
    columns |= {name: _without_missing(columns[name]) for name in _NAMES if name not in _REQUIRED}
    systems = _one_spelling(_sides(columns["left"], columns["right"]))
    if (unnamed := (systems.codes < 0).any(1)).any():
        raise InputError(f"{table.place(int(unnamed.argmax()))} does not name two systems.")
    return Battles(
        systems=systems,
        outcomes=_flagged_outcomes(table) if _has_flags(table) else _outcomes(table, systems),
        questions=_labels(columns["question"]),
        raters=_one_spelling(_labels(columns["rater"])),
        kinds=_one_spelling(_sides(columns["left_kind"], columns["right_kind"])),
        lengths=np.column_stack(
            [_lengths(table, columns[side]) for side in ("left_length", "right_length")]
        ),
    )


def _without_missing(column: Column) -> Column:
    """R, pandas and databases each have a word for an empty cell."""
    return Column(["" if c.casefold() in _MISSING else c for c in column.cells], column.codes)


def _has_flags(table: Columns) -> bool:
    def is_filled(name: str) -> bool:
        return name in table.found and any(table.found[name].cells)

    return is_filled("right_won") and not is_filled("plain_winner")


def _flagged_outcomes(table: Columns) -> Counts:
    """A row with no flag set is unscored."""
    flags = {}
    for winner, name in (("left", "winner"), ("right", "right_won"), ("tie", "tied")):
        if name in table.found:
            column = _without_missing(table.found[name])
            values = np.array([_FLAGS.get(c.casefold(), -1) for c in column.cells])[column.codes]
            _refuse(table, column, values < 0, "flag", "Use 1 or 0.")
            flags[OUTCOMES[winner]] = values > 0
    if (several := np.sum(list(flags.values()), axis=0) > 1).any():
        raise InputError(
            f"{table.place(int(several.argmax()))} has a 1 under more than one of "
            "winner_model_a, winner_model_b and winner_tie."
        )
    return np.select(list(flags.values()), list(flags), UNSCORED)


def _labels(column: Column) -> NameIndex:
    # A spreadsheet may save the id 7 as 7.0.
    cells = [cell.removesuffix(".0") if cell[:-2].isdigit() else cell for cell in column.cells]
    return NameIndex.of(cells)[column.codes]


def _sides(left: Column, right: Column) -> NameIndex:
    codes = np.column_stack([left.codes, right.codes + len(left.cells)])
    return NameIndex.of([*left.cells, *right.cells])[codes]


def _plain(name: str) -> str:
    return " ".join(unicodedata.normalize("NFKC", name).casefold().split()).rstrip(".")


def _one_spelling(labels: NameIndex) -> NameIndex:
    """Names that differ only in case, spacing, Unicode form or a full stop become the commonest."""
    names = labels.names
    if len(set(map(_plain, names))) == len(names):
        return labels
    usual: dict[str, str] = {}
    for place in np.argsort(-np.bincount(labels.codes.ravel() + 1)[1:], kind="stable"):
        usual.setdefault(_plain(names[place]), names[place])
    spelt = [usual[_plain(name)] for name in names]
    name, kept = next(pair for pair in zip(names, spelt, strict=True) if pair[0] != pair[1])
    log.warning(
        f"Names that differ only in case, spacing or a full stop are one: {name!r} is {kept!r}."
    )
    return NameIndex.of([*spelt, None])[labels.codes]


def _outcomes(table: Columns, systems: NameIndex) -> Counts:
    winner = table.found["winner"]
    places = {_plain(name): place for place, name in enumerate(systems.names)}
    named = np.array([places.get(_plain(cell), -1) for cell in winner.cells])[winner.codes]
    by_name = np.select([side == named for side in systems.codes.T], [1, -1], _UNKNOWN)
    by_word = np.array([_meaning(cell, places) for cell in winner.cells])[winner.codes]
    # Systems may be called "Model A" or "left". If all winners are in their rows, they are names.
    names_first = ((by_name != _UNKNOWN) | np.isin(by_word, (0, UNSCORED))).all()
    first, second = (by_name, by_word) if names_first else (by_word, by_name)
    outcomes = np.where(first == _UNKNOWN, second, first)
    _refuse(
        table,
        winner,
        outcomes == _UNKNOWN,
        "winner",
        "Use model_a, model_b, left, right, tie, or the name of one of that row's two systems.",
    )
    return outcomes


def _meaning(cell: str, systems: Mapping[str, int]) -> int:
    if cell.casefold() in _MISSING - {"none", "-"}:  # Those two may mean a tie.
        return UNSCORED
    word = _SPACING.sub("", _plain(cell))
    if word in ("a", "b") and ("a" in systems or "b" in systems):
        return _UNKNOWN
    return _WORDS.get(word, _UNKNOWN)


def _lengths(table: Columns, column: Column) -> Floats:
    lengths: Floats = np.array(list(map(_length, column.cells)), float)[column.codes]
    _refuse(table, column, lengths < 0, "length", "Use a whole number.")
    return lengths


def _length(cell: str) -> float:
    if whole := _LENGTH.fullmatch(cell):
        return float(re.sub(r"\D", "", whole[1]))
    return float(cell) if _R_NUMBER.fullmatch(cell) else -1 if cell else np.nan


def _refuse(table: Columns, column: Column, bad: Flags, noun: str, advice: str) -> None:
    if bad.any():
        index, rows = int(bad.argmax()), int(bad.sum())
        cell = column.cells[column.codes[index]][:80]
        more = f" {rows:,} rows have such a fault." if rows > 1 else ""
        raise InputError(f"{table.place(index)} has the {noun} {cell!r}. {advice}{more}")
