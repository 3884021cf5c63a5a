"""Audits, reviews and fetches through the web app, of sites that are served on loopback."""

from urllib.parse import urlsplit

import pytest
from auditing.world import LAKES, World, html, picture, redirect
from formats.pdf_maker import paragraph, pdf
from net.loopback import Answer, file_of, waits  # noqa: F401
from serving import Client, add_user

from climcheck.library.fetching.catalogue import publisher_of

pytestmark = pytest.mark.usefixtures("waits", "words_only")
SUMMARIES = publisher_of("ipcc").wanted(everything=False)


@pytest.fixture
def world(site, monkeypatch):
    """The test's own server passes for a public one, and no other address does."""
    for module in ("net.fetcher", "reviewing.inputs"):
        monkeypatch.setattr(
            f"climcheck.{module}.is_allowed", lambda address, *_, **__: address == "127.0.0.1"
        )
    return World(site)


def test_an_audit_follows_links_and_asks_the_registries(client, world):
    world.page("/lakes", html())
    moved = world.page("/old", redirect("/lakes"))
    gone = world.page("/gone", archived=True)
    chart = world.page("/chart.png", Answer(picture(), headers={"Content-Type": "image/png"}))
    doi = world.paper("10.5555/ice", "Lake ice in the northern forest")
    text = (
        f"![A chart]({chart})\n\n{LAKES.partition('. ')[0]} [1].\n\nReferences\n\n"
        f"1. {moved}\n2. {gone}\n3. https://doi.org/{doi}\n4. https://doi.org/10.5555/never"
    )
    job = client.ended(client.api("POST", "/jobs/audit", {"text": text}))
    audit = job["result"]
    statuses = [each["status"] for each in audit["references"] + audit["images"]]
    assert statuses == ["valid", "dead", "valid", "not_found", "valid"]
    assert audit["sentences"][0]["support"] == "supported"
    assert job["title"].startswith("The lakes of the northern forest")
    assert (
        f'href="{audit["references"][1]["archived_url"]}"' in client.get(f"/jobs/{job['id']}").text
    )

    world.site.requests.clear()
    client.api("POST", "/audit", {"text": f"See {world.url}/unseen.", "offline": True})
    assert not world.asked()


def test_a_review_reads_a_page_or_says_why_not(client, world):
    diary = "I walked to work today, and met a friend on the way. We talked about her new dog."
    world.page("/diary", html(diary, "A diary"))
    review = client.api("POST", "/review", {"url": world.page("/d", redirect("/diary"))})
    assert diary in review["text"]
    job = client.ended(client.api("POST", "/jobs/review", {"url": world.page("/none")}))
    assert job["state"] == "failed" and "404" in job["error"]


def test_reports_are_fetched_once_and_go_with_their_corpus(client, site, home):
    def publish(report):
        words = f"The lakes of the {report.key} region freeze later than they used to. "
        site.routes[urlsplit(report.url).path] = file_of(pdf(paragraph(72, 100, words * 3)))

    def fetch():
        site.requests.clear()
        return client.ended(client.api("POST", "/jobs/reports", {"publisher": "ipcc"}))

    def on_disk():
        return {each.name for each in home.rglob("*.pdf*")}

    assert fetch()["state"] == "failed"
    late, *prompt = SUMMARIES
    for report in prompt:
        publish(report)
    job = fetch()
    assert job["result"]["files_read"] == len(prompt) and late.title in job["warnings"][0]
    publish(late)
    assert fetch()["result"]["files_unchanged"] == len(prompt)
    assert {each.path for each in site.requests} == {urlsplit(late.url).path}

    newest, *others = client.api("GET", "/corpora/ipcc/files")
    assert {each["name"] for each in (newest, *others)} == {each.url for each in SUMMARIES}
    client.api("DELETE", f"/corpora/ipcc/files/{newest['id']}")
    client.api("DELETE", f"/corpora/ipcc/files/{newest['id']}", status=404)
    assert on_disk() == {each.file_name for each in prompt}
    client.api("DELETE", "/corpora/ipcc")
    assert not on_disk()


def test_a_reader_sees_the_files_but_changes_none(serve, site, library, tmp_path):
    (tmp_path / "lakes.txt").write_text(LAKES)
    library.add("notes", [tmp_path / "lakes.txt"])
    with Client(serve(public=True), add_user("reader")) as reader:
        (file,) = reader.api("GET", "/corpora/notes/files")
        assert (file["name"], file["path"]) == ("lakes.txt", None)
        reader.api("DELETE", f"/corpora/notes/files/{file['id']}", status=403)
        reader.api("POST", "/jobs/reports", {"publisher": "ipcc"}, 403)
        reader.api("POST", "/jobs/series/files", files={"files": ("a.csv", "x")}, status=403)
