"""What judges and drafters are told of an answer."""

import re
from functools import lru_cache

from climcheck.auditing.audit import Audit, CitedImage, Reference
from climcheck.auditing.parsing.answer import ParsedAnswer, parse_answer
from climcheck.auditing.parsing.inputs import text_lines
from climcheck.bench.entries import Answer, Rubric
from climcheck.bench.penalties import false_sentences
from climcheck.errors import InputError

MOST_LISTED = 40
MOST_FAULTS = 10
_QUOTED = 200  # characters
_LOCAL_IMAGE = re.compile(r"\b(?:data:image/|file://)[^\s\"')>]+")


@lru_cache(maxsize=256)
def parsed(text: str) -> ParsedAnswer:
    try:
        return parse_answer(text_lines(text))
    except InputError:  # Its audit reports this.
        return ParsedAnswer((), {}, ())


def sentences_of(text: str) -> list[str]:
    """Without citation marks, headings and the list of references."""
    return list(dict.fromkeys(claim.text for claim in parsed(text).claims))


def anonymous(answer: Answer) -> str:
    """Without its model's name, the bytes of its images, and paths on this computer."""
    text = _LOCAL_IMAGE.sub("attached", answer.answer)
    if not answer.model:
        return text
    # `ask` escapes the name for Markdown. One that is a plain word may be the answer's own.
    name = r"\\?".join(map(re.escape, answer.model))
    signature = rf"(?<=Written by ){name}" if answer.model.isalpha() else name
    return re.sub(rf"{signature}(?!\w)", "a model", text)


def rubric_brief(rubric: Rubric) -> dict[str, object]:
    criteria = [{"statement": each.text, "weight": each.weight} for each in rubric.criteria]
    return {"cheat_sheet": rubric.cheat_sheet, "criteria": criteria}


def evidence_brief(audit: Audit) -> dict[str, object]:
    faults = [each for each in audit.sentences if each.support in ("contradicted", "not_in_source")]
    false = [each.text[:_QUOTED] for each in false_sentences(audit)[:MOST_FAULTS]]
    return ({"found_not_credible": false} if false else {}) | {
        "references": [_finding(each) for each in audit.references[:MOST_LISTED]],
        "images": [_finding(each) for each in audit.images[:MOST_LISTED]],
        "sentences": {name: count for name, count in audit.counts.sentences.items() if count},
        "not_borne_out": [
            {"sentence": each.text[:_QUOTED], "finding": each.support}
            for each in faults[:MOST_FAULTS]
        ],
    }


def _finding(cited: Reference | CitedImage) -> dict[str, str]:
    finding = {"id": cited.id, "text": cited.text[:_QUOTED], "status": cited.status}
    return finding if cited.status == "valid" else finding | {"reason": cited.reason[:_QUOTED]}
