"""Fits a record into a context window. It stays valid, and says what was left out."""

import json
from collections import Counter
from collections.abc import Callable, Iterator
from typing import Any

from climcheck.records import Record

MAX_BYTES = 24_000
LONGEST_TEXT = 2_400  # bytes
LONGEST_ANSWER = 12_000
_ROOM_FOR_NOTES = 1_200
_FAULTS = {"not_found", "miscited", "retracted", "dead", "contradicted", "not_in_source"}
_DOUBTED = {"neutral", "low", "very_low"}
# Of no use to a reader who has the text and cites by title and address.
_BOOKKEEPING = {
    *("schema_version", "source_id", "written", "checked_at", "extractor", "calls"),
    *("blocks", "start", "end", "paragraph", "language"),
}
_TELLING_IF_EMPTY = {"verdict", "claims", "result", "answered", "sourced", "checked"}

Json = dict[str, Any]


def as_text(value: object) -> str:
    return json.dumps(value, ensure_ascii=False, separators=(",", ":"))


def for_reading(reply: Json) -> str:
    """The reply as a model is shown it: without empty fields, bookkeeping or the text sent."""
    shown = {name: value for name, value in reply.items() if name != "text"}
    if "answer" in shown:
        shown["statements"] = [s for s in shown.get("statements", ()) if _is_unsupported(s)]
    if counts := shown.get("counts"):
        shown["counts"] = {
            of: {status: count for status, count in each.items() if count}
            for of, each in counts.items()
        }
    return as_text(_pruned(shown))


def _is_unsupported(statement: Json) -> bool:
    return statement.get("support") != "supported" or bool(statement.get("not_given"))


def _pruned(value: Any) -> Any:
    if isinstance(value, list):
        return [_pruned(each) for each in value]
    if not isinstance(value, dict):
        return value
    return {
        name: each if name == "standings" else _pruned(each)
        for name, each in value.items()
        if name in _TELLING_IF_EMPTY or not (name in _BOOKKEEPING or _is_empty(each))
    }


def _is_empty(value: object) -> bool:
    return value is False or value in (None, "", [], {})


def shortened(record: Record) -> Json:
    """Leaves out the debates and plots, and then as little more as will do."""
    reply = record.model_dump(mode="json")
    notes = list(_drop_debates_and_plots(reply))
    if _excess(reply) > 0:
        reply = record.model_dump(mode="json", exclude_defaults=True)
        notes = [*_drop_debates_and_plots(reply), "Fields that have their default value."]
    for cut in _CUTS:
        if _excess(reply) > 0:
            notes += cut(reply)
    return reply | {"left_out": notes}


def _drop_debates_and_plots(reply: Json) -> Iterator[str]:
    if _empty(reply, "rounds"):
        yield "The debate (rounds)."
    if _empty(reply, "points", "others", "marks"):
        yield "The points to plot (points, others and marks of a measurement)."


def _drop_surroundings(reply: Json) -> Iterator[str]:
    if _empty(reply, "blocks"):
        reply["text"] = ""
        yield "The text that you sent (text and blocks)."
    if _empty(reply, "context", "related", "calls"):
        yield "The sentences around quotations, related fact-checks and the list of model calls."


def _drop_evidence_where_sound(reply: Json) -> Iterator[str]:
    if _drop_evidence(reply, lambda entry: not _is_fault(entry)):
        yield "The evidence where no fault was found. To see it, send that statement alone."


def _drop_evidence_of_faults(reply: Json) -> Iterator[str]:
    if _drop_evidence(reply, _is_fault):
        yield "The evidence for the faults. To see it, send that statement alone."


def _clip_long_texts(reply: Json) -> Iterator[str]:
    clipped = False
    for each in _objects(reply):
        for name, text in each.items():
            limit = LONGEST_ANSWER if name == "answer" else LONGEST_TEXT
            if isinstance(text, str) and _size(text) > limit:
                while _size(text) > limit:
                    text = text[: len(text) * 9 // 10]
                each[name], clipped = f"{text} […]", True
    if clipped:
        yield "The ends of very long texts, marked […]."


def _drop_skipped(reply: Json) -> Iterator[str]:
    if skipped := reply.pop("skipped", None):
        yield f"All {len(skipped):,} of skipped: the sentences that were not checked."


def _drop_entries(reply: Json) -> Iterator[str]:
    """From the end, so that numbered evidence keeps its numbers. Faults go last."""
    lists = {name: value for name, value in reply.items() if isinstance(value, list)}
    places = [(name, place) for name in lists for place in range(len(lists[name]))]
    places.sort(key=lambda at: (_is_fault(lists[at[0]][at[1]]), -at[1]))
    excess, dropped, faults = _excess(reply), set(), Counter[str]()
    for name, place in places:
        if excess > 0:
            dropped.add((name, place))
            excess -= _size(lists[name][place])
            faults[name] += _is_fault(lists[name][place])
    for name, count in faults.items():
        entries = lists[name]
        reply[name] = [each for place, each in enumerate(entries) if (name, place) not in dropped]
        gone = len(entries) - len(reply[name])
        yield f"{gone:,} of {len(entries):,} in {name}, of which {count:,} had a fault."
    yield "To see the rest, send less at a time."


_CUTS = (
    _drop_surroundings,
    _clip_long_texts,
    _drop_evidence_where_sound,
    _drop_skipped,
    _drop_evidence_of_faults,
    _drop_entries,
)


def _is_fault(entry: Json | str) -> bool:
    """Of a claim, sentence, reference or image. A warning, or a failed check, counts as one."""
    if isinstance(entry, str):
        return True
    check = entry.get("check") or entry
    found = {entry.get("status"), entry.get("support")}
    return bool(found & _FAULTS or check.get("credibility") in _DOUBTED or check.get("error"))


def _drop_evidence(reply: Json, is_chosen: Callable[[Json], bool]) -> bool:
    entries = [*reply.get("claims", ()), *reply.get("sentences", ())]
    return _empty(list(filter(is_chosen, entries)), "evidence", "statements", "earlier")


def _empty(value: object, *names: str) -> bool:
    """Empties these fields at any depth, and says whether they held anything."""
    held = False
    for each in _objects(value):
        for name in filter(each.get, names):
            each[name], held = [] if isinstance(each[name], list) else None, True
    return held


def _objects(value: object) -> Iterator[Json]:
    if isinstance(value, dict):
        yield value
        # A corpus may be called anything, such as "rounds".
        value = [each for name, each in value.items() if name != "standings"]
    if isinstance(value, list):
        for each in value:
            yield from _objects(each)


def _size(value: object) -> int:
    return len(as_text(value).encode())


def _excess(reply: Json) -> int:
    return _size(reply) + _ROOM_FOR_NOTES - MAX_BYTES
