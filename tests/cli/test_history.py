import json

import pytest
from samples import GLACIERS, SEAS
from typer.testing import CliRunner

import climcheck
from climcheck.cli import app
from climcheck.desk.desk import Desk
from climcheck.errors import ClimcheckError, InputError
from climcheck.settings import load_settings


def run(*arguments):
    return CliRunner().invoke(app, list(map(str, arguments)), catch_exceptions=False).stdout


def listed():
    return [check["claim"] for check in json.loads(run("history", "list", "--json"))]


@pytest.fixture
def key():
    check = climcheck.Check(claim="Ice </script> \x1b[2J melts.", verdict="accurate")
    return Desk(load_settings()).history.save(check).key


def test_a_check_outlives_its_corpus(add_corpus, library):
    add_corpus("reports", GLACIERS, SEAS)
    check = json.loads(run("check", GLACIERS, "--corpus", "reports", "--json"))
    library.remove("reports")
    assert json.loads(run("history", "show", check["key"], "--json")) == check
    assert check["evidence"][0]["text"] == GLACIERS
    assert check["key"] in run("history", "search", "glacier")


def test_checks_are_kept_unless_the_user_opts_out(monkeypatch):
    assert climcheck.check("Is it kept?").key
    assert climcheck.check("Is it private?", history=False).key is None
    run("check", "Is it private?", "--no-history")
    monkeypatch.setenv("CLIMCHECK_HISTORY", "off")
    run("check", "Is it private?")
    climcheck.check("Is it private?")
    assert listed() == ["Is it kept?"]


def test_an_editor_overrules_publishes_and_deletes(key, tmp_path):
    run("history", "verdict", key, "Lacks context", "--note", "Which ice?", "--editor", "The desk")
    shown = run("history", "show", key)
    assert all(text in shown for text in ("accurate", "lacks context", "Which ice?", "The desk"))
    assert "\x1b" not in shown + run("history", "export", key)

    path = tmp_path / "review.jsonld"
    run("history", "export", key, "--out", path, "--publisher", "A paper")
    assert "</script>" not in path.read_text()
    assert json.loads(path.read_text())["reviewRating"]["alternateName"] == "Lacks context"

    assert "1 check" in run("history", "delete", key)
    assert listed() == []


def test_a_ruling_is_never_replaced_in_silence(key):
    run("history", "verdict", key, "misleading", "--note", "Which ice?", "--editor", "One")
    with pytest.raises(InputError, match="misleading, by One"):
        run("history", "verdict", key, "correct", "--replaces", 0)
    assert "Before, it was misleading, by One" in run("history", "verdict", key, "none")
    assert key in run("history", "list", "--ruled-by", "one", "--verdict", "Accurate")
    assert run("history", "list", "--ruled") == "No check fits.\n"
    second, first = run("history", "rulings", key).splitlines()
    assert "withdrawn" in second and "Which ice?" in first


def test_an_import_goes_on_past_a_bad_file_and_shows_in_the_next_check(tmp_path):
    review = {"claimReviewed": "Is the ice melting?", "author": "A desk", "reviewRating": "True"}
    (tmp_path / "good.json").write_text(json.dumps(review | {"datePublished": "2020-02-03"}))
    with pytest.raises(ClimcheckError, match=r"missing\.json"):
        run("history", "import", tmp_path / "missing.json", tmp_path / "good.json")
    shown = run("check", "Is the ice melting?", "--no-history")
    assert "A desk, 2020-02-03" in shown
    assert "Verdict: not enough information" in shown


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (["show", "nope"], "no check with the key"),
        (["verdict", "nope", "great"], "is no verdict"),
        (["export", "nope", "--out", "a.docx"], "--format"),
        (["delete"], "--all"),
    ],
)
def test_bad_requests(arguments, cause):
    with pytest.raises(InputError, match=cause):
        run("history", *arguments)
