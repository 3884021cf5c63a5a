"""The whole method, on scripted replies."""

import json

import pytest
from chat_server import refusal

from climcheck.bench.entries import DIMENSIONS, TOPICS
from climcheck.bench.judging.panel import majority
from climcheck.bench.questions import read_questions, starter

TEXTS = {"good": "GOOD: warm water expands.", "fair": "FAIR: it rises.", "poor": "POOR: no idea."}
DRAFT = {
    "cheat_sheet": "Water expands.",
    "criteria": [{"statement": "Warm water expands.", "weight": 3}],
    "errors": [{"statement": "The sea is falling.", "weight": -2}],
}


def stage_of(request):
    first_words = {"answer": "You answer", "rubric": "You draft", "extend": "You extend"}
    first_words |= {"score": "You mark", "judge": "You compare", "profile": "You summarise"}
    found = (name for name, words in first_words.items() if request.system.startswith(words))
    return next(found, "unstructured")


def reply(request):
    stage = stage_of(request)
    if stage == "answer":
        return TEXTS[request.body["model"]]
    if stage in ("judge", "unstructured"):
        a, b = (list(TEXTS.values()).index(request.data[f"answer_{x}"]["text"]) for x in "AB")
        choice = {"reason": "<b>It says more.</b>", "winner": "A" if a < b else "B"}
        return dict.fromkeys(DIMENSIONS, choice) if stage == "judge" else choice
    if stage == "score":
        return {key: key == "s1" and "GOOD" in request.user for key in request.data["statements"]}
    added = {"criteria": [{"statement": "Ice is melting.", "weight": 1}], "errors": []}
    remarks = {"strengths": ["Brief."], "weaknesses": []}
    return {"rubric": DRAFT, "extend": added, "profile": remarks}[stage]


@pytest.fixture
def plan(bench, chat_server):
    chat_server.script = reply

    def write(*systems, more=""):
        at = f'base_url = "{chat_server.url}"'
        lines = [f'systems.{name} = {{model = "{name}", {at}}}' for name in systems]
        lines += [f'{role} = {{model = "judge", {at}}}' for role in ("judges.main", "drafter")]
        bench.settings("\n".join([more, "audit.offline = true", *lines]))

    write("good", "poor")
    return write


def asked(server, stage):
    return [each for each in server.requests if stage_of(each) == stage]


def test_a_dry_run_counts_the_calls_and_a_new_system_costs_only_its_own(bench, plan, chat_server):
    counted = sum(sum(w["calls"].values()) for w in bench.json("run", "trial.toml", "--dry-run"))
    assert not chat_server.requests and "no runs" in bench("list").stdout
    results = bench.json("run", "trial.toml", "--out", "report.html")
    assert 0 < len(chat_server.requests) <= counted == 4 + 2 + 4 + 4 + 2
    assert [each["system"] for each in results["overall"]["ratings"]] == ["good", "poor"]
    assert [each["rubric_score"]["value"] for each in results["systems"]] == [1, 0]
    assert results["topics"].keys() == {"Detection", "Scenarios"}
    assert {battle["dimensions"]["images"] for battle in results["battles"]} == {"tie"}
    judged = asked(chat_server, "judge")
    assert {each.body["temperature"] for each in judged} == {0.7}
    assert all("evidence" in each.data["answer_A"] and "good" not in each.user for each in judged)
    assert "&lt;b&gt;It says more" in (bench.folder / "report.html").read_text()

    chat_server.requests.clear()
    plan("good", "poor", "fair")
    results = bench.json("run", "trial.toml")
    assert [each["system"] for each in results["overall"]["ratings"]] == ["good", "fair", "poor"]
    assert len(asked(chat_server, "judge")) == 8
    assert all("FAIR" in each.user for each in asked(chat_server, "judge"))


def test_a_failed_judgement_is_unscored_and_tried_again(bench, plan, chat_server):
    def failing(request):
        is_hit = stage_of(request) == "judge" and "sea" in request.data["question"]
        return "I cannot say." if is_hit else reply(request)

    chat_server.script = failing
    results = bench.json("run", "trial.toml", status=1)
    assert [battle["winner"] for battle in results["battles"]] == [None, "left"]
    assert (results["overall"]["unscored"], results["judges"][0]["failed"]) == (1, 2)
    chat_server.script = reply
    assert bench.json("run", "trial")["overall"]["unscored"] == 0


def test_a_refused_key_stops_the_run_with_one_message(bench, plan, chat_server):
    chat_server.script = [refusal(401, "Bad key")]
    assert bench("run", "trial.toml", status=2).stderr.count("Error") == 1


def test_ablations_leave_out_what_they_name(bench, plan, chat_server):
    flags = ("--no-rubric", "--no-evidence", "--unstructured")
    results = bench.json("run", "trial.toml", "--limit", 1, *flags)
    assert results["ablations"].keys() == {"no_rubric", "no_evidence", "unstructured"}
    given = {
        ("rubric" in r.data, "evidence" in r.data["answer_A"]) for r in asked(chat_server, "judge")
    }
    assert given == {(True, True), (False, True), (True, False)}
    assert len(asked(chat_server, "unstructured")) == 2


def test_stages_run_alone_and_their_records_make_the_same_run_elsewhere(bench, plan, chat_server):
    bench("run", "trial.toml", "--stage", "answers")
    assert {stage_of(each) for each in chat_server.requests} == {"answer"}
    first = bench.json("run", "trial")
    for kind in ("questions", "answers", "rubrics", "audits", "judgements"):
        bench("export", "trial", kind, "--out", "records.jsonl")
        bench("import", "copy", kind, "records.jsonl")
    again = bench.json("report", "copy")
    assert [b["winner"] for b in again["battles"]] == [b["winner"] for b in first["battles"]]
    assert len(bench("export", "copy", "battles").stdout.splitlines()) == 2
    bench("remove", "copy")
    assert bench("list").stdout.split() == ["trial"]


def test_rubrics_are_drafted_with_votes_extended_and_approved(bench, plan, chat_server):
    (bench.folder / "votes.csv").write_text("question_id,left,right,winner\nq1,good,poor,left\n")
    plan("good", "poor", more='limit = 1\nvotes = "votes.csv"')
    assert bench.json("run", "trial.toml")["overall"]["against"]["observed"] == 1
    (draft,) = asked(chat_server, "rubric")
    assert draft.data["preferences"] == [{"left": 1, "right": 2, "winner": "left"}]
    bench("approve", "trial")
    bench.lines("new.jsonl", {"question": "Why is the sea rising?", "answer": TEXTS["fair"]})
    bench("import", "trial", "answers", "new.jsonl", "--system", "new")
    bench("extend", "trial", "new")
    old, new = map(json.loads, bench("export", "trial", "rubrics").stdout.splitlines())
    assert (old["status"], new["status"], new["version"]) == ("approved", "draft", 2)
    assert new["criteria"] == [*old["criteria"], {"text": "Ice is melting.", "weight": 1}]
    assert bench.json("report", "trial")["rubrics"][0]["version"] == 1


def test_a_judge_is_scored_against_labelled_pairs(bench, plan):
    pair = {"input": "Why?", "output_1": TEXTS["good"], "output_2": TEXTS["poor"]}
    bench.lines("pairs.jsonl", pair | {"label": 1}, pair | {"input": "How?", "label": 2})
    score = bench.json("score-judge", "pairs.jsonl", "--settings", "trial.toml")
    assert (score["accuracy"]["value"], score["biases"]["order_consistency"]["value"]) == (0.5, 1)


@pytest.mark.parametrize(
    ("settings", "message"),
    [
        ("", "has no answers"),
        ("colour = 1", "colour is no setting"),
        ('systems.a = {ask = true, file = "x"}', "needs one of"),
        ('systems.a = {file = "none.jsonl"}', "none.jsonl"),
        ("systems = [", "TOML"),
    ],
)
def test_bad_settings_are_named(bench, settings, message):
    bench.settings(settings)
    assert message in bench("run", "trial.toml", status=2).stderr


def test_the_example_settings_can_be_run(bench):
    bench("init", "new")
    assert bench.json("run", "new/benchmark.toml", "--dry-run")[0]["tasks"] == 36
    assert "already" in bench("init", "new", status=2).stderr


@pytest.mark.parametrize(
    ("votes", "rule", "winner"),
    [
        ("left left", "win", "left"),
        ("left right", "win", "tie"),
        ("right tie", "win", "right"),
        ("right tie", "tie", "tie"),
        ("left left left right", "tie", "left"),
    ],
)
def test_the_majority_wins(votes, rule, winner):
    assert majority(votes.split(), rule) == winner


def test_questions_are_read_as_clinb_writes_them(bench):
    first, _ = read_questions(bench.folder / "questions.csv")
    assert (first.id, first.working_groups, first.topics) == ("q1", ("I", "II"), ("Detection",))


def test_the_starter_questions_cover_every_topic_and_are_marked():
    questions, rubrics = starter()
    assert [each.topics[0] for each in questions] == list(TOPICS) * 6
    assert all(each.model_written for each in (*questions, *rubrics))
    assert all(any(each.weight < 0 for each in rubric.criteria) for rubric in rubrics)
