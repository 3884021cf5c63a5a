"""Pasting, dropping and choosing a screenshot."""

from browsing import look, press, sees
from playwright.sync_api import expect
from screenshot_maker import POST, post, saved

CORRECTED = "Global warming stopped in 2016."
NOT_JUDGED = "the picture itself is not judged"
SEND = """([kind, bytes]) => {
  const data = new DataTransfer();
  data.items.add(new File([new Uint8Array(bytes)], "image.png", { type: "image/png" }));
  const options = { bubbles: true, cancelable: true, clipboardData: data, dataTransfer: data };
  document.body.dispatchEvent(new (kind === "paste" ? ClipboardEvent : DragEvent)(kind, options));
}"""


def test_a_pasted_picture_is_read_corrected_and_reviewed(serve, new_page, slow_advocate):
    slow_advocate.set()
    page = new_page(serve())
    page.goto("/")
    page.evaluate(SEND, ["paste", list(saved(post()))])
    box = page.get_by_label("Paste the text")
    expect(box).to_have_value(POST)
    sees(page, "Left out: @weathernotes")
    look(page, "picture-read")

    box.fill(CORRECTED)
    page.evaluate(SEND, ["drop", list(b"no picture")])
    sees(page, "image.png: is not a whole")
    expect(box).to_have_value(CORRECTED)
    press(page, "Review it")
    expect(page.locator("mark")).to_have_text(CORRECTED)
    sees(page, NOT_JUDGED)
    look(page, "picture-reviewed")

    page.get_by_label("Correct the text").fill(POST)
    press(page, "Review it again")
    expect(page.locator("mark")).to_have_text(POST)
    sees(page, NOT_JUDGED)


def test_a_picture_that_was_only_read_is_not_kept(client, home):
    reply = client.api("POST", "/review/picture", files={"file": ("a.png", saved(post()))})
    assert (reply["text"], reply["ocr"]["of"]) == (POST, "picture")
    assert not list(home.rglob("*.png"))
    assert client.api("GET", "/jobs") == []
