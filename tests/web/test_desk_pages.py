"""A site that a desk shares: rulings, the history and accounts."""

import csv
import io
import json

import pytest
from browsing import follow, look, press, sees
from playwright.sync_api import expect
from serving import PASSWORD, Client, add_user, running

from climcheck.records import Check
from climcheck.reviewing import reviewer
from climcheck.reviewing.sentences import FoundClaim
from climcheck.verdicts import Verdict
from climcheck.web.routes import ask

ICE = "Arctic sea ice is growing."


@pytest.fixture(autouse=True)
def no_models(slow_advocate, monkeypatch):
    """Every claim is accurate, and a whole text is one claim."""
    slow_advocate.set()
    monkeypatch.setattr(reviewer, "language_of", lambda text: reviewer.ENGLISH)
    monkeypatch.setattr(
        reviewer, "find_claims", lambda text, *_: [FoundClaim(0, len(text), text, False)]
    )


def rule(page, verdict, note):
    page.get_by_text("Add the editor’s verdict").click()
    page.get_by_label("Verdict", exact=True).select_option(verdict)
    page.get_by_label("Why", exact=True).fill(note)
    press(page, "Save the verdict")


def test_two_editors_rule_and_a_reporter_sees_it(serve, new_page):
    url = serve(public=True)
    reporter = Client(url, add_user("reporter"))
    path = f"/checks/{reporter.api('POST', '/check', {'claim': ICE})['key']}"
    reporter.api("PUT", f"{path}/verdict", {"verdict": "correct"}, status=403)
    assert "Save the verdict" not in reporter.get(path).text
    for name in ("first", "second"):
        add_user(name, editor=True)
    first, second = new_page(url, "first"), new_page(url, "second")
    first.goto(path)
    second.goto(f"{path}/verdict")
    assert second.url == url + path

    rule(first, "inaccurate", "It has shrunk.")
    sees(first, "Set by first on")
    rule(second, "misleading", "Only in winter.")
    expect(second.get_by_role("alert")).to_contain_text("inaccurate, by first")
    expect(second.get_by_role("alert")).to_contain_text("It has shrunk.")
    expect(second.get_by_label("Verdict", exact=True)).to_have_value("misleading")
    expect(second.get_by_label("Why", exact=True)).to_have_value("Only in winter.")
    press(second, "Save the verdict")
    sees(second, "Set by second on")

    page = new_page(url, "reporter")
    page.goto("/")
    page.get_by_label("The claim").fill("arctic sea ice is growing")
    press(page, "Check the claim")
    sees(page, "Only in winter.")
    page.get_by_text("2 versions").click()
    sees(page, "It has shrunk.")

    asked = []
    first.on("dialog", lambda dialog: asked.append(dialog.message))
    first.get_by_text("Withdraw the editor’s verdict").click()
    press(first, "Withdraw it")
    expect(first.get_by_role("alert")).to_contain_text("misleading, by second")
    press(first, "Withdraw it")
    sees(first, "No person has reviewed")
    assert len(asked) == 2 and "second" in asked[1]
    first.get_by_text("3 versions").click()
    first.get_by_text("Publish it on another site").click()
    look(first, "ruling-versions")

    follow(first, "History")
    first.get_by_label("Ruled on").select_option("mine")
    press(first, "Search")
    first.wait_for_url("**ruled=mine")
    expect(first.locator(".rows a")).to_have_text([ICE])


def test_unsent_text_comes_back_by_a_link_and_covers_no_newer_ruling(serve, new_page, desk):
    key = desk.history.save(Check(claim=ICE, verdict="accurate")).key
    page = new_page(serve())
    text, note = page.get_by_label("Paste the text"), page.get_by_label("Why", exact=True)
    page.goto("/review")
    text.fill(ICE)
    page.goto(f"/checks/{key}")
    page.get_by_text("Add the editor’s verdict").click()
    note.fill("Mine.")
    follow(page, "Review")
    expect(text).to_have_value(ICE)
    press(page, "Review it")
    sees(page, "The text makes 1 claim")
    page.goto("/review")
    expect(text).to_have_value("")

    desk.history.set_verdict(key, Verdict.MISLEADING, "Theirs.", "Another")
    page.goto(f"/checks/{key}")
    sees(page, "has changed since you typed this")
    press(page, "Save the verdict")
    expect(page.get_by_role("alert")).to_contain_text("Theirs.")
    page.wait_for_load_state()
    page.goto(f"/checks/{key}")  # A refused form is still unsent.
    expect(note).to_have_value("Mine.")
    press(page, "Save the verdict")
    expect(page.locator(".verdict .editor-note")).to_have_text("Mine.")
    expect(note).to_be_hidden()


def test_a_ruling_leads_in_an_audit(serve, new_page, desk):
    url = serve()
    client = Client(url)
    job = client.ended(client.api("POST", "/jobs/audit", {"text": ICE, "check": True}))
    key = desk.history.save(Check(claim=ICE, verdict="accurate")).key
    desk.history.set_verdict(key, Verdict.INACCURATE, "It has shrunk.", "The science desk")
    page = new_page(url)
    page.goto(f"/jobs/{job['id']}")
    sees(page, "1 checked sentence: 1 not credible")
    sees(page, "It has shrunk.")
    expect(page.locator("p .sentence.bad")).to_have_text(ICE)
    look(page, "audit-ruled")
    assert client.result(job)["sentences"][0]["truth"] == "credible"


def test_a_ruling_shows_in_reviews_and_tables_from_before_and_after_it(client):
    def both():
        review = client.api("POST", "/jobs/review", {"text": ICE.upper()})
        files = {"file": ("claims.csv", f"claim\n{ICE.lower()}\n")}
        return map(client.ended, (review, client.api("POST", "/jobs/spreadsheet", files=files)))

    before = list(both())
    check = client.api("POST", "/jobs/check", {"claim": ICE})
    path = f"/checks/{client.result(check)['key']}/verdict"
    ruling = {"verdict": "misleading", "name": "The desk", "replaces": 0}
    client.api("PUT", path, ruling)
    client.api("PUT", path, ruling | {"name": "Another"}, status=409)
    assert client.result(check)["editor"]["name"] == "The desk"
    for review, table in (before, both()):
        assert client.result(review)["claims"][0]["editor"]["verdict"] == "misleading"
        for job in (review, table):
            assert "editor’s verdict, by The desk on" in client.get(f"/jobs/{job['id']}").text
        for path in ("/jobs/{id}", "/api/v1/jobs/{id}/download?format=html"):
            assert "1 row: 1 low credibility" in client.get(path.format(**table)).text
        assert client.result(table)["tally"] == {"very high credibility": 1}
        saved = client.api("GET", f"/jobs/{table['id']}/download?format=csv")
        (row,) = csv.DictReader(io.StringIO(saved))
        assert (row["editor_verdict"], row["editor_name"]) == ("misleading", "The desk")
    assert client.api("POST", "/review", {"text": ICE})["claims"][0]["editor"]["name"] == "The desk"


def test_finding_paging_exporting_and_importing(serve, new_page, desk, monkeypatch):
    for number in range(21):
        desk.history.save(Check(claim=f"Seas rose {number} cm.", verdict="accurate"))
    desk.history.save(Check(claim="CO2 is plant food.", verdict="misleading"))
    monkeypatch.setattr("climcheck.history.fact_checks.FactChecks._embed_some", lambda self: 0)
    monkeypatch.setattr(ask, "open_answerer", lambda *_, **__: 1 / 0)
    url = serve()
    Client(url).api("POST", "/jobs/ask", {"question": "How long does CO2 stay in the air?"})
    page = new_page(url)
    page.goto("/history?offset=400")
    sees(page, "21 to 22 of 22 checks")
    page.get_by_label("Verdict", exact=True).select_option("misleading")
    press(page, "Search")
    expect(page.locator(".rows a")).to_have_text(["CO2 is plant food."])
    page.get_by_label("Verdict", exact=True).select_option("")
    page.get_by_label("Words of a claim").fill("carbon dioxide")
    press(page, "Search")
    expect(page.locator(".rows a")).to_contain_text(["plant food", "How long does CO2 stay"])
    look(page, "history-search")

    follow(page, "CO2 is plant food.")
    page.get_by_text("Publish it on another site").click()
    page.get_by_label("Your organisation").fill("Example News")
    with page.expect_download() as download:
        press(page, "Download the ClaimReview")
    review = json.loads(download.value.path().read_text())
    assert (review["author"]["name"], review["url"]) == ("Example News", page.url)
    follow(page, "History")
    page.get_by_label("A ClaimReview file").set_input_files(download.value.path())
    press(page, "Import the fact-checks")
    sees(page, "Read 1 fact-check, 1 new.")
    assert desk.history.fact_checks.count() == 1


def test_the_first_admin_has_the_earlier_work_and_a_new_password_stops_tokens(serve, new_page):
    with running() as url, Client(url) as alone:
        job = alone.ended(alone.api("POST", "/jobs/review", {"text": ICE}))
    url = serve(public=True)
    owner, later = (Client(url, add_user(name, admin=True)) for name in ("owner", "later"))
    later.api("GET", f"/jobs/{job['id']}", status=404)
    page = new_page(url, "owner")
    follow(page, "History")
    follow(page, ICE)
    sees(page, "The text makes 1 claim")

    change = {"current": PASSWORD, "new": "another long phrase"}
    later.api("PUT", "/me/password", change)
    page.goto("/account/tokens/gone/revoke")
    page.get_by_label("Current password").fill(PASSWORD)
    page.get_by_label("New password").fill(change["new"])
    press(page, "Change the password")
    sees(page, "You have no API token that works")
    owner.api("GET", "/me", status=401)
    assert later.api("GET", "/me")["name"] == "later"
