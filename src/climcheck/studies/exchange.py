"""A whole study as JSON Lines. It holds pseudonyms, and no account's name."""

import json
from collections.abc import Iterable, Iterator, Mapping
from itertools import count

from pydantic import ValidationError

from climcheck.bench.entries import Entry, Key, Rubric
from climcheck.bench.plan import first_fault
from climcheck.errors import InputError
from climcheck.studies.store import Studies, StudyView
from climcheck.studies.study import (
    KINDS,
    Ballot,
    Contribution,
    Draft,
    Member,
    Revision,
    Sample,
    Study,
    StudyQuestion,
)

Place = tuple[type[Entry], Key]
_ROOM_FOR_NAME = 290  # With its number, a title is still a valid name.


def export_study(view: StudyView) -> str:
    view.need_owner()
    return "".join(
        json.dumps({"type": name, **entry.model_dump(mode="json")}) + "\n"
        for name, kind in KINDS.items()
        for entry in view.all(kind)
    )


def import_study(studies: Studies, owner: str, lines: Iterable[str]) -> str:
    """A new study, all of it or nothing. Its members have no accounts until they are invited."""
    entries: dict[Place, Entry] = {}
    numbers: dict[Place, int] = {}
    for number, line in enumerate(lines, 1):
        if line.strip():
            entry = _entry(number, line)
            if entries.setdefault(place := (type(entry), entry.key), entry) != entry:
                raise InputError(f"Line {number} differs from line {numbers[place]}, its twin.")
            numbers.setdefault(place, number)
    if not isinstance(study := entries.get((Study, ())), Study):
        raise InputError("This is not an exported study: no line has the type Study.")
    for place, entry in entries.items():
        for kind, key in _needs(entry, entries):
            if (kind, key) not in entries:
                lacking = f"the {kind.__name__} {', '.join(map(str, key))}"
                raise InputError(f"Line {numbers[place]} needs {lacking}, which the file lacks.")
    return studies.add(owner, entries.values(), title=_unused_title(studies, owner, study.name))


def _unused_title(studies: Studies, user: str, name: str) -> str:
    taken = set()
    for study_id in studies.ids_of(user):
        with studies.reading(study_id, user) as view:
            taken.add(view.title)
    numbered = (f"{name[:_ROOM_FOR_NAME]} ({number})" for number in count(2))
    return next(each for each in numbered if each not in taken) if name in taken else name


def _entry(number: int, line: str) -> Entry:
    try:
        return KINDS[json.loads(line)["type"]].model_validate_json(line)
    except ValidationError as error:
        raise InputError(f"Line {number}: {first_fault(error)}") from None
    except (ValueError, LookupError, TypeError, RecursionError):
        raise InputError(f"Line {number} is not a record of an exported study.") from None


def _needs(entry: Entry, entries: Mapping[Place, Entry]) -> Iterator[Place]:
    if isinstance(entry, Draft | Contribution | Rubric | Sample | Ballot):
        yield StudyQuestion, (entry.question_id,)
    if isinstance(entry, Draft | Ballot):
        yield Member, (entry.member,)
    match entry:
        case Draft():
            yield Revision, (entry.id, entry.revision)
        case Revision():
            yield Draft, (entry.draft_id,)
        case Contribution(author=str(author)):
            yield Member, (author,)
        case Ballot(purpose="compare", sample=None):
            yield from ((Contribution, (entry.question_id, s)) for s in (entry.left, entry.right))
        case Ballot():
            sample = entries.get((Sample, (entry.sample or "",)))
            sides = {sample.left, sample.right} if isinstance(sample, Sample) else None
            fits = sides == {entry.left, entry.right} and entry.purpose != "compare"
            yield Sample, (entry.sample or "",) if fits else (f"of {entry.left} and {entry.right}",)
