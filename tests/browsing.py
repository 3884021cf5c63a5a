"""Debian's Chromium, driven by Playwright. Import the `browser` and `new_page` fixtures.

With CLIMCHECK_TEST_SCREENSHOTS naming a folder, `look` saves each page there, wide and narrow.
"""

import os
import shutil
from pathlib import Path

import pytest
from axe_playwright_python.sync_playwright import Axe
from playwright.sync_api import expect, sync_playwright
from serving import PASSWORD, WAIT_SECONDS

SCREENSHOTS = os.environ.get("CLIMCHECK_TEST_SCREENSHOTS")
WIDE, NARROW = {"width": 1200, "height": 800}, {"width": 360, "height": 740}
expect.set_options(timeout=WAIT_SECONDS * 300)


@pytest.fixture(scope="module")
def browser():
    if not (program := shutil.which("chromium")):
        pytest.skip("chromium is not on PATH")
    with sync_playwright() as playwright:
        quiet = ["--no-proxy-server", "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1"]
        yield playwright.chromium.launch(executable_path=program, args=quiet)


@pytest.fixture
def new_page(browser):
    """A browser of its own for each call. No page may break its policy or ask another host."""
    contexts, faults = [], []

    def open_page(url, user=None):
        contexts.append(browser.new_context(base_url=url, viewport=WIDE))
        context = contexts[-1]
        context.set_default_timeout(WAIT_SECONDS * 300)
        context.on("dialog", lambda dialog: dialog.accept())
        context.on("weberror", lambda error: faults.append(error.error))
        context.on("console", lambda line: "Security Policy" in line.text and faults.append(line))
        context.on("request", lambda each: each.url.startswith(url) or faults.append(each.url))
        page = context.new_page()
        if user:
            page.goto("/login")
            page.get_by_label("Name").fill(user)
            page.get_by_label("Password").fill(PASSWORD)
            press(page, "Sign in")
            expect(page.get_by_role("button", name="Sign out")).to_be_visible()
            page.wait_for_load_state()
        return page

    yield open_page
    for context in contexts:
        context.close()
    assert not faults


def press(page, name):
    page.get_by_role("button", name=name, exact=True).first.click()


def follow(page, name):
    page.get_by_role("link", name=name).first.click()


def sees(page, text):
    expect(page.locator("main").get_by_text(text).locator("visible=true").first).to_be_visible()


def look(page, name):
    """Axe finds nothing serious: wide and light, then narrow and dark. Nothing overflows."""
    page.wait_for_load_state()
    for size, scheme in ((NARROW, "dark"), (WIDE, "light")):
        page.set_viewport_size(size)
        page.emulate_media(color_scheme=scheme)
        found = Axe().run(page).response["violations"]
        serious = [each for each in found if each["impact"] in ("serious", "critical")]
        assert not [(name, each["id"], each["nodes"][0]["html"]) for each in serious]
        assert page.evaluate("document.documentElement.scrollWidth") <= size["width"], name
        if SCREENSHOTS:
            page.screenshot(path=Path(SCREENSHOTS) / f"{name}-{scheme}.png", full_page=True)
