"""What users stored with a release opens whole, through today's commands and routes."""

import json
from contextlib import ExitStack

import pytest
from compatibility.stored import RELEASES, climcheck, read, restore
from serving import PASSWORD, Client, serve  # noqa: F401

from climcheck.records import Check
from climcheck.settings import load_settings


def like(old, new):
    """`new` without the fields that `old` lacks, since a later release may add some."""
    if isinstance(old, dict) and isinstance(new, dict):
        return {name: like(old[name], new[name]) for name in old if name in new}
    if isinstance(old, list) and isinstance(new, list) and len(old) == len(new):
        return list(map(like, old, new))
    return new


def assert_whole(old, new):
    assert like(old, new) == old


def records(text):
    return [json.loads(line) for line in text.splitlines()]


@pytest.fixture(params=sorted(RELEASES.iterdir()), ids=lambda path: path.name)
def release(request, home):
    restore(request.param, home)
    return request.param


@pytest.fixture
def readings(release):
    return json.loads((release / "readings.json").read_text())


@pytest.fixture
def clients(readings, serve):  # noqa: F811
    url = serve(public=True)
    with ExitStack() as opened:
        tokens = readings["tokens"].items()
        yield {user: opened.enter_context(Client(url, token)) for user, token in tokens}


def test_every_record_reads_as_it_did(readings, clients):
    released = {request: records for request, records in readings.items() if " " in request}
    assert all(released.values())
    assert_whole(released, {request: read(request, clients) for request in released})


def test_every_stored_thing_has_its_page(readings, clients):
    pages = [request.split()[::2] for request in readings if " GET /jobs/" in request]
    pages += [
        ("ada", f"/checks/{check['key']}") for check in readings["climcheck history list --json"][0]
    ]
    pages += [("ada", "/benchmarks/trial"), ("ada", "/library"), ("ben", "/history")]
    pages += [request.split()[::2] for request in readings if request.endswith("/progress")]
    for user, path in pages:
        assert clients[user].get(path, follow_redirects=True).status_code == 200, path


def test_a_checked_table_can_still_be_downloaded(clients):
    (job,) = (job for job in clients["ben"].api("GET", "/jobs") if job["kind"] == "spreadsheet")
    table = clients["ben"].api("GET", f"/jobs/{job['id']}/download?format=csv")
    assert "Global sea level rose by 0.20 m" in table


def test_an_unfinished_job_goes_on_with_its_upload(readings, clients):
    audit = clients["ben"].result({"id": readings["unfinished"]})
    assert "Global sea level rose by 0.20 m" in audit["sentences"][0]["text"]


def test_a_password_still_signs_in(clients):
    with Client(clients["ben"].base_url) as visitor:
        origin = {"Origin": str(visitor.base_url).rstrip("/")}
        visitor.post("/login", data={"name": "ben", "password": PASSWORD}, headers=origin)
        assert visitor.api("GET", "/me")["name"] == "ben"


def test_every_account_can_still_rule_and_a_ruling_holds_for_its_claim(release, clients, desk):
    claim = "mountain glaciers have been growing since the 1990s"
    check = desk.history.save(Check(claim=claim, verdict="inaccurate"))
    assert (check.editor.name, check.editor.note) == ("ada", "A few grew.")
    assert len(desk.history.search("few grew", ruled_by="ada")) == 2
    for seen, client in enumerate(clients.values(), 1):
        client.api("PUT", f"/checks/{check.key}/verdict", {"verdict": "correct", "replaces": seen})


def test_the_settings_still_count(release):
    settings = load_settings()
    assert (settings.threshold, settings.max_tokens, settings.concurrency) == (0.65, 2048, 2)


def test_the_corpus_needs_no_new_embedding(release):
    listed = {each["name"]: each for each in json.loads(climcheck("corpus", "list", "--json"))}
    assert_whole({"standing": "assessment", "passages": 3, "unembedded": 0}, listed["notes"])


def test_a_new_check_finds_the_corpus_and_the_imported_fact_check(release):
    claim = "Mountain glaciers have been growing since the 1990s."
    check = json.loads(climcheck("check", claim, "--corpus", "notes", "--json"))
    assert "Mountain glaciers have been shrinking" in json.dumps(check["evidence"])
    assert "https://example.org/glaciers" in json.dumps(check)


def test_a_benchmark_is_reported_from_what_it_holds(release):
    saved = json.loads((release / "home/bench/trial/report.json").read_text("utf-8"))
    today = json.loads(climcheck("bench", "report", "trial", "--json"))
    assert_whole({part: saved[part] for part in ("answers", "rubrics", "battles")}, today)


@pytest.mark.slow
def test_a_benchmarks_exports_can_be_imported(release):
    for kind in ("questions", "answers", "rubrics", "audits", "scores", "judgements", "votes"):
        export = release / "exports" / f"{kind}.jsonl"
        climcheck("bench", "import", "copy", kind, export)
        # What comes from outside is not taken for this run's own work.
        old = [
            {name: value for name, value in record.items() if name not in ("basis", "edition")}
            for record in records(export.read_text())
        ]
        assert_whole(old, records(climcheck("bench", "export", "copy", kind)))
    ranking = json.loads(climcheck("rank", release / "exports/battles.jsonl", "--json"))
    assert {rating["system"] for rating in ranking["ratings"]} == {"ada", "ben"}


def test_a_study_and_its_export_hold_the_same_as_they_did(release, clients):
    ada, export = clients["ada"], (release / "exports/study.jsonl").read_text("utf-8")
    ada.api("POST", "/studies/import", files={"file": ("study.jsonl", export)})
    copy, stored = ada.api("GET", "/studies")
    for study in (stored, copy):
        assert_whole(records(export), records(ada.api("GET", f"/studies/{study['id']}/export")))


def test_a_saved_evaluation_can_be_compared(release):
    run = release / "exports/evaluation.json"
    assert_whole({"claims": 2, "changed": []}, json.loads(climcheck("compare", run, run, "--json")))


def test_a_published_check_can_be_imported(release):
    assert "1 new" in climcheck("history", "import", release / "exports/claimreview.json")
