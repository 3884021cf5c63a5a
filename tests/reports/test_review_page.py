from datetime import date

from lxml import html

from climcheck.records import Evidence
from climcheck.reports.review import headline, review_page, whereabouts
from climcheck.reviewing.review import Block, Place, Review, ReviewedClaim, SkippedSentence
from climcheck.verdicts import Verdict

MARKUP = '<img src="x"> & {{ 1 + 1 }}'
TEXT = f"Seas rise. 🧊 {MARKUP} Ice grows. It is cold. Seas rise."


def claim(number, words, verdict, **fields):
    start = TEXT.rindex(words) if "repeat_of" in fields else TEXT.index(words)
    return ReviewedClaim(
        id=str(number),
        claim=fields.pop("claim", words),
        original=words,
        start=start,
        end=start + len(words),
        verdict=verdict,
        credibility=verdict and Verdict(verdict).credibility,
        **fields,
    )


def review_of(*claims):
    block = Block(start=0, end=len(TEXT), speaker=MARKUP)
    fields = {"title": MARKUP, "source": "javascript:x", "warnings": [MARKUP]}
    return Review(text=TEXT, blocks=[block], claims=claims, extractor="embedded", **fields)


REVIEW = review_of(
    claim(
        1, "Seas rise.", "accurate", evidence=[Evidence(corpus="c", kind="quotation", text="Up.")]
    ),
    claim(2, MARKUP, None, error=MARKUP),
    claim(3, "Ice grows.", "incorrect", reported=True),
    claim(4, "It is cold.", "inaccurate", claim="The sea is cold."),
    claim(5, "Seas rise.", "accurate", repeat_of="1"),
)


def words_shown(page):
    (paragraph,) = page.xpath("//div[@class='review-words']/p[not(@class)]")
    return "".join(paragraph.xpath(".//text()[not(parent::sup)]"))


def test_the_whole_text_is_shown_with_each_claim_marked_and_linked_to_its_evidence():
    page = html.fromstring(review_page(REVIEW))
    assert words_shown(page) == TEXT
    assert page.xpath("//mark/text()") == [each.original for each in REVIEW.claims]
    assert {link[1:] for link in page.xpath("//a/@href")} <= set(page.xpath("//@id"))
    assert "“Up.”" in page.get_element_by_id("claim-1").text_content()
    assert page.xpath("//q/text()") == ["It is cold."]


def test_the_least_credible_come_first_and_reported_claims_stand_apart():
    lists = html.fromstring(review_page(REVIEW)).find_class("review-list")
    assert [each.xpath("li/span/a/text()") for each in lists] == [
        ["The sea is cold.", "Seas rise.", MARKUP],
        ["Ice grows."],
    ]
    assert headline(REVIEW) == (
        "The text makes 3 claims about climate: 1 of low credibility, 1 of high credibility, "
        "1 that could not be checked. It reports 1 claim that others make."
    )


def test_text_stays_text_and_nothing_is_loaded():
    page = html.fromstring(review_page(REVIEW))
    assert not page.xpath("//img | //script | //link | //*[@src] | //*[@style]")


def test_overlapping_claims_repeat_no_text():
    claims = claim(1, "Ice grows. It is cold.", "accurate"), claim(2, "It is", "accurate")
    assert words_shown(html.fromstring(review_page(review_of(*claims)))) == TEXT


def test_a_place_is_put_in_words():
    assert whereabouts(Place(start=0, end=1, speaker="Host", time=0)) == "Host, 0:00"
    assert whereabouts(Place(start=0, end=1, page=3, time=3725.5)) == "page 3, 1:02:05"


def test_what_was_passed_over_and_whose_date_was_used_are_shown():
    skipped = (SkippedSentence(start=0, end=1, text=MARKUP),)
    dated = {"skipped": skipped, "as_of": date(2019, 3, 3), "as_of_from": "text"}
    page = html.fromstring(review_page(REVIEW.model_copy(update=dated)))
    (entry,) = page.xpath("//ul[@class='review-skipped']/li")
    assert entry.text_content().strip() == MARKUP
    assert "as of 2019-03-03, the text's own date" in page.text_content()


def test_denying_a_credible_claim_counts_against_the_text():
    denial = claim(1, "Seas rise.", "accurate", reported=True, rejected=True)
    assert "calls 1 claim of high credibility untrue" in headline(review_of(denial))
