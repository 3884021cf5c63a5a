"""The embedded judge must notice answers that were damaged on purpose."""

from auditing.world import LAKES, html, picture
from net.loopback import Answer


def record(results, dimension, system, other):
    """The system's wins and losses against the other."""
    won = []
    for battle in results["battles"]:
        winner = battle["dimensions"].get(dimension, battle["winner"])
        if {battle["left"], battle["right"]} == {system, other} and winner != "tie":
            won.append(battle[winner] == system)
    return won.count(True), won.count(False)


def test_the_demo_ranks_damaged_copies_below_ask(bench):
    results = bench.json("demo", "--limit", 3, "--out", "report.html")
    assert results["overall"]["ratings"][0]["system"] == "ask"
    assert record(results, "citations", "ask", "citations-swapped") == (3, 0)
    assert record(results, "knowledge", "ask", "citations-swapped") == (0, 0)
    wins, losses = record(results, "knowledge", "ask", "points-removed")
    assert wins and not losses
    assert record(results, "overall", "ask", "falsehood-added")[0] >= 2
    assert "presentation" not in results["dimensions"]
    assert any("coarse" in note for note in results["notes"])
    page = (bench.folder / "report.html").read_text()
    assert "Informal." in page and "<script" not in page and "<img" not in page


def test_invented_links_and_images_lose(bench, site):
    site.routes |= {"/ice": html(), "/ice.png": Answer(picture())}
    claim = LAKES.partition(". ")[0]
    answer = f"{claim} [1].\n\n![Ice]({site.url}/ice.png)\n\n## References\n\n1. {site.url}/ice"
    bench.lines("real.jsonl", *({"question_id": each, "answer": answer} for each in ("q1", "q2")))
    rubric = {"criteria": [{"text": "Lakes freeze later than they did.", "weight": 2}]}
    bench.lines("rubrics.jsonl", *({"question_id": each, **rubric} for each in ("q1", "q2")))
    bench.settings(
        'rubrics = "rubrics.jsonl"\naudit = {allow_private = true, registries = false}\n'
        'systems.real.file = "real.jsonl"\nsystems.invented = {copy_of = "real", damage = "links"}'
    )
    results = bench.json("run", "trial.toml", "--no-evidence")
    for dimension in ("overall", "citations", "images"):
        assert record(results, dimension, "real", "invented") == (2, 0)
    assert record(results, "knowledge", "real", "invented") == (0, 0)
    real, invented = results["systems"]
    assert (real["rubric_score"]["value"], invented["invented_image_rate"]["low"]) == (1, 1)
    blind = results["ablations"]["no_evidence"]["ranking"]["ratings"]
    assert [each["ties"] for each in blind] == [2, 2]


def test_every_chat_stage_runs_on_a_real_server(bench, llama_url, monkeypatch):
    """The model is far too small to be right, so only the records' shape is tested."""
    monkeypatch.setenv("CLIMCHECK_CONCURRENCY", "1")
    bench.lines("people.jsonl", {"question_id": "q1", "answer": "Warm water expands."})
    (bench.folder / "guidelines.md").write_text("Be accurate.")
    (bench.folder / "prompts" / "bench").mkdir(parents=True)
    (bench.folder / "prompts" / "bench" / "answer.txt").write_text("Answer in one short sentence.")
    monkeypatch.setenv("CLIMCHECK_PROMPTS", str(bench.folder / "prompts"))
    bench.settings(
        'limit = 1\nguidelines = "guidelines.md"\naudit.offline = true\n'
        f'systems.people.file = "people.jsonl"\n'
        f'systems.small = {{model = "smollm", base_url = "{llama_url}", temperature = 0}}'
    )
    results = bench.json("run", "trial.toml", "--model", "smollm", "--base-url", llama_url)
    (battle,), (rubric,), (judge,) = results["battles"], results["rubrics"], results["judges"]
    assert battle["winner"] and len(battle["dimensions"]) == 4 and rubric["calls"]
    assert (judge["judgements"], judge["failed"]) == (2, 0) and judge["input_tokens"]
    assert [each["score"] is not None for each in results["scores"]] == [True, True]
