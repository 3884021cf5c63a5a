"""What a person typed survives, in a real browser."""

import re
from threading import Event

import pytest
from browsing import look, press, sees
from chat_server import refusal
from playwright.sync_api import expect
from serving import PASSWORD, until
from studies.studying import GROUPS, Study

from climcheck.debate.checker import Checker
from climcheck.records import Check
from climcheck.studies.sources import Source, Sources

pytestmark = pytest.mark.usefixtures("one_finding")
OWN = "Seas rise 🌊. So they say."
DRAFTS = "**/api/v1/studies/*/drafts/*"


class Writer:
    """One author, at a draft that has a text."""

    def __init__(self, url, new_page):
        self.study = Study(url, groups={"scientist": "scientist"})
        self.draft = self.study.start("scientist")
        self.save(base=1, outline="- Warm water", text=OWN)
        self.page = new_page(url, "scientist")
        self.page.goto(f"/studies/{self.study.id}{self.draft}")
        self.box = self.page.get_by_label("Your answer")

    def save(self, **body):
        self.study("scientist", "PUT", self.draft, body)

    @property
    def stored(self):
        return self.study("scientist", "GET", self.draft)

    def has_saved(self, text):
        expect(self.box).to_have_value(text)
        sees(self.page, "Saved as revision")
        assert self.stored["text"] == text
        expect(self.page.locator("[role=alert]:visible")).to_have_count(0)


def sign_in_elsewhere(page, user):
    other = page.context.new_page()
    other.goto("/login")
    other.get_by_label("Name").fill(user)
    other.get_by_label("Password").fill(PASSWORD)
    with other.expect_navigation():
        press(other, "Sign in")
    other.close()


def test_a_draft_outlives_reloads_lost_replies_and_sessions(serve, new_page):
    writer = Writer(serve(), new_page)
    page, box = writer.page, writer.box
    page.clock.install(time=0)
    page.reload()
    page.clock.pause_at(3600)

    box.fill("")
    for letter in "never a pause":
        page.keyboard.type(letter)
        page.clock.run_for(1000)
    until(lambda: writer.stored["text"] == "never a pa")
    page.reload()
    writer.has_saved("never a pause")

    def lose_the_reply(route):
        route.fetch()
        route.abort()

    page.route(DRAFTS, lose_the_reply, times=1)
    box.fill("Sent")
    page.clock.run_for(2000)
    sees(page, "not answering")
    box.fill("Sent, and more")
    page.clock.run_for(2000)
    writer.has_saved("Sent, and more")

    page.context.clear_cookies()
    box.fill("Typed while signed out")
    page.clock.run_for(2000)
    sees(page, "You were signed out")
    sign_in_elsewhere(page, "scientist")
    page.clock.run_for(5000)
    writer.has_saved("Typed while signed out")

    box.fill("Left in this browser")
    writer.save(base=writer.stored["number"], text="Written on another machine")
    page.reload()
    sees(page, "changed in another tab")
    expect(box).to_have_value("Left in this browser")
    assert writer.stored["text"] == "Written on another machine"
    press(page, "Save this text as the newest")
    writer.has_saved("Left in this browser")


def test_a_chat_models_draft_loses_no_text(serve, new_page, chat_server, monkeypatch):
    monkeypatch.setenv("CLIMCHECK_MODEL", "scripted-1")
    monkeypatch.setenv("CLIMCHECK_BASE_URL", chat_server.url)
    monkeypatch.setattr(Sources, "find", lambda *_: [Source(title="A", reference="A book.")])
    writer = Writer(serve(), new_page)
    page, box = writer.page, writer.box

    chat_server.script = [refusal(400, "The model is unwell.")]
    press(page, "Make a draft from it")
    sees(page, "unwell")
    expect(box).to_be_editable()
    expect(box).to_have_value(OWN)

    go_on, sentences = Event(), [{"text": "Heat swells the sea.", "passages": [1]}]
    chat_server.requests.clear()
    chat_server.script = lambda _: go_on.wait(60) and {"paragraphs": [{"sentences": sentences}]}
    with page.expect_request("**/api/v1/jobs/*"):
        page.get_by_role("button", name="Make a draft").dblclick()
    page.reload()
    expect(box).not_to_be_editable()
    go_on.set()
    expect(box).to_have_value(
        re.compile(r"^Heat swells the sea\. \[1\]\s+## References.*Sea", re.S)
    )
    writer.has_saved(box.input_value())
    (request,) = chat_server.requests
    assert request.data["outline"] == ["Warm water"]
    assert request.data["passages"] == [{"key": 1, "text": "Warm water expands."}]
    press(page, "Undo: back to revision 2")
    writer.has_saved(OWN)

    page.get_by_label("Words, a DOI").fill("book")
    page.keyboard.press("Enter")
    box.focus()
    for key in ("End", *["ArrowLeft"] * len(" So they say.")):
        page.keyboard.press(key)
    page.get_by_role("button", name="Cite this").press("Enter")
    sees(page, "Saved as revision 5")
    expect(page.locator("#undo")).to_be_visible()
    page.keyboard.type(" Yes.")
    expect(page.locator("#undo")).to_be_hidden()
    assert box.input_value().startswith("Seas rise 🌊. [1] Yes. So they say.")


def test_a_ballot_and_a_rubric_keep_their_edits(study, new_page):
    study.write("owner", "expert")
    page = new_page(study.url, "scientist")
    page.goto(f"/studies/{study.id}")
    with page.expect_navigation():
        press(page, "Start comparing")
    page.keyboard.press("b")
    page.get_by_label("Why, if you wish").fill("It cites more.")
    page.reload()
    expect(page.get_by_label("Why, if you wish")).to_have_value("It cites more.")
    expect(page.get_by_label("B", exact=True).first).to_be_checked()

    for user in GROUPS:
        study.vote(user)
    first = {"base": 0, "criteria": [{"text": "Water expands."}], "approve": True}
    study("owner", "PUT", "/rubric", study.about | first)
    address = f"/studies/{study.id}/rubric?question_id={study.about['question_id']}"
    page.goto(address)
    press(page, "Add a criterion")
    page.keyboard.type("Ice melts.")
    page.goto("/studies")
    page.goto(address)
    sees(page, "your unsaved edits")
    page.get_by_label("Weight").last.press("Enter")
    sees(page, "Version 2 is a draft. Benchmarks use version 1")
    expect(page.get_by_label("Statement").last).to_have_value("Ice melts.")

    page.get_by_label("Cheat sheet").fill("Mine.")
    study("owner", "PUT", "/rubric", study.about | first | {"base": 2, "approve": False})
    press(page, "Approve")
    sees(page, "A newer version")
    page.reload()
    sees(page, "Version 3 was saved after you began")
    expect(page.get_by_label("Cheat sheet")).to_have_value("Mine.")
    look(page, "study-rubric-overtaken")
    press(page, "Discard the edits")
    expect(page.get_by_label("Cheat sheet")).to_have_value("")


def test_text_typed_before_the_scripts_arrive_is_kept(serve, new_page):
    page, held = new_page(serve()), []
    page.route("**/keeping.js", lambda route: held.append(route), times=1)
    with page.expect_request("**/keeping.js"):
        page.goto("/", wait_until="commit")
    claim = page.locator("textarea[name=claim]")
    claim.fill("It is warm.")
    while not held:
        page.wait_for_timeout(10)
    held[0].continue_()
    page.wait_for_load_state()
    page.reload()
    expect(claim).to_have_value("It is warm.")


def test_forms_outlive_a_new_sign_in_and_act_once(study, new_page, monkeypatch):
    monkeypatch.setattr(Checker, "check", lambda *_, **__: Check(claim=OWN, verdict="accurate"))
    page, owner = new_page(study.url, "owner"), study.clients["owner"]
    claim = page.locator("textarea[name=claim]")
    claim.fill("It is warm.")
    page.reload()
    expect(claim).to_have_value("It is warm.")
    sign_in_elsewhere(page, "owner")
    page.locator("form.prompt button.primary").dblclick()
    sees(page, OWN)  # Until the result is there, the page may still reload itself.
    assert len(owner.api("GET", "/jobs")) == 1

    page.goto("/studies")
    page.get_by_label("Its name").fill("Second")
    sign_in_elsewhere(page, "expert")
    press(page, "Start the study")
    sees(page, "before you signed in as expert")
    sign_in_elsewhere(page, "owner")
    page.get_by_role("button", name="Start the study").dblclick()
    sees(page, "Your next task")
    assert [each["name"] for each in owner.api("GET", "/studies")] == ["Second", "Trial"]
