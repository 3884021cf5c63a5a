import json
from datetime import date

import pytest

from climcheck.errors import InputError
from climcheck.history.claimreview import read_fact_checks
from climcheck.records import Check, FactCheck
from climcheck.reports.publishing import check_page, markdown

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
FROM_GOOGLE = {
    "publisher": {"name": "Ice & Fire", "site": "example.org"},
    "url": REVIEW["url"],
    "reviewDate": "2021-05-06T00:00:00Z",
    "textualRating": "True",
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
        REVIEW | {"claimReviewed": {"@type": "Claim", "text": CLAIM}},
        REVIEW | {"datePublished": "May 6, 2021"},
        REVIEW | {"datePublished": "Thu, 06 May 2021 10:00:00 EST"},
        {"claims": [{"text": CLAIM, "claimDate": "2019-01-01", "claimReview": [FROM_GOOGLE]}]},
    ],
    ids=[
        "one",
        "list",
        "feed",
        "graph",
        "no claim",
        "lines",
        "page",
        "object",
        "month",
        "mail",
        "api",
    ],
)
def test_the_shapes_in_which_reviews_are_published(read, content):
    assert read(content) == [FOUND]


@pytest.mark.parametrize("day", ["01/02/2021", "May 2021", "6 May", "6 May 21", "soon"])
def test_what_is_missing_or_ambiguous_is_not_made_up(read, day):
    sparse = {"author": [], "reviewRating": {"ratingValue": 2}}
    (found,) = read(REVIEW | sparse | {"datePublished": day})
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


@pytest.mark.parametrize(
    ("content", "line"),
    [
        ("{good}\n\n{good}\n{bad}", 4),
        ("{bad}\n{good}\n{good}", 1),
        ("\n<html>\n{open}{good}</script>\n{open}\n{bad}</script>{open}{good}</script>", 5),
    ],
)
def test_one_bad_line_or_block_costs_only_itself(read, caplog, content, line):
    good, script = json.dumps(REVIEW), '<script type="application/ld+json">'
    assert read(content.format(good=good, bad=good[:50], open=script)) == [FOUND, FOUND]
    assert f"line {line})" in caplog.text


def test_importing_again_corrects_and_does_not_double(history):
    newer = FOUND.model_copy(update={"url": "https://example.org/2", "published": date(2024, 1, 1)})
    corrected = FOUND.model_copy(update={"rating": "Mostly true"})
    assert history.fact_checks.add([FOUND]) == 1
    assert history.fact_checks.add([corrected, newer]) == 1
    assert pointers(history, CLAIM) == (newer, corrected)
    assert history.fact_checks.delete() == 2
    assert pointers(history, CLAIM) == ()


@pytest.mark.parametrize(
    "claim",
    [
        "“arctic sea-ice has shrunk by 40 % since 1979”",
        "Since 1979, sea ice in the Arctic has declined by 40 percent.",
    ],
)
def test_the_same_claim_points_to_its_fact_check(history, claim):
    history.fact_checks.add([FOUND])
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
    history.fact_checks.add([FOUND])
    assert pointers(history, twin) == ()


def test_a_related_claim_is_set_apart_and_an_unrelated_one_left_out(history):
    other = FactCheck(claim="Wind turbines kill more birds than cats do.", rating="False")
    history.fact_checks.add([FOUND, other])
    claim = "The frozen ocean around the North Pole has lost a third of its ice in forty years."
    check = history.save(Check(claim=claim, verdict="inaccurate"))
    assert (check.verdict, check.earlier, check.related) == ("inaccurate", (), (FOUND,))
    assert history.get(check.key) == check
    assert history.fact_checks.with_earlier(Check(claim=CLAIM, verdict=None)).related == ()
    assert "related claims" in markdown(check)
    assert FOUND.url in check_page(check)
