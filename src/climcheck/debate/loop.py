"""The debate: assess, question, reassess, decide."""

from collections.abc import Callable, Iterable, Sequence

from climcheck.claims.reader import Claim
from climcheck.debate.roles import Advocate, Mediator
from climcheck.errors import ClimcheckError
from climcheck.records import Assessment, Check, FollowUp, Round

MAX_ROUNDS = 3

# `map`, or a thread pool's `map` where advocates should work at the same time.
Gather = Callable[[Callable[[Advocate], Assessment], Sequence[Advocate]], Iterable[Assessment]]
# Told of each answer as it comes.
Listener = Callable[[Assessment], None]


def debate(
    claim: Claim,
    advocates: Sequence[Advocate],
    mediator: Mediator,
    gather: Gather = map,
    listener: Listener | None = None,
) -> Check:
    """Each round lists every advocate's latest assessment, whether it was questioned or not."""
    panel: dict[str, Assessment] = {}
    follow_ups: dict[str, FollowUp] = {}
    rounds: list[Round] = []

    def answer(advocate: Advocate) -> Assessment:
        earlier = panel.get(advocate.name)
        try:
            if earlier is None:
                return advocate.assess(claim)
            if follow_up := follow_ups.get(advocate.name):
                return advocate.reassess(claim, follow_up, rounds[-1].assessments)
        except ClimcheckError as error:
            # A failure to answer a follow-up does not take back what was said before.
            blank = Assessment(advocate=advocate.name, standing=advocate.standing, verdict=None)
            return (earlier or blank).model_copy(update={"error": str(error)})
        return earlier

    def heard(advocate: Advocate) -> Assessment:
        assessment = answer(advocate)
        if listener and assessment != panel.get(advocate.name):
            listener(assessment)
        return assessment

    while True:
        assessments = tuple(gather(heard, advocates))
        if all(assessment.verdict is None for assessment in assessments):
            raise ClimcheckError(assessments[0].error)
        panel = {assessment.advocate: assessment for assessment in assessments}
        rounds.append(Round(assessments=assessments))
        asked = mediator.question(claim, rounds) if len(rounds) < MAX_ROUNDS else ()
        if not asked:
            break
        follow_ups = {follow_up.advocate: follow_up for follow_up in asked}
        rounds[-1] = Round(assessments=assessments, follow_ups=tuple(asked))

    decision = mediator.decide(claim, rounds)
    return Check(
        claim=claim.text,
        credibility=decision.verdict.credibility,
        rounds=tuple(rounds),
        **vars(decision),
    )
