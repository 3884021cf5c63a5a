"""A review as people read it: its claims in order of concern, and its text highlighted."""

from bisect import bisect_left
from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from climcheck.language.foreign.identifying import ENGLISH, language_name
from climcheck.reports.pages import render
from climcheck.reports.tables import counted
from climcheck.reviewing.review import Block, Place, Review, ReviewedClaim
from climcheck.verdicts import Credibility

_CONCERN = [*reversed(Credibility), None]
_HIGH = (Credibility.HIGH, Credibility.VERY_HIGH)
_SIDES = {
    "low": "of low credibility",
    "neutral": "neutral",
    "high": "of high credibility",
    None: "that the sources do not settle",
}


@dataclass(frozen=True)
class ListedClaim:
    """A claim, and the later places where the text makes it again."""

    claim: ReviewedClaim
    repeats: Sequence[ReviewedClaim]


@dataclass(frozen=True)
class MarkedBlock:
    """A block's text in pieces, each with the claim that it makes, if any."""

    block: Block
    pieces: Sequence[tuple[str, ReviewedClaim | None]]
    claims: Sequence[ReviewedClaim]
    label: str


@dataclass(frozen=True)
class ReviewView:
    """What the macro `body` of review_body.html shows."""

    review: Review
    headline: str
    date_note: str
    language_note: str
    own: Sequence[ListedClaim]
    reported: Sequence[ListedClaim]
    rows: Sequence[MarkedBlock]

    @staticmethod
    def where(place: Place) -> str:
        return whereabouts(place)


def review_page(review: Review) -> str:
    return render("review.html", view=review_view(review))


def review_view(review: Review) -> ReviewView:
    own, reported = least_credible_first(review, False), least_credible_first(review, True)
    return ReviewView(
        review,
        headline(review),
        date_note(review),
        language_note(review),
        own,
        reported,
        list(_rows(review)),
    )


def least_credible_first(review: Review, reported: bool) -> list[ListedClaim]:
    """The claims that the text reports, or else its own. Those with no rating come last."""
    places = defaultdict(list)
    for claim in review.claims:
        if claim.reported == reported:
            places[claim.repeat_of or claim.id].append(claim)
    entries = [ListedClaim(first, repeats) for first, *repeats in places.values()]
    return sorted(entries, key=lambda entry: _CONCERN.index(_credibility(entry.claim)))


def headline(review: Review) -> str:
    if not review.claims:
        return "No checkable claim about climate was found."
    own = [entry.claim.final_verdict for entry in least_credible_first(review, False)]
    sides = Counter(
        _SIDES[verdict.at_level(3)] if verdict else "that could not be checked" for verdict in own
    )
    shares = ", ".join(f"{count:,} {side}" for side, count in sides.items())
    sentences = [f"The text makes {counted(len(own), 'claim')} about climate: {shares}."] * bool(
        own
    )
    if reported := least_credible_first(review, True):
        sentences.append(f"It reports {counted(len(reported), 'claim')} that others make.")
    if truths := sum(e.claim.rejected and _credibility(e.claim) in _HIGH for e in reported):
        sentences.append(f"It calls {counted(truths, 'claim')} of high credibility untrue.")
    return " ".join(sentences)


def date_note(review: Review) -> str:
    if review.as_of is None:
        return ""
    whose = "the text's own date" if review.as_of_from == "text" else "the date that you gave"
    return f"Claims are judged as of {review.as_of}, {whose}."


def language_note(review: Review) -> str:
    if review.language == ENGLISH:
        return ""
    return f"The text is in {language_name(review.language)}. The evidence is in English."


def whereabouts(place: Place) -> str:
    """Such as "page 3" or "Host, 12:05". Empty where the source has no pages or speakers."""
    parts = [f"page {place.page}" if place.page else None, place.speaker]
    if place.time is not None:
        minutes, seconds = divmod(int(place.time), 60)
        hours = f"{minutes // 60}:{minutes % 60:02}" if minutes >= 60 else minutes
        parts.append(f"{hours}:{seconds:02}")
    return ", ".join(filter(None, parts))


def _credibility(claim: ReviewedClaim) -> Credibility | None:
    return claim.editor.verdict.credibility if claim.editor else claim.credibility


def _rows(review: Review) -> Iterator[MarkedBlock]:
    starts = [claim.start for claim in review.claims]
    last = ""
    for block in review.blocks:
        claims = review.claims[bisect_left(starts, block.start) : bisect_left(starts, block.end)]
        pieces: list[tuple[str, ReviewedClaim | None]] = []
        position = block.start
        for claim in claims:  # A chat model's claims may overlap, or run past their paragraph.
            start = max(claim.start, position)
            end = max(min(claim.end, block.end), start)
            pieces += [(review.text[position:start], None), (review.text[start:end], claim)]
            position = end
        pieces.append((review.text[position : block.end], None))
        label = whereabouts(block)
        yield MarkedBlock(block, pieces, claims, "" if label == last else label)
        last = label
