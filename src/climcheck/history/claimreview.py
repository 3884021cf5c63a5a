"""Reads schema.org ClaimReview markup, wherever in a file it stands."""

import json
from collections.abc import Iterator
from datetime import date, datetime
from html import unescape
from typing import Any
from urllib.parse import urlsplit

from climcheck.debate.checker import MAX_CLAIM_CHARACTERS
from climcheck.errors import InputError
from climcheck.formats.decoding import MEGABYTE, check_size, encoding_of, mend, opening
from climcheck.formats.files import File
from climcheck.progress import log
from climcheck.records import FactCheck

MAX_BYTES = 500 * MEGABYTE
MAX_NAME_CHARACTERS = 300

Node = dict[str, Any]


def read_fact_checks(path: File) -> list[FactCheck]:
    """From JSON-LD, a feed of it, JSON Lines, or a saved page that embeds it."""
    with opening(path):
        check_size(path, MAX_BYTES)
        data = path.read_bytes()
    text = data.decode(encoding_of(data, path)).lstrip("\ufeff \t\r\n")
    try:
        values = [value for part in _parts(text) for value in _values(part)]
    except json.JSONDecodeError as error:
        raise InputError(f"{path}: is not valid JSON ({error.msg}, line {error.lineno}).") from None
    except (RecursionError, ValueError):
        raise InputError(f"{path}: is nested too deeply, or has too long a number.") from None
    nodes = list(_nodes(values))
    named = {str(node["@id"]): node for node in nodes if "@id" in node and "name" in node}
    reviews = [node for node in nodes if "claimReviewed" in node or _is_review(node)]
    found = [each for review in reviews if (each := _fact_check(review, named))]
    if not found:
        raise InputError(f"{path}: holds no ClaimReview with a claimReviewed.")
    if len(found) < len(reviews):
        log.warning(
            "%s: reviews left out for having no claim, or one of over %d characters: %d.",
            *(path, MAX_CLAIM_CHARACTERS, len(reviews) - len(found)),
        )
    return found


def _parts(text: str) -> list[str]:
    if not text.startswith("<"):
        return [text]
    from lxml import etree  # type: ignore[import-untyped, unused-ignore]

    page = etree.HTML(text.encode(), etree.HTMLParser(encoding="utf-8", huge_tree=True))
    scripts = () if page is None else page.iter("script")
    return [each.text or "" for each in scripts if "ld+json" in each.get("type", "").lower()]


def _values(text: str) -> list[object]:
    try:
        return [json.loads(text, strict=False)] if text.strip() else []
    except json.JSONDecodeError as error:
        if error.msg != "Extra data":
            raise
        return [json.loads(line, strict=False) for line in text.split("\n") if line.strip()]


def _nodes(value: object) -> Iterator[Node]:
    waiting = [value]
    while waiting:
        value = waiting.pop()
        if isinstance(value, dict):
            yield value
            waiting += value.values()
        elif isinstance(value, list):
            waiting += value


def _is_review(node: Node) -> bool:
    return (_text(node.get("@type")) or "").endswith("ClaimReview")


def _fact_check(review: Node, named: dict[str, Node]) -> FactCheck | None:
    claim = _prose(review.get("claimReviewed"))
    if not claim or len(claim) > MAX_CLAIM_CHARACTERS:
        return None
    url = _text(review.get("url"))
    return FactCheck(
        claim=claim,
        rating=_cut(_rating(review.get("reviewRating"))),
        publisher=_cut(_publisher(review, named) or _site(url)),
        published=_date(_text(review.get("datePublished") or review.get("dateModified"))),
        url=url,
    )


def _first(value: object) -> object:
    """In JSON-LD, any value may come as a list."""
    return value[0] if isinstance(value, list) and value else value


def _text(value: object) -> str | None:
    value = _first(value)
    if isinstance(value, dict):
        value = value.get("@value")
    return " ".join(mend(str(value)).split()) if isinstance(value, str | int | float) else None


def _prose(value: object) -> str | None:
    """Publishing systems often leave HTML's entities in their JSON."""
    return unescape(_text(value) or "") or None


def _cut(name: str | None) -> str | None:
    return name and name[:MAX_NAME_CHARACTERS]


def _rating(value: object) -> str | None:
    rating = _first(value)
    if not isinstance(rating, dict):
        return _prose(rating)
    if name := _prose(rating.get("alternateName")) or _prose(rating.get("name")):
        return name
    score, worst, best = (
        _text(rating.get(f)) for f in ("ratingValue", "worstRating", "bestRating")
    )
    return score and f"{score} on a scale from {worst or 1} to {best or 5}"


def _publisher(review: Node, named: dict[str, Node]) -> str | None:
    for party in map(_first, (review.get("publisher"), review.get("author"))):
        if isinstance(party, dict):
            party = party.get("name") or named.get(str(party.get("@id")), {}).get("name")
        if name := _prose(party):
            return name
    return None


def _site(url: str | None) -> str | None:
    try:
        return urlsplit(url or "").hostname
    except ValueError:
        return None


def _date(text: str | None) -> date | None:
    """The vocabulary asks for ISO 8601. Any other spelling may be ambiguous, so is left out."""
    try:
        return datetime.fromisoformat((text or "")[:10].replace("/", "-")).date()
    except ValueError:
        return None
