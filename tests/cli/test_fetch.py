import subprocess
import sys
import time
from threading import Event
from urllib.parse import urlsplit

import pytest
from formats.pdf_maker import paragraph, pdf
from library.fetching.made_up import Index, stored, work
from net.loopback import Answer, file_of, site, waits  # noqa: F401

from climcheck.cli import main
from climcheck.library.fetching.catalogue import publisher_of
from climcheck.library.store import Store
from climcheck.progress import log

pytestmark = pytest.mark.usefixtures("waits")
SUMMARIES = [report for report in publisher_of("ipcc").reports if not report.only_with_all]


def path_of(report):
    return urlsplit(report.url).path


def pdf_of(report):
    words = f"The lakes of the {report.key} region freeze later in the year than they used to. "
    return pdf(paragraph(72, 100, words * 3))


@pytest.fixture
def server(request):
    served = request.getfixturevalue("site")
    for name in ("ipcc", "wmo", "nipcc"):
        for report in publisher_of(name).reports:
            served.routes[path_of(report)] = file_of(pdf_of(report))
    served.routes["/works"] = Index(map(work, range(250)))
    return served


@pytest.fixture
def corpus(server, monkeypatch, capsys):
    monkeypatch.setattr(log, "handlers", [])

    def run(*words):
        later = ["--no-embed"] if words[0] in ("fetch", "add") else []
        monkeypatch.setattr(sys, "argv", ["climcheck", "corpus", *map(str, words), *later])
        server.requests.clear()
        with pytest.raises(SystemExit) as stop:
            main()
        return stop.value.code, *capsys.readouterr()

    return run


def test_the_summaries_come_first_and_nothing_comes_twice(corpus, server, home):
    status, out, err = corpus("fetch", "ipcc")
    assert status == 0
    assert "fetched 4 reports" in out
    assert err.index("non-commercial") < err.index(" MB") < err.index("1 of 4")
    cited = {(each.title, each.year, each.url) for each in stored(Store(home), "ipcc")}
    assert cited == {(report.title, report.year, report.url) for report in SUMMARIES}
    assert corpus("fetch", "IPCC")[0] == 0
    assert not server.requests
    assert "fetched 59 reports (4 already held)" in corpus("fetch", "ipcc", "--all")[1]


@pytest.mark.parametrize(
    ("name", "standing"),
    [
        ("ipcc", "assessment"),
        ("wmo", "assessment"),
        ("nipcc", "contrarian"),
        ("abstracts", "literature"),
        ("scientists", "literature"),
    ],
)
def test_each_corpus_has_its_standing(corpus, home, name, standing):
    assert corpus("fetch", name)[0] == 0
    assert {each.name: each.standing for each in Store(home).corpora().values()} == {name: standing}


def test_bad_addresses_are_named_passed_over_and_asked_again(corpus, server):
    good = dict(server.routes)
    bad = [Answer(status=404), Answer(b"<!DOCTYPE html><p>Wait"), Answer(b"%PDF-1.4 and no more")]
    server.routes |= dict(zip(map(path_of, SUMMARIES), bad, strict=False))
    status, out, err = corpus("fetch", "ipcc")
    assert status == 1
    assert "fetched 1 report " in out
    assert all(cause in err for cause in ("404 Not Found", "web page (HTML)", "damaged"))
    server.routes = good
    assert "fetched 3 reports (1 already held)" in corpus("fetch", "ipcc")[1]


def test_a_host_out_of_reach_is_not_asked_for_every_report(corpus, server, home):
    server.routes = dict.fromkeys(server.routes)
    status, _, err = corpus("fetch", "ipcc", "--all")
    assert (status, err.count("was not tried")) == (1, 60)
    assert not Store(home).corpora()


def test_a_report_added_by_hand_is_not_doubled(corpus, home, tmp_path):
    (tmp_path / "mine.pdf").write_bytes(pdf_of(SUMMARIES[0]))
    corpus("add", "ipcc", tmp_path / "mine.pdf")
    corpus("fetch", "ipcc")
    assert {each.title for each in stored(Store(home), "ipcc")} == {r.title for r in SUMMARIES}


def test_a_killed_download_resumes(corpus, server, home):
    first, release = SUMMARIES[0], Event()
    server.routes[path_of(first)] = file_of(pdf_of(first), piece=500, stall=release)
    part = home / "fetched" / "ipcc" / f"{first.key}.pdf.part"
    command = [sys.executable, "-m", "climcheck", "corpus", "fetch", "ipcc", "--no-embed"]
    # Its input stays open and silent, so a question would never be answered.
    with subprocess.Popen(command, stdin=subprocess.PIPE) as process:
        for _ in range(1200):
            if process.poll() is not None or (part.exists() and part.stat().st_size):
                break
            time.sleep(0.1)
        process.kill()
    release.set()
    server.routes[path_of(first)] = file_of(pdf_of(first))
    assert "fetched 4 reports" in corpus("fetch", "ipcc")[1]
    assert "bytes=500-" in [request.headers["Range"] for request in server.requests]


def test_a_terminal_is_asked_first(corpus, server, monkeypatch):
    for stream in (sys.stdin, sys.stderr):
        monkeypatch.setattr(stream, "isatty", lambda: True)
    monkeypatch.setattr("typer.confirm", lambda *_, **__: sys.exit("declined"))
    assert corpus("fetch", "wmo")[0] == "declined"
    assert {request.method for request in server.requests} == {"HEAD"}
    assert corpus("fetch", "wmo", "--yes")[0] == 0


def test_the_limit_counts_earlier_runs(corpus):
    _, out, err = corpus("fetch", "abstracts", "--limit", 120)
    assert "up to 120 of 250 abstracts" in err
    assert "added 120 " in out
    assert "added 0 " in corpus("fetch", "abstracts", "--limit", 120)[1]
    assert "added 130 " in corpus("fetch", "abstracts", "--all")[1]


def test_a_spent_budget_is_explained(corpus, server):
    server.routes["/works"].credits = 2
    status, out, err = corpus("fetch", "abstracts")
    assert status == 1
    assert "added 100 " in out
    assert "daily budget is spent" in err
    assert "same command goes on" in err


def test_removing_a_corpus_forgets_its_harvest(corpus, home):
    corpus("fetch", "abstracts")
    corpus("remove", "abstracts")
    assert not (home / "fetched" / "abstracts").exists()
    assert "added 250 " in corpus("fetch", "abstracts")[1]


def test_authors_topics_and_years_reach_the_query(corpus, server, tmp_path):
    (tmp_path / "ids").write_text("0000-0002-1825-0097\nA5000000001\n")
    options = ["--authors", tmp_path / "ids", "--topic", "T10001", "--years", "2015-2022"]
    assert corpus("fetch", "scientists", *options)[0] == 0
    assert {tuple(request.query["filter"].split(",")[:3]) for request in server.requests} == {
        ("topics.id:T10001", "publication_year:2015-2022", f"authorships.author.{author}")
        for author in ("orcid:0000-0002-1825-0097", "id:A5000000001")
    }


@pytest.mark.parametrize(
    "words",
    ["noaa", "abstracts --years soon", "abstracts --all --limit 5", "scientists --authors absent"],
)
def test_mistakes_ask_nobody(corpus, server, words):
    assert corpus("fetch", *words.split())[0] == 2
    assert not server.requests


def test_a_real_summary(corpus, server, home, shared_data):
    report = next(each for each in SUMMARIES if each.key == "ar6-wg1-spm")
    body = (shared_data / "files" / "ar6_wg1_spm.pdf").read_bytes()
    server.routes[path_of(report)] = file_of(body, piece=1_000_000)
    assert corpus("fetch", "ipcc")[0] == 0
    found = next(each for each in stored(Store(home), "ipcc") if each.section == "A.1.1")
    assert (found.title, found.year, found.url) == (report.title, 2021, report.url)
    assert found.page
