import json
from datetime import date

import pytest

from climcheck.desk.desk import Desk
from climcheck.errors import InputError
from climcheck.history.claimreview import read_fact_checks
from climcheck.records import Check, FactCheck
from climcheck.settings import load_settings

CLAIM = "Arctic sea ice has shrunk by 40% since 1979."
REVIEW = {
    "@context": "https://schema.org",
    "@type": "ClaimReview",
    "claimReviewed": CLAIM,
    "url": "https://example.org/ice",
    "datePublished": "2021-05-06T10:00:00+02:00",
    "author": {"@type": "Organization", "name": "Ice & Fire"},
    "reviewRating": {"@type": "Rating", "ratingValue": 5, "alternateName": "True"},
    "itemReviewed": {"@type": "Claim", "author": {"name": "A speaker"}},
}
FOUND = FactCheck(
    claim=CLAIM, rating="True", publisher="Ice & Fire", published="2021-05-06", url=REVIEW["url"]
)


@pytest.fixture
def read(tmp_path):
    def read(content):
        path = tmp_path / "reviews.json"
        path.write_text(content if isinstance(content, str) else json.dumps(content), "utf-8")
        return read_fact_checks(path)

    return read


@pytest.fixture
def history():
    return Desk(load_settings()).history


def pointers(history, claim):
    check = history.save(Check(claim=claim, verdict="not_enough_information"))
    assert (check.verdict, history.get(check.key)) == ("not_enough_information", check)
    return check.earlier


@pytest.mark.parametrize(
    "content",
    [
        REVIEW,
        [REVIEW | {"@type": ["ClaimReview"], "author": [{"name": "Ice &amp; Fire"}]}],
        {"@type": "DataFeed", "dataFeedElement": [{"item": [REVIEW]}, {"item": None}]},
        {"@graph": [REVIEW | {"author": {"@id": "#us"}}, {"@id": "#us", "name": "Ice & Fire"}]},
        [REVIEW, {"@type": "ClaimReview", "claimReviewed": " "}],
        f"\ufeff{json.dumps(REVIEW)}\r\n\r\n{{}}\r\n",
        f'<!doctype html><script type="application/ld+json">{json.dumps(REVIEW)}</script>',
    ],
    ids=["one", "list", "feed", "graph", "no claim", "lines", "page"],
)
def test_the_shapes_in_which_reviews_are_published(read, content):
    assert read(content) == [FOUND]


def test_what_is_missing_or_ambiguous_is_not_made_up(read):
    sparse = {"author": [], "reviewRating": {"ratingValue": 2}}
    (found,) = read(REVIEW | sparse | {"datePublished": "01/02/2021"})
    assert (found.publisher, found.published) == ("example.org", None)
    assert found.rating == "2 on a scale from 1 to 5"


@pytest.mark.parametrize(
    ("content", "cause"),
    [("{", "not valid JSON"), ("[" * 100_000, "nested"), ("", "no Claim"), ("<p>", "no Claim")],
    ids=["cut short", "deep", "empty", "page"],
)
def test_files_without_reviews_are_refused(read, content, cause):
    with pytest.raises(InputError, match=cause):
        read(content)


def test_importing_again_corrects_and_does_not_double(history):
    newer = FOUND.model_copy(update={"url": "https://example.org/2", "published": date(2024, 1, 1)})
    corrected = FOUND.model_copy(update={"rating": "Mostly true"})
    assert history.add_fact_checks([FOUND]) == 1
    assert history.add_fact_checks([corrected, newer]) == 1
    assert pointers(history, CLAIM) == (newer, corrected)
    assert history.delete_fact_checks() == 2
    assert pointers(history, CLAIM) == ()


@pytest.mark.parametrize(
    "claim",
    [
        "“arctic sea-ice has shrunk by 40 % since 1979”",
        "Since 1979, sea ice in the Arctic has declined by 40 percent.",
    ],
)
def test_the_same_claim_points_to_its_fact_check(history, claim):
    history.add_fact_checks([FOUND])
    assert pointers(history, claim) == (FOUND,)


@pytest.mark.parametrize(
    "twin",
    [
        "Arctic sea ice has not shrunk by 40% since 1979.",
        "It is a lie that Arctic sea ice has shrunk by 40% since 1979.",
        "Arctic sea ice has grown by 40% since 1979.",
        "Antarctic sea ice has shrunk by 40% since 1979.",
        "Arctic sea ice has shrunk by 4.0% since 1979.",
        "Arctic sea ice has shrunk by 40% since 1879.",
        "Arctic snow cover has shrunk by 40% since 1979.",
        "Arctic sea ice has shrunk by 40% since 1979, because of the sun.",
    ],
)
def test_a_near_twin_does_not(history, twin):
    history.add_fact_checks([FOUND])
    assert pointers(history, twin) == ()
