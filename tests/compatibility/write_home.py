"""Has the climcheck on the path fill a small home, and saves it with what it reads there."""

import json
import os
import shutil
import sys
from contextlib import chdir
from pathlib import Path
from tempfile import TemporaryDirectory
from unittest.mock import patch

from chat_server import ChatServer
from compatibility.stored import RELEASES, climcheck, dump, read
from serving import PASSWORD, Client, running, until

SEAS = "Global sea level rose by 0.20 m between 1900 and 2018."
GLACIERS = "Mountain glaciers have been shrinking since the 1990s."
MYTH = "Mountain glaciers have been growing since the 1990s."
QUESTION = "Why is the sea rising?"
ANSWERS = {
    "ada": "Seawater expands as it warms, and melting land ice adds to it.",
    "ben": "The sea isn’t rising at all – it is only the tides.",
}
KINDS = ("questions", "answers", "rubrics", "audits", "scores", "judgements", "votes")
NOTES = {"corpora": ["notes"]}
CACHES = ("*.lock", "*.db-*", "index", "visited", "replies", "report.html")


def lines(*rows):
    return "".join(f"{json.dumps(row)}\n" for row in rows)


INPUTS = {
    "home/settings.toml": "threshold = 0.65\nmax_tokens = 2048\nconcurrency = 2\n",
    "notes.jsonl": lines(
        {"id": "seas", "text": SEAS, "title": "Coastal notes", "year": 2021},
        {"id": "ice", "text": GLACIERS, "title": "Notes from Zürich", "year": 2022},
        {"id": "heat", "text": "The sea is rising because seawater expands as it warms."},
    ),
    "fact-check.json": lines(
        {
            "@type": "ClaimReview",
            "claimReviewed": MYTH,
            "url": "https://example.org/glaciers",
            "datePublished": "2021-05-06",
            "author": {"@type": "Organization", "name": "Example Checks"},
            "reviewRating": {"@type": "Rating", "alternateName": "False"},
        }
    ),
    "labelled.csv": f"claim,verdict\n{SEAS},accurate\n{MYTH},incorrect\n",
    "lake.csv": "year,level\n" + "".join(f"{2000 + n},{12 - n / 8}\n" for n in range(20)),
    "questions.csv": f"question_id,question\nq1,{QUESTION}\n",
    "rubrics.jsonl": lines({"question_id": "q1", "criteria": [{"text": ANSWERS["ada"]}]}),
    "votes.csv": "question_id,model_a,model_b,winner\nq1,ada,ben,model_a\n",
    "trial.toml": 'questions = "questions.csv"\nrubrics = "rubrics.jsonl"\nvotes = "votes.csv"\n'
    'rounds = 50\naudit.offline = true\nsystems.ada.file = "ada.jsonl"\n'
    'systems.ben.file = "ben.jsonl"\n',
    **{f"{who}.jsonl": lines({"question_id": "q1", "answer": ANSWERS[who]}) for who in ANSWERS},
}


def use_commands(exports):
    """Returns each account's token, and the commands that read what was stored."""
    climcheck("corpus", "add", "notes", "notes.jsonl", "--standing", "assessment")
    climcheck("history", "import", "fact-check.json")
    climcheck("series", "add", "lake.csv", "--name", "lake level", "--unit", "m", "--source", "Us")
    key = json.loads(climcheck("check", MYTH, "--corpus", "notes", "--json"))["key"]
    climcheck("history", "verdict", key, "misleading", "--note", "A few grew.", "--editor", "ada")
    opinion = {"reasoning": [{"text": SEAS, "passages": [1]}], "verdict": "accurate"}
    with ChatServer([opinion]) as chat:
        debate = ("--model", "scripted", "--base-url", chat.url, "--advocates", "corpora")
        climcheck("check", SEAS, "--corpus", "notes", *debate)
    published = ("--publisher", "Example Desk", "--url", "https://example.org/desk")
    climcheck("history", "export", key, "--out", exports / "claimreview.json", *published)
    climcheck("evaluate", "labelled.csv", "--corpus", "notes", "--out", exports / "evaluation.json")
    climcheck("bench", "run", "trial.toml")
    for kind in (*KINDS, "battles"):
        climcheck("bench", "export", "trial", kind, "--out", exports / f"{kind}.jsonl")
    climcheck("user", "add", "ada", "--admin", stdin=PASSWORD)
    for user in ("ben", "cai"):
        climcheck("user", "add", user, "--editor", stdin=PASSWORD)
    tokens = {user: climcheck("user", "token", user).strip() for user in ("ada", "ben", "cai")}
    return tokens, [
        "climcheck history list --json",
        "climcheck history search grew --json",
        f"climcheck history rulings {key} --json",
        "climcheck series show lake-level --json",
        "climcheck user list --json",
        *(f"climcheck bench export trial {kind}" for kind in KINDS),
    ]


def finish_jobs(ben):
    table = {"files": {"file": ("claims.csv", f"claim\n{SEAS}\n")}, "data": NOTES}
    jobs = [
        ben.api("POST", "/jobs/check", {"claim": GLACIERS} | NOTES),
        ben.api("POST", "/jobs/review", {"text": SEAS} | NOTES),
        ben.api("POST", "/jobs/ask", {"question": QUESTION} | NOTES),
        ben.api("POST", "/jobs/audit", {"text": GLACIERS, "offline": True}),
        ben.api("POST", "/jobs/spreadsheet", **table),
    ]
    for job in jobs:
        ben.result(job)
    return ["ben GET /checks", "ben GET /tokens", *(f"ben GET /jobs/{job['id']}" for job in jobs)]


def hold_study(clients, exports):
    ada, _, cai = clients.values()
    made = ada.api("POST", "/studies", {"name": "Seas", "answers": 2, "raters": 2})
    study = f"/studies/{made['id']}"
    ada.api("POST", f"{study}/members", {"user": "ben", "group": "expert"})
    ada.api("POST", f"{study}/members", {"user": "cai", "group": "scientist"})
    cai.api("POST", f"{study}/questions", {"questions": [QUESTION]})
    about = {"question_id": cai.api("GET", f"{study}/questions")[0]["id"]}
    cai.api("PATCH", f"{study}/questions", about | {"selected": True})
    requests = [f"ada GET {study}{part}" for part in ("", "/questions", "/progress")]
    for user, text in ANSWERS.items():
        draft = f"{study}/drafts/{clients[user].api('POST', f'{study}/drafts', about)['id']}"
        clients[user].api("PUT", draft, {"base": 1, "text": text})
        clients[user].api("POST", f"{draft}/submit", {"base": 2})
        requests += [f"{user} GET {draft}", f"{user} GET {draft}/revisions"]
    until(lambda: ada.api("GET", f"{study}/questions")[0]["phase"] == "compare")
    ballot = f"{study}/ballots/{cai.api('POST', f'{study}/ballots')['id']}"
    cai.api("PUT", ballot, {"winner": "left"})
    (exports / "study.jsonl").write_text(ada.api("GET", f"{study}/export"), "utf-8")
    return requests


def fill(exports):
    tokens, requests = use_commands(exports)
    with running(public=True) as url:
        clients = {user: Client(url, token) for user, token in tokens.items()}
        requests += finish_jobs(clients["ben"]) + hold_study(clients, exports)
        requests.append("ben GET /corpora/notes/passages/1")
        readings = {request: read(request, clients) for request in requests}
    # A server with no workers leaves its job waiting.
    with patch.dict("climcheck.web.jobs.queue.WORKERS", clear=True), running(public=True) as url:
        upload = {"files": {"file": ("answer.md", SEAS)}, "data": {"offline": "true"}}
        waiting = Client(url, tokens["ben"]).api("POST", "/jobs/audit/file", **upload)
    return {"tokens": tokens, "unfinished": waiting["id"], **readings}


def write(release):
    for part in ("home", "exports"):
        shutil.rmtree(release / part, ignore_errors=True)
    (release / "exports").mkdir(parents=True)
    with TemporaryDirectory() as scratch, chdir(scratch):
        Path("home").mkdir()
        os.environ["CLIMCHECK_HOME"] = str(Path("home").resolve())
        for name, text in INPUTS.items():
            Path(name).write_text(text, "utf-8")
        entries = fill(release / "exports").items()
        body = ",\n".join(f"{json.dumps(name)}: {json.dumps(value)}" for name, value in entries)
        (release / "readings.json").write_text(f"{{\n{body}\n}}\n")
        shutil.copytree("home", release / "home", ignore=shutil.ignore_patterns("*.db", *CACHES))
        for database in Path("home").rglob("*.db"):
            (release / f"{database}.sql").write_text(dump(database), "utf-8")
        for path in filter(Path.is_file, release.rglob("*")):
            path.write_bytes(path.read_bytes().replace(bytes(Path.cwd()), b"/data"))


if __name__ == "__main__":
    write(RELEASES / sys.argv[1])
