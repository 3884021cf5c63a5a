"""What an answer loses, whatever its rubric says, for faults that its audit found."""

from climcheck.auditing.audit import Audit, Sentence
from climcheck.bench.entries import Criterion, CriterionMark, Rubric

# Each is a share of the rubric's full marks. The audit misses some fair paraphrases, so a
# sentence that it did not find in its source costs little.
FALSE_STATEMENT = 0.25
UNSUPPORTED_CITATION = 0.05


def false_sentences(audit: Audit | None) -> list[Sentence]:
    return [each for each in audit.sentences if each.truth == "not_credible"] if audit else []


def penalties(rubric: Rubric, audit: Audit | None) -> tuple[CriterionMark, ...]:
    if not (audit and audit.checked):
        return ()
    full = sum(each.weight for each in rubric.criteria if each.weight > 0)
    unsupported = [s for s in audit.sentences if s.support in ("contradicted", "not_in_source")]
    faults = (
        ("Makes a statement that is not credible.", FALSE_STATEMENT, false_sentences(audit)),
        ("Cites a source that does not say so.", UNSUPPORTED_CITATION, unsupported),
    )
    return tuple(
        CriterionMark(
            criterion=Criterion(text=text, weight=-min(share * full, 100)),
            met=True,
            quote=each.text,
        )
        for text, share, sentences in faults
        for each in sentences
    )
