import json
import tracemalloc

import pytest
from net.loopback import Answer, file_of
from typer.testing import CliRunner

from climcheck.cli import app
from climcheck.errors import ClimcheckError
from climcheck.history.feed import climate_entries
from climcheck.progress import no_progress
from climcheck.records import Check
from climcheck.settings import load_settings

SEAS = "Sea levels have stopped rising."
PHOTO = "This photo was taken last week."


def review(claim, page, rating="False"):
    rated = {"reviewRating": {"alternateName": rating, "ratingValue": 1.5}}
    return {"claimReviewed": claim, "url": f"https://example.org/{page}", "author": None} | rated


def feed(*reviews):
    elements = [None, {"item": None}, {"item": [None, {"@type": "ClaimReview"}]}]
    return json.dumps({"dataFeedElement": elements + [{"item": [r]} for r in reviews]}).encode()


@pytest.fixture
def serve(site, monkeypatch):
    monkeypatch.setenv("CLIMCHECK_CLAIMREVIEW_URL", f"{site.url}/data.json")
    return lambda answer: site.routes.update({"/data.json": answer})


@pytest.fixture
def entries(serve, tmp_path):
    def entries(answer):
        serve(answer)
        return list(climate_entries(load_settings(cache=tmp_path / "cache"), no_progress))

    yield entries
    assert not any((tmp_path / "cache").iterdir())


def test_fetching_again_corrects_and_adds_only_what_is_new(serve, desk):
    def fetch(*reviews):
        serve(file_of(feed(*reviews)))
        return CliRunner().invoke(app, ["history", "fetch"], catch_exceptions=False).stdout

    assert "1 fact-check on climate, 1 new" in fetch(review(SEAS, 1), review("Taxes rose.", 2))
    again = fetch(review(SEAS, 1, "Misleading"), review(PHOTO, "global-warming-photo"))
    assert "2 fact-checks on climate, 1 new" in again
    (found,) = desk.history.fact_checks.with_earlier(Check(claim=SEAS, verdict=None)).earlier
    assert (found.rating, found.publisher) == ("Misleading", "example.org")


def test_the_feed_is_never_held_whole(entries):
    body = feed(*[review("Taxes rose.", 1) | {"reviewBody": "x" * 50_000}] * 400, review(SEAS, 2))
    served = memoryview(body)
    tracemalloc.start()
    try:
        found = entries(Answer(served))
        _, peak = tracemalloc.get_traced_memory()
    finally:
        tracemalloc.stop()
    assert [each.claim for each in found] == [SEAS]
    assert peak < len(body) / 3


def test_half_an_emoji_does_not_end_the_feed(entries):
    claim = f"{SEAS} {'🌊' * 1900}"
    whole = [review(claim, page) for page in range(8)]  # Pairs lie across the pieces' ends.
    found = entries(Answer(feed(review("Taxes \ude00 rose.", 9), *whole)))
    assert [each.claim for each in found] == [claim] * 8


@pytest.mark.parametrize(
    ("answer", "cause"),
    [
        (Answer(status=404), "answered 404"),
        (Answer(b"<html>Sign in</html>"), "not a ClaimReview feed"),
        (Answer(b"{}"), "not a ClaimReview feed"),
        (Answer(feed(review(SEAS, 1))[:-20]), "damaged"),
    ],
)
def test_a_failure_names_its_cause(entries, answer, cause):
    with pytest.raises(ClimcheckError, match=cause):
        entries(answer)
