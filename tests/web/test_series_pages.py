from urllib.parse import urlsplit

import pytest
from lxml import html
from net.loopback import Answer
from serving import Client, add_user

from climcheck.series.catalogue import datasets


@pytest.fixture
def lake(desk, tmp_path):
    path = tmp_path / "lake.csv"
    path.write_text("year,level\n2000,1\n2001,3\n2002,2\n")
    desk.series.add_table(path, name="Lake <b>level", unit="m", source="The survey")
    return "lake-b-level"


def test_the_button_fetches_and_the_series_gets_a_page(client, site, shared_data):
    assert 'href="/series"' in client.get("/library").text
    assert "None yet" in client.get("/series").text

    def fetched():
        path = client.post("/series", data={"name": "methane"}).headers["location"]
        client.ended({"id": path.rpartition("/")[2]})
        return client.get(path).text

    assert "Nothing was fetched" in fetched()
    (file,) = (shared_data / "series").glob("*ch4_annmean_gl*")
    site.routes[urlsplit(datasets()["noaa-methane"].files[0]).path] = Answer(file.read_bytes())
    assert "1 file: 1 added." in fetched()
    assert 'href="/series/noaa-methane"' in client.get("/series").text
    page = html.fromstring(client.get("/series/noaa-methane").text)
    points = client.api("GET", "/series/methane")["measurement"]["points"]
    assert page.xpath("//svg[@role='img']") and len(page.xpath("//tbody/tr")) == len(points)


def test_a_series_is_downloaded_and_removed(client, lake):
    page = html.fromstring(client.get(f"/series/{lake}").text)
    assert page.findtext(".//h1") == "Lake <b>level"
    links = {each.text: client.get(each.get("href")) for each in page.find_class("toolbar")[0][1:]}
    assert all(reply.is_success for reply in links.values())
    assert links["CSV"].text.splitlines()[1:] == ["2000,1", "2001,3", "2002,2"]
    assert links["PNG"].headers["content-type"] == "image/png"
    assert "no values for" in client.get(f"/series/{lake}?place=Peru").text
    client.post(f"/series/{lake}/remove")
    assert client.get(f"/series/{lake}").status_code == 404


def test_only_an_admin_changes_the_series(serve, site, lake):
    with Client(serve(public=True), add_user("reader")) as reader:
        assert reader.api("GET", f"/series/{lake}")["kind"] == "measurement"
        reader.api("POST", "/jobs/series", {}, 403)
        reader.api("DELETE", f"/series/{lake}", status=403)


def test_the_form_takes_a_date_and_keeps_the_claim_when_it_is_bad(
    client, slow_advocate, monkeypatch
):
    monkeypatch.setattr("climcheck.debate.checker.Checker.__init__", lambda *_, **__: None)
    monkeypatch.setattr("climcheck.web.routes.check.recorder", lambda *_: lambda check: check)
    slow_advocate.set()

    def shown(as_of):
        path = client.post("/", data={"claim": "It warms.", "as_of": as_of}).headers["location"]
        client.ended({"id": path.rpartition("/")[2]})
        return client.get(path).text

    assert "Judged as of 2019-06-01" in shown("2019-06-01")
    assert "Judged as of" not in shown("")
    refused = client.post("/", data={"claim": "It warms.", "as_of": "2999-01-01"})
    assert refused.status_code == 422
    assert all(each in refused.text for each in ("in the future", "It warms.", '"2999-01-01"'))
