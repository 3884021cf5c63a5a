"""Every page, as a person uses it."""

import re

from browsing import follow, look, press, sees
from picture_maker import write_figures
from playwright.sync_api import expect
from samples import GLACIERS, SEAS, climcheck
from serving import PASSWORD, add_user

MYTH = "Global warming stopped in 1998."
REPORT = f"# Ocean Report\n\nTide gauges agree. {SEAS} The rise has sped up.\n\n{GLACIERS}\n"


def upload(page, label, name, text):
    page.get_by_label(label).set_input_files(
        {"name": name, "mimeType": "", "buffer": text.encode()}
    )


def downloaded(page, label):
    with page.expect_download() as download:
        page.get_by_role("link", name=label, exact=True).click()
    return download.value.path().read_bytes()


def test_checking_and_the_library(serve, new_page):
    page = new_page(serve())
    page.goto("/history")
    sees(page, "Nothing has been checked yet")
    follow(page, "Library")
    upload(page, "Files", "ocean.md", REPORT)
    page.get_by_label("Corpus", exact=True).fill("reports")
    page.get_by_label("Standing").select_option("assessment")
    press(page, "Add to the library")
    sees(page, "added 2 passages")
    look(page, "added")
    follow(page, "Back to the library")
    page.get_by_label("Search the sources").fill("How far have the seas risen?")
    page.get_by_label("In", exact=True).select_option("reports")
    page.get_by_label("Search the sources").press("Enter")
    expect(page.locator("mark").first).to_have_text(SEAS)
    look(page, "library")
    follow(page, "Read passage 1 in its context")
    sees(page, GLACIERS)
    look(page, "passage")

    page.goto("/")
    look(page, "front")
    page.get_by_label("The claim").fill("Global sea level rose by 20 cm between 1900 and 2018.")
    page.keyboard.press("Enter")
    page.wait_for_url("**/checks/*")
    expect(page.locator(".scale [aria-current]")).to_have_text(re.compile("igh"))
    expect(page.locator(".findings > .passages mark").first).to_have_text(SEAS)
    page.get_by_text("The debate").click()
    look(page, "check")
    page.get_by_text("Add the editor’s verdict").click()
    page.get_by_label("Verdict", exact=True).select_option("lacks_context")
    page.get_by_label("Why", exact=True).fill("<script>alert(1)</script> It varies by coast.")
    press(page, "Save the verdict")
    sees(page, "<script>alert(1)</script> It varies by coast.")
    assert b"Approved by a person" in downloaded(page, "ClaimReview")
    follow(page, "History")
    page.get_by_label("Words of a claim").fill("coast")
    press(page, "Search")
    sees(page, "Lacks context")
    look(page, "history")
    follow(page, "Global sea level rose")
    press(page, "Delete")
    sees(page, "Nothing has been checked yet")
    page.goto("/checks/none")
    look(page, "failure")


def test_documents_questions_and_tables(serve, new_page, library, tmp_path):
    library.add("charts", [write_figures(tmp_path / "figures", title="Ocean Report", year=2021)])
    page = new_page(serve())
    page.goto("/review")
    press(page, "Review it")
    sees(page, "Give one of the three")
    look(page, "review-form")
    upload(page, "Or choose a file", "column.txt", f"I walked to work today. {MYTH}\n\n{GLACIERS}")
    press(page, "Review it")
    sees(page, "The text makes 2 claims")
    page.locator(".card summary").first.click()
    look(page, "review")
    assert b"<mark>" in downloaded(page, "Page")
    press(page, "Check: I walked to work today.")
    page.wait_for_url("**/checks/*")

    follow(page, "Ask")
    look(page, "ask-form")
    page.get_by_label("Your question").fill("How much has global sea level risen since 1900?")
    press(page, "Ask")
    expect(page.locator(".answer img")).to_have_js_property("naturalWidth", 40)
    look(page, "ask")
    answer = downloaded(page, "Markdown").decode()

    follow(page, "Audit")
    page.get_by_label("Paste the answer").fill(answer)
    page.get_by_label("Ask no other site").check()
    look(page, "audit-form")
    press(page, "Audit it")
    sees(page, "1 image: 1 valid.")
    look(page, "audit")

    follow(page, "Spreadsheet")
    table = f"Who;Said\nA column;{MYTH}\n=cmd;\n"
    upload(page, "The file", "claims.csv", table)
    press(page, "Check every row")
    sees(page, "Name the column of claims in the form")
    look(page, "spreadsheet-form")
    upload(page, "The file", "claims.csv", table)
    page.get_by_label("The column of claims").fill("said")
    press(page, "Check every row")
    sees(page, "1 failed")
    look(page, "spreadsheet")
    assert b'"\'=cmd"' in downloaded(page, "CSV")

    follow(page, "Review")
    page.get_by_label("Paste the text").fill("Lodowce topnieją, a poziom morza rośnie. " * 5)
    press(page, "Review it")
    sees(page, "seems to be in Polish")
    look(page, "job-failed")


def test_waiting_shows_each_advocate_and_can_be_cancelled(serve, new_page, slow_advocate):
    page = new_page(serve())
    page.goto("/")
    press(page, MYTH)
    sees(page, "The primer has spoken.")
    look(page, "job-waiting")
    press(page, "Cancel")
    sees(page, "This was cancelled")


def test_benchmark_reports(serve, new_page):
    page = new_page(serve())
    page.goto("/benchmarks")
    sees(page, "No benchmark has been run")
    assert climcheck("bench", "demo", "--limit", 2).returncode == 0
    page.reload()
    look(page, "benchmarks")
    follow(page, "demo")
    look(page, "benchmark")
    follow(page, "How do we know")
    page.locator(".battle summary").first.click()
    look(page, "battle")


def test_signing_in_tokens_and_passwords(serve, new_page):
    add_user("reader")
    url = serve(public=True)
    stranger = new_page(url)
    stranger.goto("/library")
    stranger.wait_for_url("**/login?next=*")
    look(stranger, "login")
    page = new_page(url, "reader")
    follow(page, "Library")
    sees(page, "Only an admin can change the library")
    follow(page, "reader")
    page.get_by_label("What a new token is for").fill("A script")
    press(page, "Make a token")
    sees(page, "climcheck_")
    look(page, "account")
    page.get_by_label("Current password").fill(PASSWORD)
    page.get_by_label("New password").fill("another long phrase")
    press(page, "Change the password")
    sees(page, "Your password is changed")
    press(page, "Sign out")
    page.wait_for_url("**/login*")
