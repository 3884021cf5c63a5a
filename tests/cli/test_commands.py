import json
import os
import subprocess
import sys

import pytest
from samples import GLACIERS, SEAS, climcheck, write_records


def test_help_imports_no_model_code():
    script = "import sys, climcheck.cli; print(*sys.modules)"
    loaded = subprocess.check_output([sys.executable, "-c", script], text=True).split()
    assert {"numpy", "onnxruntime", "tokenizers", "sqlalchemy", "openai"}.isdisjoint(loaded)
    assert "corpus" in climcheck("--help").stdout


def test_a_check_shows_marked_summaries_and_how_to_get_quotes():
    done = climcheck("check", "Global warming stopped in 1998", "--verbose")
    text = " ".join(done.stdout.split())
    assert done.returncode == 0
    for expected in ("low credibility", "Model-written summary of", "climcheck corpus", "Round 1"):
        assert expected in text


def test_json_holds_the_public_fields():
    check = json.loads(climcheck("check", GLACIERS, "--json").stdout)
    fields = "schema_version id claim verdict credibility confidence summary evidence rounds error"
    assert set(fields.split()) <= set(check)
    fields = "corpus source_id kind text title year section page url stance"
    assert set(fields.split()) <= set(check["evidence"][0])


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (["check", " \u200b"], "empty"),
        (["check", "x" * 2001], "2,000"),
        (["check", SEAS, "--corpus", "nope"], "no corpus named 'nope'"),
        (["corpus", "add", "notes", "missing.pdf"], "no file or folder"),
        (["corpus", "remove", "primer"], "built in"),
        (["corpus", "search", "sea", "--limit", "0"], "limit"),
    ],
)
def test_bad_input_gets_one_message(arguments, message):
    done = climcheck(*arguments)
    assert (done.returncode, done.stdout) == (2, "")
    assert message in done.stderr and len(done.stderr.splitlines()) == 1


def test_a_bad_setting_is_named():
    done = climcheck("check", SEAS, env={**os.environ, "CLIMCHECK_THRESHOLD": "high"})
    assert done.returncode == 2 and "threshold" in done.stderr


def test_a_corpus_is_added_listed_searched_and_removed(tmp_path):
    hostile = f"{SEAS[:-1]} [bold]\x1b]0;owned\x07."
    path = write_records(tmp_path / "a.jsonl", hostile, GLACIERS)
    assert climcheck("corpus", "add", "notes", path, "--no-embed").returncode == 0
    assert "2 not embedded" in climcheck("corpus", "list").stdout
    assert "embedded 2 passages" in climcheck("corpus", "embed", "notes").stdout
    search = ("corpus", "search", "sea level", "--corpus", "notes", "--limit", "1")
    assert [each["text"] for each in json.loads(climcheck(*search, "--json").stdout)] == [hostile]
    shown = climcheck(*search, env={**os.environ, "PYTHONIOENCODING": "ascii"}).stdout
    assert "[bold]" in shown and "\x1b" not in shown
    climcheck("corpus", "remove", "notes")
    assert len(json.loads(climcheck("corpus", "list", "--json").stdout)) == 1


def test_the_exit_status_tells_some_bad_files_from_all(tmp_path):
    bad = tmp_path / "bad.pdf"
    bad.write_text("<html>Not found</html>")
    assert climcheck("corpus", "add", "notes", bad).returncode == 2
    partly = climcheck("corpus", "add", "notes", bad, write_records(tmp_path / "a.jsonl", SEAS))
    assert partly.returncode == 1 and "bad.pdf" in partly.stderr and "added 1" in partly.stdout


def test_the_real_summary_gives_exact_quotes_with_sections_and_pages(shared_data):
    pdf = shared_data / "files" / "ar6_wg1_spm.pdf"
    climcheck("corpus", "add", "ipcc", pdf, "--standing", "assessment", check=True)
    done = climcheck("check", "Human influence has warmed the ocean", "--json")
    quotes = [each for each in json.loads(done.stdout)["evidence"] if each["kind"] == "quotation"]
    assert (quotes[0]["section"], quotes[0]["page"], quotes[0]["year"]) == ("A.1", 4, 2021)
