import pytest

from climcheck.claims.reader import Claim
from climcheck.debate.loop import debate
from climcheck.debate.roles import Decision
from climcheck.errors import ClimcheckError
from climcheck.records import Assessment, FollowUp
from climcheck.verdicts import Verdict


class ScriptedAdvocate:
    standing = "literature"

    def __init__(self, name, *verdicts):
        self.name, self.verdicts, self.heard = name, list(verdicts), []

    def assess(self, claim):
        if (verdict := self.verdicts.pop(0)) is None:
            raise ClimcheckError(f"{self.name} broke")
        return Assessment(advocate=self.name, verdict=verdict)

    def reassess(self, claim, follow_up, panel):
        self.heard.append((follow_up.question, [each.verdict for each in panel]))
        return self.assess(claim)


class QuestionsTheLast:
    def question(self, claim, rounds):
        first, *_, last = rounds[-1].assessments
        disagree = last.verdict not in (first.verdict, None)
        return [FollowUp(advocate=last.advocate, question="Sure?")] * disagree

    def decide(self, claim, rounds):
        return Decision(rounds[-1].assessments[0].verdict, "So it is.")


def hold(*advocates):
    return debate(Claim("A claim."), advocates, QuestionsTheLast())


def test_a_questioned_advocate_sees_the_panel_and_may_revise():
    doubter = ScriptedAdvocate("b", "incorrect", "correct")
    check = hold(ScriptedAdvocate("a", "correct"), doubter)
    assert doubter.heard == [("Sure?", ["correct", "incorrect"])]
    assert [len(held.follow_ups) for held in check.rounds] == [1, 0]
    assert [each.verdict for each in check.rounds[1].assessments] == ["correct", "correct"]
    assert (check.verdict, check.credibility) == (Verdict.CORRECT, "very_high")


def test_a_debate_ends_after_three_rounds():
    check = hold(ScriptedAdvocate("a", "correct"), ScriptedAdvocate("b", *["incorrect"] * 9))
    assert len(check.rounds) == 3 and not check.rounds[-1].follow_ups


def test_one_failure_is_reported_and_the_rest_go_on():
    check = hold(ScriptedAdvocate("a", "correct"), ScriptedAdvocate("b", None))
    failed = check.rounds[0].assessments[1]
    assert (check.verdict, failed.verdict, failed.error) == ("correct", None, "b broke")


def test_a_run_in_which_all_fail_is_an_error_and_not_a_verdict():
    with pytest.raises(ClimcheckError, match="a broke"):
        hold(ScriptedAdvocate("a", None), ScriptedAdvocate("b", None))
