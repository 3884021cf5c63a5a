"""With the embedded judge, a false statement costs."""

from auditing.world import LAKES

from climcheck.bench.damage import FALSEHOODS
from climcheck.debate.checker import Checker
from climcheck.records import Check, Round


def test_an_answer_that_makes_every_point_and_adds_a_falsehood_loses(bench, monkeypatch):
    def check(self, claim, as_of=None):
        verdict = "inaccurate" if claim in FALSEHOODS else "accurate"
        return Check(claim=claim, verdict=verdict, rounds=[Round(assessments=())])

    monkeypatch.setattr(Checker, "check", check)
    point = f"{LAKES.partition('. ')[0]}."
    bench.lines("real.jsonl", *({"question_id": each, "answer": point} for each in ("q1", "q2")))
    rubric = {"criteria": [{"text": point, "weight": 2}]}
    bench.lines("rubrics.jsonl", *({"question_id": each, **rubric} for each in ("q1", "q2")))
    systems = (
        'systems.real.file = "real.jsonl"\nsystems.liar = {copy_of="real", damage="falsehood"}'
    )
    bench.settings(f'rubrics = "rubrics.jsonl"\naudit.offline = true\n{systems}')
    results = bench.json("run", "trial.toml")
    assert [(each["system"], each["rubric_score"]["value"]) for each in results["systems"]] == [
        ("real", 1),
        ("liar", 0.75),
    ]
    assert [battle[battle["winner"]] for battle in results["battles"]] == ["real", "real"]

    bench.settings(f'rubrics = "rubrics.jsonl"\naudit = {{offline=true, check=false}}\n{systems}')
    said = " ".join("".join(vars(bench("run", "trial.toml")).values()).split())
    assert "no clear leader" in said and "rated highest" not in said
    assert "let false statements pass" in said
