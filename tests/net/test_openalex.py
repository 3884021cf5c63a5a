"""The 429 replies are synthetic: there is no recording of one."""

import pytest
from net.loopback import Answer, as_json

from climcheck.errors import ClimcheckError, InputError
from climcheck.net.openalex import BadRequestError, BudgetSpentError, OpenAlex
from climcheck.settings import load_settings


@pytest.fixture
def ask(http, site, monkeypatch):
    monkeypatch.setenv("CLIMCHECK_OPENALEX_KEY", " s3cret\n")

    def run(answer):
        site.routes["/works"] = answer
        return OpenAlex(http, load_settings()).works("language:en", "id")

    return run


@pytest.fixture
def recorded(shared_data):
    return lambda name: (shared_data / "references" / "recorded" / f"openalex_{name}").read_bytes()


def test_recorded_pages(ask, recorded):
    first = ask(Answer(recorded("list_cursor_first.json")))
    assert (first.meta.count, len(first.results)) == (422, 20)
    assert first.next_cursor
    assert sum(bool(work.abstract) for work in first.results) == 17
    last = ask(Answer(recorded("list_cursor_last.json")))
    assert (last.next_cursor, len(last.results)) == (None, 5)
    assert not any("<i>" in work.title for work in last.results)


def test_recorded_refusals(ask, recorded):
    with pytest.raises(InputError, match="CLIMCHECK_OPENALEX_KEY"):
        ask(Answer(recorded("401.json"), 401))
    with pytest.raises(BadRequestError, match="DOESNTEXIST") as refusal:
        ask(Answer(recorded("400_bad_filter.json"), 400))
    assert len(str(refusal.value)) < 200
    with pytest.raises(ClimcheckError, match=r"answered 404\.$"):
        ask(Answer(recorded("404.html"), 404))


def test_odd_works_are_read_as_plain_text(ask):
    words = {"CO<sub>2</sub>": [0, 4], "p<0.05": [1], "&amp;": [2], "T>2\ud835": [3]}
    work = {"id": "W1", "title": "A\ud835", "authorships": None, "abstract_inverted_index": words}
    (read,) = ask(as_json({"meta": {"count": 1}, "results": [work]})).results
    assert (read.title, read.abstract) == ("A\ufffd", "CO2 p<0.05 & T>2\ufffd CO2")


def test_the_three_meanings_of_429(ask, site):
    empty = as_json({"meta": {"count": 0}, "results": []})
    assert ask([as_json({}, 429, {"Retry-After": "1"}), empty]).results == ()
    with pytest.raises(BudgetSpentError, match="within 3 h"):
        ask(as_json({}, 429, {"Retry-After": "9000"}))
    with pytest.raises(ClimcheckError, match="429: Plan upgrade required"):
        ask(as_json({"error": "Plan upgrade required"}, 429, {"Retry-After": "9000"}))
    assert len(site.requests) == 4


def test_the_key_is_in_no_address_or_message(ask, site):
    with pytest.raises(ClimcheckError, match=r"Blocked \[key\]"):
        ask(as_json({"error": "Blocked s3cret"}, 403))
    assert site.requests[0].headers["Authorization"] == "Bearer s3cret"
    assert "s3cret" not in site.requests[0].target


def test_a_page_that_is_not_json(ask):
    with pytest.raises(ClimcheckError, match="not OpenAlex's JSON"):
        ask(Answer(b"<html>Log in to the hotel's network</html>"))


@pytest.mark.parametrize(("name", "value"), [("IPCC_URL", "mirror"), ("OPENALEX_KEY", "s3\ncret")])
def test_bad_settings_are_named_and_not_shown(monkeypatch, name, value):
    monkeypatch.setenv(f"CLIMCHECK_{name}", value)
    with pytest.raises(InputError, match=f"in CLIMCHECK_{name} is not valid.*$") as error:
        load_settings()
    assert value not in str(error.value)
