import json

import pytest
from chat_server import ChatServer
from samples import GLACIERS, SEAS, climcheck

MYTH = "Global warming stopped in 1998."


def test_a_piped_transcript_gives_a_summary_a_page_and_a_record(tmp_path):
    text = f"Host: Good \x1b[2Jevening. {GLACIERS}\nGuest: {MYTH}\n"
    page, record = tmp_path / "review.html", tmp_path / "review.json"
    done = climcheck("review", "-", "--out", page, "--out", record, input=text)
    assert done.returncode == 0
    assert done.stdout.index(MYTH) < done.stdout.index(GLACIERS) and "Guest" in done.stdout
    assert f"<mark>{MYTH}</mark>" in page.read_text("utf-8")

    saved = json.loads(record.read_text("utf-8"))
    assert saved["text"] == text and saved["schema_version"] == 1
    assert [text[each["start"] : each["end"]] for each in saved["claims"]] == [GLACIERS, MYTH]
    assert all(each["verdict"] and each["evidence"] for each in saved["claims"])
    assert json.loads(climcheck("review", "--json", input=text).stdout) == saved


def test_a_text_with_no_claims_says_so():
    done = climcheck("review", input="The bakery on the corner opens at nine.")
    assert done.returncode == 0 and "not checked: 1 sentence" in done.stdout
    assert done.stdout.startswith("No checkable claim about climate was found.\n")


def test_a_failed_check_is_printed_and_fails_the_run():
    found = {"claims": [{"quote": SEAS, "claim": SEAS, "reported": False}]}
    with ChatServer([found, "No."]) as server:
        model = ("--model", "m", "--base-url", server.url, "--advocates", "general")
        done = climcheck("review", "--json", *model, input=SEAS)
    result = json.loads(done.stdout)
    assert done.returncode == 1 and "1 of 1 claims could not be checked" in done.stderr
    assert result["extractor"] == "m" and result["claims"][0]["error"]


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (["missing.txt"], "is no file"),
        (["story.html", "--out", "story.html"], "the input itself"),
        (["story.html", "--out", "story.pdf"], ".html or a .json"),
        (["story.html", "--out", "nowhere/story.json"], "folder that exists"),
    ],
)
def test_bad_input_gets_one_message_and_loses_nothing(tmp_path, arguments, message):
    (story := tmp_path / "story.html").write_text(SEAS)
    done = climcheck("review", *arguments, cwd=tmp_path)
    assert (done.returncode, done.stdout, story.read_text()) == (2, "", SEAS)
    assert message in done.stderr and len(done.stderr.splitlines()) == 1
