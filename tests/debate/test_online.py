"""A recorded OpenAlex page on loopback, with made-up works added. Its 429s are made up too."""

import json

import pytest
from net.loopback import Answer, as_json, site, waits  # noqa: F401
from samples import SEAS
from serving import Client, serve  # noqa: F401
from typer.testing import CliRunner

import climcheck
from climcheck.cli import app
from climcheck.debate.checker import Checker
from climcheck.debate.online import ONLINE, AbstractSearch
from climcheck.debate.resuming import is_final
from climcheck.desk.check import open_checker
from climcheck.errors import ClimcheckError

pytestmark = pytest.mark.usefixtures("waits")

CLAIM = "Ocean warming reduces the growth of kelp."
FOUND = "Ocean warming reduced the growth of kelp at all of the sites."
RISEN = "Global sea level has risen since 1900."


def work(number, text, **fields):
    index = {}
    for place, word in enumerate(text.split()):
        index.setdefault(word, []).append(place)
    return {
        "id": f"https://openalex.org/W{number}",
        "doi": f"https://doi.org/10.5555/{number}",
        "title": f"Study {number}",
        "publication_year": 2025,
        "abstract_inverted_index": index,
    } | fields


@pytest.fixture
def lists(site, shared_data):  # noqa: F811
    recorded = shared_data / "references" / "recorded" / "openalex_list_cursor_first.json"
    page = json.loads(recorded.read_text("utf-8"))

    def lists(*works, **headers):
        results = [*works, *page["results"]]
        site.routes["/works"] = as_json(page | {"results": results}, headers=headers)
        return site

    return lists


@pytest.fixture
def search(desk_online):
    return AbstractSearch(desk_online.settings, desk_online.encoders)


@pytest.fixture
def desk_online(site, request):  # noqa: F811
    """Opened once the settings point to loopback."""
    return request.getfixturevalue("desk")


@pytest.fixture
def check(desk_online, add_corpus):
    add_corpus("reports", SEAS)
    return lambda claim, **options: climcheck.check(claim, corpora=["reports"], **options)


def test_one_study_decides_and_is_called_one_study(lists, check):
    server = lists(work(1, f"We surveyed forty reefs. {FOUND}"))
    assert check(CLAIM).verdict == "not_enough_information"
    assert not server.requests
    result = check(CLAIM, online=True)
    assert result.verdict.at_level(4) == "credible"
    (evidence,) = result.evidence
    assert (evidence.text, evidence.url) == (FOUND, "https://doi.org/10.5555/1")
    assert "[1] comes from the abstract of one study" in result.summary
    assert result.resolution != "consensus"
    assert len(server.requests) == 1


def test_a_study_does_not_overrule_an_assessment(lists, check):
    lists(work(1, "Global sea level has fallen since 1900."))
    result = check(RISEN, online=True)
    assert result.rounds[0].assessments[-1].verdict.at_level(4) == "not_credible"
    assert result.verdict == check(RISEN).verdict == "accurate"


def test_a_failure_gives_the_offline_verdict_with_a_notice(lists, check, caplog):
    lists().routes["/works"] = Answer(status=503)
    offline, result = check(RISEN), check(RISEN, online=True)
    assert (result.verdict, result.evidence) == (offline.verdict, offline.evidence)
    assert result.summary.startswith(f"{offline.summary} (The online search failed")
    assert "answered 503" in caplog.text
    assert not is_final(result)


def test_what_is_no_claim_is_not_sent(lists, check):
    server = lists()
    check("Is my kelp farm doomed?", online=True)
    assert not server.requests


def test_online_verdicts_are_saved_apart_and_the_user_is_told(desk_online, caplog):
    caplog.set_level("INFO", "climcheck")
    offline = open_checker(desk_online).fingerprint
    assert "OpenAlex" not in caplog.text
    assert open_checker(desk_online, online=True).fingerprint != offline
    assert "sent to OpenAlex, at 127.0.0.1" in caplog.text


def test_retracted_works_copies_and_aims_are_left_out(lists, search):
    lists(
        work(1, FOUND, is_retracted=True),
        work(2, FOUND, title="RETRACTED: Kelp"),
        work(3, FOUND, doi="https://doi.org/10.5555/1"),
        work(4, f"We tested whether ocean warming reduces the growth of kelp. {FOUND}"),
        work(5, FOUND, title="STUDY 4"),
    )
    (hit,) = search.sentences(CLAIM, search.abstracts(CLAIM))
    assert (hit.corpus, hit.passage.source_id, hit.plain) == (ONLINE, "W4", FOUND)


def test_only_plain_words_are_sent_and_only_once(lists, search):
    server = lists()
    for _ in range(2):
        search.abstracts("Kelp isn't growing* 40% \"faster\"? NOT Maine's", "The reefs OR die.")
    (request,) = server.requests
    assert request.query["search"] == "(kelp AND growing AND maine) OR (reefs AND die)"
    assert "is_retracted:false" in request.query["filter"]


@pytest.mark.parametrize("is_refused", [False, True])
def test_no_search_is_sent_once_the_budget_is_spent(lists, search, is_refused):
    server = lists(**{"X-RateLimit-Remaining": "9"})
    if is_refused:
        server.routes["/works"] = as_json({"error": "Spent"}, 429, {"Retry-After": "7200"})
        with pytest.raises(ClimcheckError, match="within 2 h"):
            search.abstracts("Reefs")
    else:
        assert search.abstracts("Reefs")
    with pytest.raises(ClimcheckError, match="budget is spent"):
        search.abstracts("Kelp")
    assert len(server.requests) == 1


def test_each_door_passes_the_choice_on(site, serve, monkeypatch):  # noqa: F811
    def check(self, claim, listener=None, as_of=None):
        return climcheck.Check(claim=claim, verdict="accurate", summary=self.fingerprint)

    monkeypatch.setattr(Checker, "check", check)
    offline, online = (climcheck.check(CLAIM, online=each).summary for each in (None, True))
    assert offline != online
    printed = CliRunner().invoke(app, ["check", CLAIM, "--online", "--json"]).stdout
    assert json.loads(printed)["summary"] == online
    with Client(serve()) as client:
        for chosen, expected in [({}, offline), ({"online": True}, online)]:
            reply = client.post("/api/v1/check", json={"claim": CLAIM} | chosen)
            assert reply.json()["summary"] == expected
        assert 'name="online"' in client.get("/").text
