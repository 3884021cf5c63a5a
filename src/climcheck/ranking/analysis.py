"""Everything that `climcheck rank` says about a set of votes."""

from climcheck.errors import InputError
from climcheck.ranking.agreement import agreement_among, agreement_between
from climcheck.ranking.answers import rank_answers, score_kinds
from climcheck.ranking.battles import Battles
from climcheck.ranking.biases import measure_biases
from climcheck.ranking.caveats import about_pairings
from climcheck.ranking.ranking import Ranking


def with_diagnostics(ranking: Ranking, battles: Battles, against: Battles | None = None) -> Ranking:
    """Add the raters' biases, and their agreement with each other and with the votes `against`."""
    if against is not None and not {*battles.systems.names} & {*against.scored().systems.names}:
        raise InputError("The two sets of votes have no system in common. Use the same names.")
    return ranking.model_copy(
        update={
            "biases": measure_biases(battles, against or ()),
            "among_raters": agreement_among(battles),
            "against": agreement_between(battles, against) if against else None,
        }
    )


def with_questions(ranking: Ranking, battles: Battles) -> Ranking:
    """Add the order of each question's answers, and the scores of their kinds."""
    questions = rank_answers(battles)
    if not questions:
        raise InputError("To rank each question's answers, the votes need a question_id column.")
    return ranking.model_copy(
        update={
            "questions": questions,
            "kinds": score_kinds(questions),
            "notes": (*ranking.notes, *about_pairings(battles.scored())),
        }
    )
