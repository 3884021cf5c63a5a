"""What holds at every door."""

import json
import subprocess
import sys
from datetime import date, timedelta

import pytest
from samples import CORAL, SEAS

import climcheck
from climcheck.cli import main
from climcheck.debate.edition import DECIDING, rules_edition
from climcheck.debate.embedded.engine import EmbeddedEngine
from climcheck.desk.workers import WorkerJob
from climcheck.errors import ClimcheckError, InputError
from climcheck.progress import log
from climcheck.records import Check, Round
from climcheck.settings import load_settings

DAY = date(2019, 3, 1)


@pytest.fixture
def asked(monkeypatch):
    """The claims and dates that reach the engine. That about coral fails."""
    asked = []

    def check(self, claim, others, listener):
        asked.append((claim.text, claim.as_of))
        if claim.text == CORAL:
            raise ClimcheckError("No reply.")
        return Check(claim=claim.text, verdict="accurate", rounds=[Round(assessments=())])

    monkeypatch.setattr(EmbeddedEngine, "check", check)
    return asked


@pytest.fixture
def run(monkeypatch, capsys):
    monkeypatch.setattr(log, "handlers", [])

    def run(*words):
        monkeypatch.setattr(sys, "argv", ["climcheck", *map(str, words)])
        with pytest.raises(SystemExit) as stop:
            main()
        return stop.value.code, *capsys.readouterr()

    return run


def test_importing_and_help_load_no_machinery():
    heavy = {"numpy", "onnxruntime", "sqlalchemy", "pydantic_settings", "fastapi", "openai"}
    script = "import sys, climcheck.cli; print(*sys.modules)"
    assert not heavy & set(
        subprocess.check_output([sys.executable, "-c", script], text=True).split()
    )


@pytest.mark.parametrize("command", [[], ["check"], ["corpus", "fetch", "ipcc"]])
def test_help_shows_no_value_for_a_flag(run, command):
    status, out, _ = run(*command, "--help")
    assert status == 0 and "--help" in out and "<bool>" not in out


def test_a_date_reaches_the_engine_from_python(asked):
    assert climcheck.check(SEAS, as_of=DAY).as_of == DAY
    assert climcheck.review(text=SEAS, as_of="2019-03-01").claims[0].as_of == DAY
    assert (
        climcheck.audit(SEAS, offline=True, check=True, as_of=DAY).sentences[0].check.as_of == DAY
    )
    assert set(asked) == {(SEAS, DAY)}


@pytest.mark.parametrize("command", ["check --file", "review", "audit --offline --check"])
def test_a_date_reaches_the_engine_from_the_terminal(asked, run, tmp_path, command):
    (tmp_path / "a.txt").write_text(SEAS)
    status, out, _ = run(*command.split(), tmp_path / "a.txt", "--json", "--as-of", DAY)
    assert (status, asked) == (0, [(SEAS, DAY)]) and str(DAY) in json.dumps(json.loads(out))


@pytest.mark.parametrize("job", ["check", "review", "audit", "ask"])
@pytest.mark.parametrize(
    ("given", "message"),
    [("01/03/2019", "YYYY-MM-DD"), (date.today() + timedelta(2), "future"), ("0019-03-01", "1800")],
    ids=["unreadable", "future", "ancient"],
)
def test_a_bad_date_is_explained(run, job, given, message):
    with pytest.raises(InputError, match=message):
        getattr(climcheck, job)(SEAS, as_of=given)
    status, _, error = run(job, SEAS, "--as-of", given)
    assert status == 2 and message in error


def test_one_failed_check_does_not_end_an_audit(asked):
    failed, checked = climcheck.audit(f"{CORAL} {SEAS}", offline=True, check=True).sentences
    assert (failed.check.error, checked.check.verdict) == ("No reply.", "accurate")


def test_without_a_history_a_finished_review_leaves_no_check(asked, monkeypatch):
    monkeypatch.setenv("CLIMCHECK_HISTORY", "off")
    for _ in range(2):
        climcheck.review(text=SEAS)
    assert len(asked) == 2


def test_every_setting_comes_from_options_then_variables_then_the_file(home, monkeypatch):
    home.mkdir()
    (home / "settings.toml").write_text('history = false\ndoi_url = "http://file.test"')
    assert (load_settings().history, load_settings().doi_url) == (False, "http://file.test")
    monkeypatch.setenv("CLIMCHECK_HISTORY", "on")
    monkeypatch.setenv("CLIMCHECK_DOI_URL", "http://variable.test")
    assert (load_settings().history, load_settings().doi_url) == (True, "http://variable.test")
    assert not load_settings(history=False).history


def test_a_key_is_neither_shown_nor_sent_to_workers(monkeypatch):
    monkeypatch.setenv("CLIMCHECK_OPENALEX_KEY", "s3cret")
    settings = load_settings()
    assert settings.openalex_key.get_secret_value() == "s3cret"
    assert "s3cret" not in repr(settings)
    assert "openalex_key" not in json.loads(WorkerJob.of(settings, "one").settings)


@pytest.mark.parametrize("package", DECIDING)
def test_the_edition_follows_source_and_data_but_not_bytecode(tmp_path, package):
    editions = []
    for name in ("rules.py", "data/places.tsv", "__pycache__/rules.pyc", "rules.py"):
        file = tmp_path / package / name
        file.parent.mkdir(parents=True, exist_ok=True)
        file.write_text(str(len(editions)))
        editions.append(rules_edition.__wrapped__(tmp_path))
    assert editions[1] == editions[2] and len(set(editions)) == 3


def test_new_rules_serve_no_saved_verdict(asked, monkeypatch):
    for edition in ("old", "old", "new"):
        monkeypatch.setattr("climcheck.debate.checker.rules_edition", edition.__str__)
        climcheck.review(text=SEAS)
    assert len(asked) == 2
