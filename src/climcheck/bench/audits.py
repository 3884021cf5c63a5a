"""Audits each answer once, for all its battles."""

from collections.abc import Iterator
from functools import partial

from climcheck.auditing.audit import Audit
from climcheck.auditing.auditor import Auditor
from climcheck.bench.entries import AnswerAudit
from climcheck.bench.state import State, is_done
from climcheck.bench.tasks import Task
from climcheck.errors import ClimcheckError
from climcheck.library.passages import digest


def audit_tasks(state: State, auditor: Auditor, again: bool) -> Iterator[Task]:
    kept = {} if again else state.run.by_key(AnswerAudit)
    edition = digest(state.plan.audit.model_dump_json(exclude_none=True))
    for answer in state.answers:
        blank = AnswerAudit(
            question_id=answer.question_id,
            system=answer.system,
            basis=digest(answer.answer),
            edition=edition,
        )
        if answer.answer and not is_done(kept.get(answer.key), blank):
            work = partial(_audited, blank, answer.answer, auditor)
            yield Task(blank, work, stand_in=blank.model_copy(update={"audit": Audit()}))


def _audited(blank: AnswerAudit, text: str, auditor: Auditor) -> AnswerAudit:
    audit = auditor.audit_text(text)
    if failed := [each.check.error for each in audit.sentences if each.check and each.check.error]:
        raise ClimcheckError(f"A sentence could not be checked. {failed[0]}")
    return blank.model_copy(update={"audit": audit})
