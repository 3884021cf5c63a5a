"""One check, ready to publish. Each form says whether a person approved the verdict."""

import json
import re
from itertools import chain
from typing import Any
from urllib.parse import quote

from climcheck.errors import InputError
from climcheck.formats.citation import cite, wording, work_of
from climcheck.records import SCHEMA_VERSION, Check, Evidence, FactCheck
from climcheck.reports.checks import Exhibit, confidence, evidence_by_heading, provisos, signature
from climcheck.reports.pages import render
from climcheck.reports.tables import words
from climcheck.verdicts import Credibility, Verdict

_RATINGS = {step: 5 - place for place, step in enumerate(Credibility)}
_STANCES = {"supports": "Supports the claim", "refutes": "Counts against the claim"}
_MARKUP = re.compile(r"[\\`*_\[\]<>|~$]|&(?=#?\w+;)|^[#+=-]|#$")
_WEB_ADDRESS = re.compile(r"https?://[^\s/?#:]\S*", re.IGNORECASE)
_LIST_NUMBER = re.compile(r"^\d+(?=[.)])")


def check_page(check: Check) -> str:
    return render("check_page.html", check=check)


def approval(check: Check) -> str:
    if (editor := check.editor) is None:
        return "This verdict is automated. No person has reviewed it."
    when = signature(check)
    if editor.verdict is check.verdict:
        return f"This verdict is automated, and was approved by {when}."
    automated = words(check.verdict or "none")
    return f"This verdict was set by {when}. The automated verdict was: {automated}."


def claim_review(
    check: Check, publisher: str | None = None, url: str | None = None
) -> dict[str, Any]:
    """schema.org JSON-LD. `url` is where the fact-check will be published."""
    if url and not _WEB_ADDRESS.fullmatch(url):
        raise InputError(
            "The page's address must be whole, such as https://example.org/fact-check."
        )
    verdict = check.final_verdict
    editor = check.editor
    rating: dict[str, object] = {"@type": "Rating", "alternateName": _name(verdict)}
    if verdict and verdict.credibility:
        rating |= {"ratingValue": _RATINGS[verdict.credibility], "worstRating": 1, "bestRating": 5}
    # The automated explanation argues for the automated verdict, and for no other.
    summary = check.summary if verdict is check.verdict else ""
    reasons = [
        editor.note if editor else "",
        summary,
        " ".join([*provisos(check), approval(check)]),
    ]
    paragraphs = filter(None, map(str.strip, "\n".join(reasons).splitlines()))
    organisation = {"@type": "Organization", "name": publisher or "climcheck"}
    dated = editor.decided_at if editor else check.checked_at
    review = {
        "@context": "https://schema.org",
        "@type": "ClaimReview",
        "schema_version": SCHEMA_VERSION,
        "url": url,
        "datePublished": dated and dated.date().isoformat(),
        "author": organisation,
        "publisher": publisher and organisation,
        "editor": editor and editor.name and {"@type": "Person", "name": editor.name},
        "creativeWorkStatus": "Approved by a person" if editor else "Not reviewed by a person",
        "claimReviewed": check.claim,
        "itemReviewed": {"@type": "Claim", "text": check.claim}
        | ({"datePublished": check.as_of.isoformat()} if check.as_of else {}),
        "reviewRating": rating | {"ratingExplanation": "\n\n".join(paragraphs)},
        "citation": _cited_works(check),
    }
    return {name: value for name, value in review.items() if value}


def claim_review_json(check: Check, publisher: str | None = None, url: str | None = None) -> str:
    """It will be pasted into a script element, which no claim must be able to close."""
    return json.dumps(claim_review(check, publisher, url), indent=2).replace("<", "\\u003c") + "\n"


def markdown(check: Check) -> str:
    verdict = check.final_verdict
    ruling = f"**Verdict: {_name(verdict)}.**"
    if verdict:
        ruling += f" {verdict.meaning}."
    if verdict and verdict.credibility:
        ruling += f" Credibility: {words(verdict.credibility)}."
        if check.confidence is not None and not check.editor:
            ruling += f" Confidence: {confidence(check.confidence)}."
    blocks = [
        f"# “{_escaped(check.claim)}”",
        ruling,
        _escaped(" ".join([*provisos(check), approval(check)])),
    ]
    if check.editor and check.editor.note:
        blocks += ["## Editor’s note", *map(_escaped, check.editor.note.splitlines())]
    if check.summary:
        blocks += ["## The automated explanation", _escaped(check.summary)]
    for heading, exhibits in evidence_by_heading(check).items():
        blocks += [f"## {heading}", *map(_passage, exhibits)]
    if check.earlier:
        blocks += ["## Earlier fact-checks", "\n".join(map(_pointer, check.earlier))]
    if check.related:
        blocks += ["## Fact-checks of related claims", "\n".join(map(_pointer, check.related))]
    checked = f" on {check.checked_at.date()}" if check.checked_at else ""
    blocks += [f"Checked with climcheck{checked}.", f"<!-- schema_version: {SCHEMA_VERSION} -->"]
    return "\n\n".join(filter(None, blocks)) + "\n"


def describe_fact_check(found: FactCheck) -> str:
    by = f"{found.publisher or 'An unnamed publisher'}, {found.published or 'undated'}"
    if found.rating:
        return f"{by}, rated “{found.claim}” as: {found.rating}"
    return f"{by}, checked “{found.claim}”"


def describe_evidence(evidence: Evidence) -> str:
    """A passage and its source in plain text, for a cell."""
    source = cite(evidence)
    stance = "Background" if evidence.stance == "context" else evidence.stance.capitalize()
    return f"{stance}: {wording(evidence)} {source} {source.address or ''}".rstrip()


def _name(verdict: Verdict | None) -> str:
    return words(verdict or "no verdict").capitalize()


def _cited_works(check: Check) -> list[dict[str, str]]:
    """One entry for each work, with each place in it once, after the numbers that the text uses."""
    works: dict[object, dict[str, list[Exhibit]]] = {}
    for each in chain.from_iterable(evidence_by_heading(check).values()):
        places = works.setdefault(work_of(each.evidence), {})
        places.setdefault(str(cite(each.evidence)), []).append(each)
    return [_cited_work(list(places.values())) for places in works.values()]


def _cited_work(places: list[list[Exhibit]]) -> dict[str, str]:
    lines = (
        f"{''.join(f'[{each.number}]' for each in place)} {place[0].source}" for place in places
    )
    address = places[0][0].source.address
    return {"@type": "CreativeWork", "name": " ".join(lines)} | (
        {"url": address} if address else {}
    )


def _passage(exhibit: Exhibit) -> str:
    evidence, address = exhibit.evidence, exhibit.source.address
    source = exhibit.source.marked_up(_escaped, lambda title: _linked(title, address))
    stance = f" {_STANCES[evidence.stance]}." if evidence.stance in _STANCES else ""
    lead = f"**\\[{exhibit.number}\\]{stance}**"
    if evidence.kind == "quotation":
        return f"{lead} {source}\n\n> {_escaped(evidence.text)}"
    return f"{lead} {_escaped(evidence.text)}\n\n{source}"


def _pointer(found: FactCheck) -> str:
    return f"- {_linked(_escaped(describe_fact_check(found)), found.url)}"


def _linked(markup: str, url: str | None) -> str:
    if not url or not url.lower().startswith(("http://", "https://")):
        return markup
    return f"[{markup}]({quote(url, safe='%/:?#&=+,;@~')})"


def _escaped(text: str) -> str:
    return _LIST_NUMBER.sub(r"\g<0>\\", _MARKUP.sub(r"\\\g<0>", " ".join(text.split())))
