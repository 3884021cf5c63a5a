"""What a reader must know before trusting a run's leaderboard."""

from collections import Counter
from collections.abc import Iterator, Sequence

from climcheck.bench.entries import Battle
from climcheck.bench.state import State
from climcheck.settings import EMBEDDED


def caveats(state: State, battles: Sequence[Battle]) -> Iterator[str]:
    plan = state.plan
    if plan.copies:
        yield (
            f"Damaged on purpose: {', '.join(sorted(plan.copies))}. Their ratings are a smoke test "
            "of the judge, not a result."
        )
    if any(each.chat_model is None for each in plan.judges.values()):
        yield (
            "The embedded judge is coarse. It counts rubric points by entailment and evidence by "
            "the audit, and does not rate presentation."
        )
    yield from _about_rubrics(state)
    if plan.audit.check:
        yield "A false statement costs only where the claim checker catches it, and it misses some."
    elif any(each.chat_model is None for each in plan.judges.values()):
        yield "The answers were not checked, so the embedded judge let false statements pass."
    if plan.audit.offline:
        yield "The audit was offline: it confirmed only what the library holds."
    models = {each.model for each in plan.judges.values()}
    if own := sorted({each.system for each in state.answers if each.model in models - {None}}):
        yield f"A judge's own model wrote the answers of {', '.join(own)}, and may favour them."
    answered = Counter(each.system for each in state.answers if each.answer)
    for system in dict.fromkeys([*state.systems, *plan.systems]):
        if missing := len(state.questions) - answered[system]:
            yield (
                f"{system} has no answer to {missing} of {len(state.questions)} questions, and "
                "fights no battle on them."
            )
    if len(answered) < 2:
        yield "Ratings need answers from two systems or more."
    sides = [side for contest in state.contests for side in contest.sides]
    if unaudited := sum(side.audit is None for side in sides):
        yield f"Answers with no audit, whose battles wait for one: {unaudited}."
    if failed := sum(each.winner is None for battle in battles for each in battle.judgements):
        yield f"Failed judgements, which the next run tries again: {failed}."


def _about_rubrics(state: State) -> Iterator[str]:
    rubrics = [each.rubric for each in state.contests if each.rubric]
    if waiting := len(state.contests) - len(rubrics):
        kind = "approved rubric" if state.plan.approved_only else "rubric"
        yield f"Questions with no {kind}, whose battles wait for one: {waiting}."
    if drafts := sum(each.status == "draft" and each.model_written for each in rubrics):
        yield f"Rubrics that are model-written and not approved: {drafts} of {len(rubrics)}."
    if any(each.edition == EMBEDDED and each.status == "draft" for each in rubrics):
        yield "Some rubrics are the answers' shared sentences. They reward agreement, not truth."
    sources = {system for each in rubrics for system in each.systems}
    if sources and (unseen := [s for s in state.systems if s not in sources | state.plan.copies]):
        yield (
            f"No rubric was drafted or extended from the answers of {', '.join(unseen)}, so the "
            "rubrics may miss their merits."
        )
