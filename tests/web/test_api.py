import csv
import json
import sqlite3
from contextlib import closing

import pytest
import schemathesis
from auditing.world import World
from hypothesis import HealthCheck, Phase, given, settings
from samples import GLACIERS, SEAS, climcheck
from schemathesis.checks import not_a_server_error
from serving import Client, add_user, until

from climcheck import Check
from climcheck.web import limits
from climcheck.web.failures import UNEXPECTED

MYTH = {"claim": "Global warming stopped in 1998."}


def test_a_check_is_the_librarys_record_and_is_kept(client):
    check = Check.model_validate(client.api("POST", "/check", MYTH))
    assert check.verdict.at_level(4) == "not_credible" and check.evidence
    assert [each["key"] for each in client.api("GET", "/checks?q=1998")] == [check.key]
    assert check.key in climcheck("history", "list").stdout
    assert client.api("GET", "/jobs") == []


@pytest.mark.parametrize(
    ("path", "body", "message"),
    [
        ("/check", {"claim": " "}, "empty"),
        ("/check", {"claim": "x" * 2001}, "2,000"),
        ("/check", MYTH | {"corpora": ["none"]}, "no corpus named"),
        ("/check", MYTH | {"base_url": "http://127.0.0.1:1"}, "base_url"),
        ("/review", {"url": "/etc/hostname"}, "starts with http"),
        ("/review", {}, "either"),
        ("/check", MYTH | {"as_of": "2999-01-01"}, "future"),
        ("/audit", {"text": "x", "allow_private": True}, "allow_private"),
    ],
)
def test_a_bad_request_is_told_why(client, path, body, message):
    assert message in client.api("POST", path, body, status=422)["detail"]


def test_a_date_goes_with_a_claim_or_a_file(client, slow_advocate):
    slow_advocate.set()
    dated = {"as_of": "2019-03-01"}
    assert client.api("POST", "/check", MYTH | dated)["as_of"] == "2019-03-01"
    job = client.api("POST", "/jobs/spreadsheet", files={"file": ("a.txt", SEAS)}, data=dated)
    assert client.result(job)["rows"] == 1
    assert [each["as_of"] for each in client.api("GET", "/checks")] == ["2019-03-01"] * 2


def test_with_the_history_off_checks_are_shown_and_not_kept(
    serve, slow_advocate, monkeypatch, home
):
    slow_advocate.set()
    monkeypatch.setenv("CLIMCHECK_HISTORY", "off")
    with Client(serve()) as client:
        job = client.api("POST", "/jobs/check", MYTH)
        assert client.result(job)["key"] is None
        assert "not kept" in client.get(f"/jobs/{job['id']}").text
        client.result(client.api("POST", "/jobs/spreadsheet", files={"file": ("a.txt", SEAS)}))
        assert client.api("GET", "/checks") == []
    with closing(sqlite3.connect(home / "resume.db")) as db:
        assert db.execute("SELECT * FROM saved_checks").fetchall() == []


def test_no_request_reaches_a_private_address(client, site):
    assert "private" in client.api("POST", "/review", {"url": site.url}, status=422)["detail"]
    audit = client.api("POST", "/audit", {"text": f"See {site.url}/page."})
    assert audit["references"][0]["status"] == "unverifiable" and not site.requests


def test_an_upload_replaces_its_namesake_and_stays_in_its_folder(client, home):
    for text in (SEAS, GLACIERS):
        files = [("files", ("../../a.txt", text)), ("files", ("b.pdf", "Not a PDF"))]
        job = client.ended(client.api("POST", "/corpora/notes/documents", files=files))
    assert (job["result"]["passages_added"], job["result"]["passages_removed"]) == (1, 1)
    replaced, skipped = job["warnings"]
    assert replaced.startswith("a.txt took the place") and skipped.startswith("Skipped b.pdf")
    (found,) = client.api("GET", "/search?q=glaciers&corpus=notes")
    assert client.api("GET", f"/corpora/notes/passages/{found['passage']}") == [found]
    client.api("DELETE", "/corpora/notes")
    assert [each["name"] for each in client.api("GET", "/corpora")] == ["primer"]


def test_a_job_is_streamed_cancelled_and_resumed(client, slow_advocate):
    job = client.api("POST", "/jobs/check", MYTH, status=202)
    path = f"/jobs/{job['id']}"
    with client.stream("GET", f"/api/v1{path}/events") as stream:
        events = (json.loads(line[5:]) for line in stream.iter_lines() if line.startswith("data:"))
        assert next(each for each in events if each["assessments"])["state"] == "running"
        assert client.get("/healthz").json()["status"] == "ok"
        client.api("POST", f"{path}/cancel")
        assert [each["state"] for each in events][-1] == "cancelled"
    slow_advocate.set()
    until(lambda: client.post(f"/api/v1{path}/retry").is_success)
    assert client.result(job)["verdict"] == "accurate"


def test_a_full_queue_and_a_large_body_are_refused(client, slow_advocate, monkeypatch):
    monkeypatch.setattr(limits, "MAX_WAITING_JOBS", 3)
    replies = [client.post("/api/v1/jobs/check", json=MYTH) for _ in range(4)]
    assert [each.status_code for each in replies] == [202, 202, 202, 429]
    assert replies[-1].headers["Retry-After"]
    client.api("POST", "/check", {"claim": "x" * limits.MAX_BODY_BYTES}, status=413)
    unmeasured = (b" " * 1_000_000 for _ in range(6))
    client.api("POST", "/check", content=unmeasured, status=413)


def test_jobs_outlive_a_killed_server(process):
    client = Client(process.start())
    jobs = [client.api("POST", "/jobs/check", {"claim": claim}) for claim in (SEAS, GLACIERS, SEAS)]
    process.kill()
    client = Client(process.start())
    assert [client.result(job)["claim"] for job in jobs] == [SEAS, GLACIERS, SEAS]
    assert "Another server" in climcheck("serve", "--port", 0).stderr


def test_schemathesis_finds_no_server_error(serve, site, slow_advocate):
    World(site)
    slow_advocate.set()
    url, token = serve(public=True), add_user("admin", admin=True)
    client = Client(url, token)
    study = client.api("POST", "/studies", {"name": "Trial"})["id"]
    client.api("POST", f"/studies/{study}/questions", {"starter": True})
    client.api(
        "PATCH", f"/studies/{study}/questions", {"question_id": "impacts-1", "selected": True}
    )
    known = {
        "study_id": study,
        "draft_id": client.api("POST", f"/studies/{study}/drafts", {"question_id": "impacts-1"})[
            "id"
        ],
        "key": client.api("POST", "/check", MYTH)["key"],
    }
    schema = schemathesis.openapi.from_dict(client.get("/openapi.json").json())
    operations = [each.ok() for each in schema.get_all_operations()]
    assert len(operations) > 60
    # What ends a study comes last, so that the others meet one that exists.
    operations.sort(key=lambda each: (each.method.lower() == "delete") + ("close" in each.path) / 2)
    for operation in operations:
        modes = list(schemathesis.GenerationMode)

        @given(case=operation.as_strategy(modes[0]) | operation.as_strategy(modes[1]))
        @settings(max_examples=8, phases=[Phase.generate], suppress_health_check=list(HealthCheck))
        def fuzz(case):
            for name in known.keys() & (case.path_parameters or {}).keys():
                case.path_parameters[name] = known[name]
            case.call_and_validate(
                url,
                headers={"Authorization": f"Bearer {token}"},
                checks=[not_a_server_error],
                timeout=300,
            )

        fuzz()
    assert not [
        each for each in client.api("GET", "/jobs?limit=200") if each["error"] == UNEXPECTED
    ]


def test_a_table_comes_back_with_its_dates_links_and_later_rulings(client, slow_advocate):
    slow_advocate.set()
    table = f"Said;When\n{SEAS};1 March 2019\n{GLACIERS};01/02/2019\n"
    choice = {"column": "said", "header": "1", "sheet": "", "date_column": "when"}
    sent = client.api("POST", "/jobs/spreadsheet", files={"file": ("a.csv", table)}, data=choice)
    job = client.ended(sent)
    assert "line 3, '01/02/2019'" in job["warnings"][0]
    assert "under the header in row 1" in client.get(f"/jobs/{job['id']}").text
    (key,) = (each["key"] for each in client.api("GET", "/checks") if each["as_of"])
    client.api("PUT", f"/checks/{key}/verdict", {"verdict": "misleading", "note": "See 2020."})
    saved = client.get(f"/api/v1/jobs/{job['id']}/download?format=csv").content
    row, undated = csv.DictReader(saved.decode("utf-8-sig").splitlines())
    assert (row["editor_verdict"], row["editor_note"]) == ("misleading", "See 2020.")
    assert (row["checked_as_of"], undated["checked_as_of"]) == ("2019-03-01", "")
    assert client.get(row["check_link"]).status_code == 200


def test_the_form_keeps_its_choices_and_may_leave_them_blank(client, slow_advocate):
    slow_advocate.set()
    blank = dict.fromkeys(("column", "sheet", "header", "date_column"), "")
    files = {"file": ("a.csv", f"Said;Who\n{SEAS};Bo\n")}
    refused = client.post("/spreadsheet", files=files, data=blank | {"header": "0"}).text
    assert "Name the column of claims in the form" in refused and 'value="0"' in refused
    assert (
        client.post("/spreadsheet", files=files, data=blank | {"column": "Said"}).status_code < 400
    )
