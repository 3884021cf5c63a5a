import json
import re
from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from datetime import timedelta
from threading import Thread

import httpx2
import pytest
from samples import climcheck
from serving import until
from studies.studying import GROUPS, Study, answer_by

from climcheck.studies import pairing
from climcheck.studies.benchmarking import supply_of
from climcheck.studies.errors import Outdated
from climcheck.studies.study import Sample


def exported(study, kind):
    rows = map(json.loads, study("owner", "GET", "/export").splitlines())
    return [row for row in rows if row["type"] == kind]


def test_a_stranger_is_refused_by_every_route(study):
    stranger = study.clients["stranger"]
    assert stranger.api("GET", "/studies") == []
    paths = stranger.get("/openapi.json").json()["paths"]
    routes = [(method, path) for path in paths if "{study_id}" in path for method in paths[path]]
    assert len(routes) > 30
    for method, path in routes:
        address = re.sub(r"\{\w+\}", "1", path.replace("{study_id}", study.id))
        assert stranger.request(method, address, json={}).status_code == 404, path
    for page in ("", "/questions", "/progress", "/runs", "/picture?url=https://x.example"):
        assert stranger.get(f"/studies/{study.id}{page}").status_code == 404


def test_each_role_keeps_to_its_own(study):
    owners = [("GET", "/export"), ("GET", "/progress"), ("GET", "/runs"), ("GET", "/runs/a")]
    owners += [("GET", "/runs/a/validation"), ("POST", "/close"), ("DELETE", "")]
    for method, path in [*owners, ("DELETE", "/members/expert")]:
        study("scientist", method, path, status=403)
    study("scientist", "POST", "/runs", {"name": "a"}, status=403)
    study("scientist", "POST", "/members", {"user": "stranger", "group": "expert"}, status=403)
    study("expert", "POST", "/questions", {"starter": True}, status=403)
    study("expert", "PATCH", "/questions", study.about, status=403)
    for path in ("/rubric", "/questions/open-voting", "/questions/end-voting"):
        study("expert", "POST", path, study.about, status=403)
    draft = study.start("expert")
    for path in (draft, f"{draft}/revisions", f"{draft}/revisions/1"):
        study("owner", "GET", path, status=404)
    study("owner", "DELETE", "/members/expert")
    study("expert", "GET", draft, status=404)


def test_two_tabs_do_not_overwrite_each_other(study):
    draft = study.start("expert")
    assert study("expert", "PUT", draft, {"base": 1, "text": "One"})["number"] == 2
    study("expert", "PUT", draft, {"base": 1, "text": "Two"}, status=409)
    assert study("expert", "PUT", draft, {"base": 1, "text": "One"})["number"] == 2
    study("expert", "POST", f"{draft}/submit", {"base": 1}, status=409)
    assert "words" in study("expert", "POST", f"{draft}/submit", {"base": 2}, status=422)["detail"]


def test_a_question_has_only_so_many_places(study):
    first = study.start("expert")
    assert study.start("expert") == first and study.start("advocate") != first
    study("scientist", "POST", "/drafts", study.about, status=409)
    assert study("scientist", "GET", "/tasks") == []
    study("expert", "DELETE", first)
    assert study("scientist", "GET", "/tasks")[0]["action"] == "write"


@pytest.mark.parametrize("count", range(2, 13))
def test_the_planned_pairs_link_every_answer(count):
    pairs = pairing.planned_pairs(count)
    assert {(n, n + 1) for n in range(count - 1)} <= set(pairs)
    assert len(pairs) == min(count * (count - 1) // 2, 2 * count)


def test_many_voting_at_once_give_each_pair_its_raters_and_see_no_author(serve):
    study = Study(serve(), answers=3, raters=3, extra=6)
    study.write("scientist", "expert", "advocate")
    voters = [name for name in study.clients if name != "stranger"]
    with ThreadPoolExecutor(len(voters)) as pool:
        seen = dict(zip(voters, pool.map(study.vote, voters), strict=True))
    assert study.phase == "curate" and seen["owner"] == []
    for number, user in enumerate(GROUPS):
        assert answer_by(number) not in json.dumps(seen[user])
    assert not re.search("hybrid|expert|advocate|author", json.dumps(list(seen.values())))
    ballots = exported(study, "Ballot")
    assert list(Counter(frozenset((b["left"], b["right"])) for b in ballots).values()) == [3] * 6
    assert len({(b["member"], frozenset((b["left"], b["right"]))) for b in ballots}) == 18


def test_the_first_pairs_link_the_answers_and_a_pair_left_waiting_moves_on(serve, monkeypatch):
    study = Study(serve(), answers=1, raters=1)
    study.write("owner")
    held = study("expert", "POST", "/ballots")
    assert study("advocate", "POST", "/ballots") is None
    study("scientist", "POST", "/questions/end-voting", study.about, status=409)
    monkeypatch.setattr(pairing, "HOLD", timedelta(0))
    assert len(study.vote("advocate")) == 1
    study("expert", "PUT", f"/ballots/{held['id']}", {"winner": "tie"}, status=404)


def test_a_rubric_keeps_its_versions(study):
    study.finish()
    edit = study.about | {"base": 1, "criteria": [{"text": "Land ice is melting.", "weight": 2}]}
    changes = study("owner", "PUT", "/rubric", edit)["changes"]
    assert [each["kind"] for each in changes] == ["removed", "added"]
    study("scientist", "PUT", "/rubric", edit, status=409)
    assert [each["status"] for each in exported(study, "Rubric")] == ["approved", "draft"]


def test_bench_takes_the_study_and_its_runs_open_when_it_closes(study, desk, tmp_path):
    study.finish()
    (tmp_path / "first.toml").write_text("audit.offline = true")
    done = climcheck("bench", "run", tmp_path / "first.toml", "--study", study.id, "--json")
    results = json.loads(done.stdout)
    answers = {each["system"]: each["answer"] for each in results["answers"]}
    assert answers.keys() == {"hybrid-1", "hybrid-2", "model"}
    assert answers["hybrid-1"] == answer_by(0) and results["people"]["battles"] == 6
    assert results["rubrics"][0]["status"] == "approved"
    assert study.clients["expert"].api("GET", "/benchmarks") == []
    study("expert", "GET", "/runs/first", status=403)
    # Only one battle has no answer by one of the three raters.
    assert study("owner", "POST", "/runs/first/validation", {"battles": 9}) == {"sampled": 1}
    study("owner", "POST", "/close")
    assert study("expert", "GET", "/runs/first")["name"] == "first"
    study("expert", "POST", "/ballots", status=409)
    assert "closed" in study("owner", "POST", "/runs", {"name": "first"}, status=409)["detail"]
    with pytest.raises(Outdated, match="closed"):
        supply_of(desk.studies, study.id)


def test_a_dispute_goes_to_a_scientist_who_is_new_to_the_pair_if_there_is_one(study, desk):
    study.finish()
    refusal = study("owner", "POST", "/runs", {"name": "my run?"}, status=422)["detail"]
    assert "letters, digits" in refusal
    study.job("owner", "/runs", {"name": "first", "offline": True})
    study("owner", "POST", "/runs/first/validation", {"battles": 1})
    (sample,) = exported(study, "Sample")
    dissent = "left" if sample["winner"] == "tie" else "tie"
    for user in GROUPS:
        pair = study(user, "POST", "/ballots")
        same_order = pair["left"] == sample["left_text"]
        winner = "right" if dissent == "left" and not same_order else dissent
        study(user, "PUT", f"/ballots/{pair['id']}", {"winner": winner})

    def settlers(*users):
        actions = {
            user: [each["action"] for each in study(user, "GET", "/tasks")] for user in users
        }
        return [user for user in users if "settle" in actions[user]]

    assert settlers("owner", *GROUPS) == ["scientist"]  # The owner wrote one of the answers.
    study("owner", "POST", "/members", {"user": "scientist", "group": "expert"})
    assert "Nobody may settle 1" in study.tasks("owner")["invite"]
    assert "Nobody may settle 1" in study.clients["owner"].get(f"/studies/{study.id}/runs").text
    study("owner", "POST", "/members", {"user": "scientist", "group": "scientist"})
    study("owner", "POST", "/members", {"user": "stranger", "group": "scientist"})
    assert settlers("owner", "stranger", *GROUPS) == ["stranger"]
    study.vote("stranger")
    validation = study("owner", "GET", "/runs/first/validation")
    assert (validation["rated"], validation["disputed"]) == (1, 1)
    assert sum(validation["scientists_sided_with"].values()) == 1
    assert validation["people"]["all"]["votes"] == 3
    assert (
        "Scientists have settled 1" in study.clients["owner"].get(f"/studies/{study.id}/runs").text
    )

    def after_running_again(**as_sampled):
        with desk.studies.writing(study.id, None) as view:
            view.change(view.need(Sample, sample["id"]), **as_sampled)
        study.job("owner", "/runs", {"name": "first", "offline": True})
        found = study("owner", "GET", "/runs/first/validation")
        return found["sampled"], found["disputed"], found["outdated"]

    assert after_running_again(winner=dissent) == (1, 1, 0)
    assert exported(study, "Sample") == [sample]
    assert after_running_again(left_text="An answer that was replaced.") == (0, 0, 1)
    assert study("owner", "POST", "/runs/first/validation", {"battles": 1}) == {"sampled": 1}


def test_a_study_is_exported_without_names_and_imported_unchanged(study):
    study.finish()
    text = study("owner", "GET", "/export")
    assert not re.search(r'"(owner|user|advocate)"', text)
    stranger = study.clients["stranger"]
    copy = stranger.api("POST", "/studies/import", files={"file": ("study.jsonl", text)})["id"]
    assert stranger.api("GET", f"/studies/{copy}/export") == text
    for page in ("", "/questions", "/progress", "/runs"):
        assert stranger.get(f"/studies/{copy}{page}").status_code == 200
    lacking = "\n".join(line for line in text.splitlines() if '"Contribution"' not in line)
    for broken, message in ((lacking, "lacks"), (text + "[]", "is not a record"), ("", "no line")):
        files = {"file": ("study.jsonl", broken)}
        assert message in stranger.api("POST", "/studies/import", files=files, status=422)["detail"]
    for _ in range(2):
        stranger.api("POST", "/studies/import", files={"file": ("study.jsonl", text)})
    names = [each["name"] for each in stranger.api("GET", "/studies")]
    assert names == ["Trial (3)", "Trial (2)", "Trial"]


def test_a_killed_server_has_lost_nothing_that_it_acknowledged(process):
    study = Study(process.start(), answers=3, raters=8, extra=6)
    study.write("owner", "scientist", "advocate")
    study("owner", "POST", "/questions", {"starter": True})
    study.about = {"question_id": "impacts-1"}
    study("owner", "PATCH", "/questions", study.about | {"selected": True})
    draft, saved, voted = study.start("expert"), [], []

    def write():
        with suppress(httpx2.TransportError):
            for base in range(1, 9000):
                saved.append(study("expert", "PUT", draft, {"base": base, "text": f"Text {base}"}))

    def vote(user):
        with suppress(httpx2.TransportError):
            while pair := study(user, "POST", "/ballots"):
                study(user, "PUT", f"/ballots/{pair['id']}", {"winner": "tie"})
                voted.append(pair["id"])

    threads = [Thread(target=write), *(Thread(target=vote, args=[f"rater{n}"]) for n in range(6))]
    for thread in threads:
        thread.start()
    until(lambda: len(saved) > 2 and len(voted) > 8)
    process.kill()
    for thread in threads:
        thread.join()
    study.connect(process.start())
    assert {each["text"] for each in saved} <= {
        each["text"] for each in exported(study, "Revision")
    }
    assert set(voted) <= {each["id"] for each in exported(study, "Ballot") if each["winner"]}
