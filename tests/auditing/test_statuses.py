"""One answer with references of all kinds, against sites and registries on loopback."""

import gzip
import json

import pytest
from auditing.world import LAKES, html, meta, picture, redirect
from formats.pdf_maker import SCAN, paragraph, pdf
from net.loopback import Answer

TITLE = "Later freezing of boreal lakes over seven decades"
CITED = f"Aalto, M., & Berg, S. (2019). {TITLE}. Boreal Hydrology, 12(3), 45-67."
UNKNOWN = "Rask, P. (2020). Penguin colonies along the Baltic shore. Boreal Hydrology, 13(1), 1-9."
ODD_DOI = "10.5555/0012-9658(2006)87[2832:TIOPMA]2.0.CO;2"


def links(w):
    paper = html(head=meta(title=TITLE, author="Mia Aalto", date="2019/03/01", journal_title="Ice"))
    challenge = html("Enable JavaScript and cookies to continue", "Just a moment...")
    lost = "Sorry, the page you are looking for could not be found."
    w.page("/login", html("Enter your password.", "Sign in"))
    yield from [
        ("valid", w.page("/ice", html())),
        ("valid", f"[a survey]({w.url}/ice#results)"),
        ("valid", w.page("/moved", redirect("/ice"))),
        ("valid", f"{w.url}/"),
        ("valid", w.page("/en/index.html", redirect("/"))),
        ("valid", w.page("/ice_(lake)", html()) + "."),
        ("valid", w.page("/report.pdf", Answer(pdf(paragraph(72, 100, LAKES))))),
        ("valid", w.page("/scan.pdf", Answer(pdf(SCAN)))),
        ("valid", w.page("/ice.csv", Answer(b"a,b", headers={"Content-Type": "text/csv"}))),
        ("valid", w.page("/ppm", html(title="404 ppm: a new record"))),
        ("valid", w.page("/rings", html(title="Warming signal not found in tree rings"))),
        ("valid", w.page("/busy", [Answer(status=503), html()])),
        ("valid", f"Lake Institute (2020). Why the northern lakes freeze later. {w.url}/ice"),
        ("valid", f"Aalto, M. (2019). {TITLE}. Ice, 2(1), 3-4. {w.page('/paper', paper)}"),
        ("paywalled", w.page("/pay", html("Pay here.", status=402))),
        ("paywalled", w.page("/teaser", html("Lakes freeze. Subscribe to continue reading."))),
        ("paywalled", w.page("/members", redirect("/login?next=/members"))),
        (
            "paywalled",
            w.page("/news", html(head='<script>{"isAccessibleForFree": false}</script>')),
        ),
        ("miscited", f"{UNKNOWN} {w.url}/paper"),
        ("miscited", f"{UNKNOWN} {w.url}/ice"),
        ("miscited", f"Aalto, M. (2009). {TITLE}. Ice, 2(1), 3-4. {w.url}/paper"),
        ("retracted", w.page("/old", html(title="RETRACTED ARTICLE: Lake ice survey"))),
        ("dead", w.page("/gone", html("Removed.", status=410))),
        ("dead", w.page("/rotted", archived=True)),
        ("dead", w.page("/soft-rotted", html(lost, "Lake institute"), archived=True)),
        ("not_found", w.page("/never")),
        ("not_found", w.page("/soft", html(LAKES * 20, "Page not found | Lake institute"))),
        ("not_found", w.page("/softer", html(lost, "Lake institute"))),
        ("not_found", w.page("/deep/link", redirect("/"))),
        ("unverifiable", w.page("/403", html("Forbidden", status=403))),
        ("unverifiable", w.page("/429", html("Slow down", status=429))),
        ("unverifiable", w.page("/999", Answer(status=999))),
        ("unverifiable", w.page("/500", Answer(status=500))),
        ("unverifiable", w.page("/challenge", challenge)),
        ("unverifiable", w.page("/cf", html(status=404, headers={"cf-mitigated": "challenge"}))),
        ("unverifiable", w.page("/aws", Answer(b"", 202, {"x-amzn-waf-action": "challenge"}))),
        ("unverifiable", w.page("/loop", redirect("/loop"))),
        ("unverifiable", w.page("/hang-up", lambda request: None)),
        ("unverifiable", w.page("/to-a-file", redirect("file:///notes.txt"))),
        ("unverifiable", "https://no-network.example/report"),
        ("unverifiable", "[my notes](file:///notes.txt)"),
    ]


def works(w):
    doi = w.paper("10.5555/lakes", TITLE)
    notices = [{"type": "correction"}, {"type": "retraction"}]
    withdrawn = "Cooling of alpine tarns by moonlight"
    w.paper("10.5555/tarns", withdrawn, **{"updated-by": notices})
    w.paper("10.5555/v2", "Snow depth on ice", **{"updated-by": [{"type": "new_version"}]})
    w.paper(ODD_DOI, "The impact of pests on maize")
    w.indexed(
        w.paper("10.5555/shut", "Winter oxygen"), "Winter oxygen", open_access={"is_oa": False}
    )
    w.deposit("10.48550/arXiv.2101.00001", "Learning lake ice from satellite pictures")
    w.handle("10.5555/elsewhere", w.url + "/ice")
    w.outage("/api/handles/10.5555/outage")
    yield from [
        ("valid", f"{CITED} https://doi.org/{doi}"),
        ("valid", f"doi:{doi.upper()}"),
        ("valid", CITED),
        ("valid", f"Aalto M, Berg S. {TITLE}. Boreal Hydrol. 2020;12(3):45-67."),
        ("valid", f"Aalto et al. (2019). Shows that the lakes have changed a lot. doi:{doi}"),
        ("valid", f"Aalto, M. et al. Boreal Hydrol. 12, 45 (2019). doi:{doi}"),
        ("valid", "doi:10.5555/v2"),
        ("valid", f"[The paper](https://doi.org/{ODD_DOI})."),
        ("valid", "arXiv:2101.00001v3"),
        ("valid", "doi:10.5555/elsewhere"),
        ("valid", f"{CITED} {w.url}/403"),
        ("valid", w.page(f"/doi/full/{doi}", html("Forbidden", status=403))),
        ("paywalled", "doi:10.5555/shut"),
        ("miscited", f"{UNKNOWN} https://doi.org/{doi}"),
        ("miscited", CITED.replace("2019", "2011")),
        ("miscited", CITED.replace("Boreal Hydrology", "Nature")),
        ("miscited", CITED.replace("Aalto", "Rask")),
        ("miscited", f"{CITED} doi:10.5555/typo"),
        ("miscited", f"{CITED} {w.url}/never"),
        ("retracted", "doi:10.5555/tarns"),
        ("retracted", CITED.replace(TITLE, withdrawn)),
        ("not_found", "doi:10.5555/invented"),
        ("not_found", "arXiv:2199.99999"),
        ("not_found", UNKNOWN),
        ("unverifiable", "doi:10.5555/outage"),
        ("unverifiable", "Lake Institute. (2020). State of the northern lakes. Helsinki."),
        ("unverifiable", "Rask, P. (2020). A history of ice fishing in the north. Polar Press."),
        ("unverifiable", "Rask, P. et al. Nature Clim. Change 4, 45-50 (2014)."),
        ("unverifiable", "A talk at a conference"),
    ]


def test_every_status_is_right(world, audit):
    expected, entries = zip(*links(world), *works(world), strict=True)
    found = audit("References\n\n" + "".join(f"[{n}] {e}\n" for n, e in enumerate(entries, 1)))
    assert len(entries) == 70
    statuses = [each.status for each in found.references]
    assert list(zip(entries, statuses, strict=True)) == list(zip(entries, expected, strict=True))
    assert all(each.correction for each in found.references if each.status == "miscited")
    invented, unknown = expected.count("not_found"), expected.count("unverifiable")
    assert vars(found.invented_rate) == {"low": invented / 70, "high": (invented + unknown) / 70}


def test_images_are_judged_by_their_bytes(world, audit):
    svg = b'<?xml version="1.0"?><svg xmlns="http://www.w3.org/2000/svg"><circle r="1"/></svg>'
    as_png = {"Content-Type": "image/png"}
    world.page("/w/e/ec/Ice.png", Answer(picture()))
    cases = {
        world.page("/a.png", Answer(picture(), headers={"Content-Type": "text/html"})): "valid",
        world.page("/b", Answer(picture("JPEG"))): "valid",
        world.page("/c.svg", Answer(svg)): "valid",
        "data:image/svg+xml," + "".join(f"%{byte:02x}" for byte in svg): "valid",
        world.page("/page.png", html("<svg></svg> Our charts", headers=as_png)): "not_found",
        world.page("/cut.png", Answer(picture()[:300], headers=as_png)): "not_found",
        world.page("/none.png"): "not_found",
        "data:image/png;base64,AAAAA": "not_found",
        "https://upload.wikimedia.org/wikipedia/commons/0/00/Lake_ice.png": "not_found",
        world.page("/old.png", archived=True): "dead",
        world.page("/w/thumb/e/ec/Ice.png/800px-Ice.png", Answer(status=429)): "miscited",
        world.page("/wiki/File:Ice.png", html()): "miscited",
        world.page("/403.png", Answer(status=403)): "unverifiable",
        world.page("/wall.png", html("Verify you are human")): "unverifiable",
        "charts/local.png": "unverifiable",
    }
    found = audit("\n\n".join(f"![A chart]({url})" for url in cases))
    assert dict(zip(cases, (each.status for each in found.images), strict=True)) == cases
    assert not found.references


@pytest.mark.parametrize(
    ("entry", "reason", "correction"),
    [
        (f"{UNKNOWN} doi:10.5555/lakes", "This DOI belongs to another work", TITLE),
        (CITED.replace("2019", "2011"), "its year is 2019, not 2011", "(2019)"),
        (CITED.replace("Boreal Hydrology", "Nature"), "not Nature", "Boreal Hydrology"),
        (f"{CITED} doi:10.5555/typo", "not registered", "doi.org/10.5555/lakes"),
    ],
)
def test_what_is_miscited_comes_with_its_correction(world, reference, entry, reason, correction):
    world.paper("10.5555/lakes", TITLE)
    found = reference(entry)
    assert found.status == "miscited"
    assert reason in found.reason
    assert correction in found.correction


def test_a_shared_title_is_weighed_by_author_and_year(world, reference):
    for doi, author, year in (("10.5555/a", "Berg", 2014), ("10.5555/b", "Lind", 2022)):
        world.paper(doi, "Summary for Policymakers", author, year, type="book-chapter")
    assert reference("Lind, A. (2022). Summary for Policymakers. In Ice.").doi == "10.5555/b"
    assert reference("Rask, P. (2018). Summary for Policymakers. In Ice.").status == "unverifiable"


@pytest.mark.parametrize(
    "author", ["Müller-Ødegård", "Muller Odegard", "Mueller–Odegaard", "Müller‐Ødegård"]
)
def test_an_author_may_be_spelled_another_way(world, reference, author):
    world.paper("10.5555/lakes", TITLE, "Müller-Ødegård")
    assert reference(CITED.replace("Aalto", author)).status == "valid"


def test_an_outage_accuses_nobody(world, reference):
    world.handle("10.5555/lakes", world.url)
    world.outage("/works", "/works/10.5555/lakes")
    assert reference(UNKNOWN).status == "unverifiable"
    # OpenAlex can confirm a work, but its title alone faults none.
    world.indexed("10.5555/lakes", TITLE)
    assert reference(f"{UNKNOWN} doi:10.5555/lakes").status == "unverifiable"
    assert reference(f"{CITED} doi:10.5555/lakes").status == "valid"


def test_a_registry_that_is_down_is_left_alone(world, audit):
    world.outage("/works")
    birds = ("Auk", "Gull", "Tern", "Swan", "Loon", "Duck")
    entries = (UNKNOWN.replace("Penguin", name) for name in birds)
    assert audit("\n\n".join(entries)).counts.references["unverifiable"] == 6
    assert len(world.asked()) <= 8


def test_crossrefs_own_rate_is_kept(world, audit, waits):
    for doi in ("10.5555/a", "10.5555/b"):
        world.paper(doi, TITLE)
        limit = {"x-rate-limit-limit": "1", "x-rate-limit-interval": "3s"}
        world.site.routes[f"/works/{doi}"].headers = limit
    world.paper("10.5555/c", TITLE)
    audit("References\n\n1. doi:10.5555/a\n2. doi:10.5555/b\n3. doi:10.5555/c")
    assert max(waits) > 2


def test_offline_asks_nobody_and_no_registries_only_the_sites(world, audit):
    text = f"References\n\n1. {world.page('/never')}\n2. doi:10.5555/invented\n3. {UNKNOWN}"
    offline = audit(f"![x]({world.url}/x.png)\n\n{text}", offline=True)
    assert {each.status for each in (*offline.references, *offline.images)} == {"unverifiable"}
    assert not world.asked()
    statuses = [each.status for each in audit(text, registries=False).references]
    assert statuses == ["not_found", "unverifiable", "unverifiable"]
    assert world.asked() == ["/never"]


def test_a_private_address_is_refused_even_if_it_is_cached(world, reference):
    url = world.page("/ice", html())
    assert reference(url).status == "valid"
    refused = reference(url, allow_private=False)
    assert (refused.status, world.asked()) == ("unverifiable", ["/ice"])
    assert "--allow-private" in refused.reason


def test_what_was_found_is_cached_and_a_failure_is_not(world, reference):
    url = world.page("/ice", [Answer(status=403), html()])
    assert [reference(url).status for _ in range(3)] == ["unverifiable", "valid", "valid"]
    assert world.asked() == ["/ice", "/ice"]


def test_a_reply_that_unpacks_without_end_is_unverifiable(world, reference):
    bomb = Answer(gzip.compress(bytes(60_000_000), 1), headers={"Content-Encoding": "gzip"})
    found = reference(world.page("/bomb", bomb))
    assert found.status == "unverifiable"
    assert "larger than" in found.reason


def test_recorded_replies_are_understood(world, reference, shared_data):
    def serve(path, name):
        body = (shared_data / "references" / "recorded" / name).read_bytes()
        world.site.routes[path] = Answer(body, 404 if "404" in name else 200)
        return json.loads(body)

    paper = serve("/works/10.1371/journal.pone.0033693", "crossref_work.json")["message"]
    serve("/works/10.1016/s0140-6736%2897%2911096-0", "crossref_work_retracted.json")
    serve("/works/10.1371/journal.ppat.1008184", "crossref_work_new_version.json")
    serve("/dois/10.48550/arxiv.1902.02534", "datacite_arxiv.json")
    serve("/dois/10.1594/pangaea.836178", "datacite_pangaea.json")
    serve("/api/handles/10.34740/kaggle/dsv/2736749", "handle_found_doi_org.json")
    serve("/api/handles/10.14454/61y1-e521", "handle_404_datacite_host.json")
    world.paper("10.1021/acs.jctc.5b00178", TITLE)
    serve("/works/doi:10.1021/acs.jctc.5b00178", "openalex_work_open_access.json")
    cited = (
        f"{paper['author'][0]['family']}, S. (2012). {paper['title'][0]}. PLoS One, 7(3), e33693."
    )
    expected = {
        f"{cited} doi:{paper['DOI']}": "valid",
        f"{UNKNOWN} doi:{paper['DOI']}": "miscited",
        "doi:10.1016/S0140-6736(97)11096-0": "retracted",
        "doi:10.1371/journal.ppat.1008184": "valid",
        "arXiv:1902.02534": "valid",
        "doi:10.1594/PANGAEA.836178": "valid",
        "doi:10.34740/kaggle/dsv/2736749": "valid",
        "doi:10.14454/61Y1-E521": "not_found",
        "doi:10.1021/acs.jctc.5b00178": "valid",
    }
    assert {entry: reference(entry).status for entry in expected} == expected
    assert reference("arXiv:1902.02534").read == "abstract"


@pytest.mark.parametrize("name", ["near_title", "select", "empty", "bibliographic"])
def test_a_recorded_searchs_top_hit_is_not_taken_for_the_work(world, reference, shared_data, name):
    body = (shared_data / "references" / "recorded" / f"crossref_search_{name}.json").read_bytes()
    world.site.routes["/works"] = [Answer(body), Answer(b'{"results": []}')]
    entry = UNKNOWN.replace("Penguin colonies", "Effect of native oxide layers on copper roofs")
    assert reference(entry).status == "not_found"
