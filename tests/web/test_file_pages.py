"""Uploads, jobs and the claim box, in a browser."""

import json
from threading import Event

import pytest
from browsing import follow, look, press, sees
from formats.pdf_maker import paragraph, pdf
from playwright.sync_api import expect
from samples import GLACIERS, SEAS
from serving import until

from climcheck.debate.checker import Checker
from climcheck.records import Check

pytestmark = pytest.mark.usefixtures("words_only")
LAKE = b"year,level\n2000,1\n2001,3\n2002,2\n"


def choose(page, label, name, content):
    page.get_by_label(label).set_input_files({"name": name, "mimeType": "", "buffer": content})


def add_report(page, content):
    page.goto("/library")
    choose(page, "Files", "report.pdf", content)
    page.get_by_label("Corpus", exact=True).fill("reports")
    press(page, "Add to the library")


def report(text):
    return pdf(paragraph(72, 100, f"{text} " * 3))


def pdfs(home):
    return sorted(each.name for each in home.rglob("*.pdf"))


@pytest.fixture
def page(serve, new_page, monkeypatch):
    """Every claim is accurate, and no model is asked."""
    monkeypatch.setattr(Checker, "__init__", lambda *_, **__: None)
    monkeypatch.setattr(Checker, "fingerprint", "scripted")
    monkeypatch.setattr(
        Checker, "check", lambda _, claim, *a, **k: Check(claim=claim, verdict="accurate")
    )
    return new_page(serve())


def test_namesakes_are_kept_listed_and_removed_from_the_disk(page, home):
    add_report(page, report(SEAS))
    sees(page, "added 1 passage")
    add_report(page, glaciers := report(GLACIERS))
    sees(page, "This one is report (2).pdf")
    add_report(page, glaciers)
    sees(page, "already holds this report.pdf, as report (2).pdf")
    follow(page, "See its files")
    sees(page, "2 passages in 2 files")
    look(page, "corpus")
    press(page, "Remove report.pdf")
    sees(page, "1 passage in 1 file")
    until(lambda: pdfs(home) == ["report (2).pdf"])

    add_report(page, b"Not a PDF")
    sees(page, "Put that right")
    until(lambda: pdfs(home) == ["report (2).pdf"])
    follow(page, "start again")
    press(page, "Remove reports")
    expect(page.get_by_role("link", name="reports")).to_have_count(0)
    assert not pdfs(home)


def test_a_cancelled_upload_resumes_at_once_or_else_leaves_nothing(page, home, monkeypatch):
    go_on, runs = Event(), []

    def embed(store, corpus, encoders, progress, *_):
        with progress(f"Embedding, run {len(runs) + 1}", 1) as advance:
            runs.append(go_on)
            go_on.wait(300)
            advance(1)

    monkeypatch.setattr("climcheck.library.library.embed_corpus", embed)
    add_report(page, report(SEAS))
    sees(page, "Embedding, run 1")
    press(page, "Cancel")
    press(page, "Resume")  # The first run has not stopped yet.
    sees(page, "Waiting")
    first, go_on = go_on, Event()
    first.set()
    sees(page, "Embedding, run 2")
    press(page, "Cancel")
    sees(page, "This was cancelled")
    go_on.set()
    until(lambda: not pdfs(home))
    press(page, "Resume")
    sees(page, "added 1 passage")
    until(lambda: pdfs(home) == ["report.pdf"])


def test_the_claim_box_offers_to_ask_or_review(page):
    def enter(text):
        page.goto("/")
        page.get_by_label("The claim").fill(text)
        page.keyboard.press("Enter")

    enter("Is the Arctic melting?")
    expect(page.get_by_role("button", name="Ask it")).to_be_focused()
    press(page, "Check it as a claim")
    page.wait_for_url("**/checks/*")
    expect(page.locator("h1")).to_contain_text("Is the Arctic melting?")
    enter("https://news.invalid/seas")
    expect(page.get_by_role("button", name="Review the page")).to_be_focused()
    page.keyboard.press("Enter")
    sees(page, "review · failed")
    expect(page.locator("h1")).to_have_text("https://news.invalid/seas")


def test_a_spreadsheets_json_has_every_row(page):
    page.goto("/spreadsheet")
    choose(page, "The file", "claims.csv", f"Who,Claim\nA,{SEAS}\nB,{GLACIERS}\n".encode())
    press(page, "Check every row")
    with page.expect_download() as download:
        page.get_by_role("link", name="JSON", exact=True).click()
    saved = json.loads(download.value.path().read_bytes())
    assert saved["rows"] == 2
    assert [(row["columns"]["Who"], row["claim"]) for row in saved["checks"]] == [
        ("A", SEAS),
        ("B", GLACIERS),
    ]


def test_a_table_of_ones_own_becomes_a_series(page, home):
    page.goto("/series")
    choose(page, "Files", "lake.csv", LAKE)
    page.get_by_text("It is a table of my own").click()
    page.get_by_label("What it measures").fill("Lake level")
    press(page, "Add to the series")
    sees(page, "with a name, a unit and a source")
    expect(page.get_by_label("What it measures")).to_have_value("Lake level")
    choose(page, "Files", "lake.csv", LAKE)
    for label, text in {
        "What it measures": "Lake level",
        "Unit": "m",
        "Source": "A survey",
    }.items():
        page.get_by_label(label, exact=True).fill(text)
    press(page, "Add to the series")
    follow(page, "See the series")
    follow(page, "Lake level")
    expect(page.locator("svg[role=img]").locator("visible=true")).to_have_count(1)
    look(page, "series")
    until(lambda: not list(home.glob("jobs/*/uploads/*")))
