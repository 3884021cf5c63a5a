"""Reads schema.org ClaimReview markup, wherever in a file it stands."""

import json
import re
from collections.abc import Iterator
from contextlib import suppress
from datetime import date, datetime
from html import unescape
from numbers import Number
from typing import Any
from urllib.parse import urlsplit

from dateutil import parser as dates

from climcheck.debate.checker import MAX_CLAIM_CHARACTERS
from climcheck.errors import InputError
from climcheck.formats.decoding import MEGABYTE, check_size, encoding_of, mend, opening
from climcheck.formats.files import File
from climcheck.progress import log
from climcheck.records import FactCheck

MAX_BYTES = 500 * MEGABYTE
MAX_NAME_CHARACTERS = 300
MAX_DATE_CHARACTERS = 60
FAULTS_NAMED = 5
_WHOLE_LINE = re.compile(r"\s*+[{\[].*[}\]]\s*+$")

Node = dict[str, Any]


def read_fact_checks(path: File) -> list[FactCheck]:
    """From JSON-LD, a feed of it, JSON Lines, a saved page, or Google's Fact Check Tools."""
    with opening(path):
        check_size(path, MAX_BYTES)
        data = path.read_bytes()
    values, faults = _values(data.decode(encoding_of(data, path)).lstrip("\ufeff"))
    read = list(reviews_in(values))
    found = list(filter(None, read))
    if not found:
        cause = faults[0] if faults else "holds no ClaimReview with a claimReviewed"
        raise InputError(f"{path}: {cause}.")
    for fault in faults[:FAULTS_NAMED]:
        log.warning("%s: left out a part that %s.", path, fault)
    if faults[FAULTS_NAMED:]:
        log.warning(
            "%s: further parts left out as unreadable: %d.", path, len(faults) - FAULTS_NAMED
        )
    if len(found) < len(read):
        log.warning(
            "%s: reviews left out for having no claim, or one of over %d characters: %d.",
            *(path, MAX_CLAIM_CHARACTERS, len(read) - len(found)),
        )
    return found


def reviews_in(value: object) -> Iterator[FactCheck | None]:
    """Each review in parsed JSON, or None for one with no usable claim."""
    nodes = list(_nodes(value))
    named = {str(node["@id"]): node for node in nodes if "@id" in node and "name" in node}
    for node in nodes:
        if "claimReviewed" in node or _is_review(node):
            yield _fact_check(node, named)
        elif "text" in node and isinstance(reviews := node.get("claimReview"), list):
            for review in filter(lambda each: isinstance(each, dict), reviews):
                yield _fact_check(_from_google(node, review), named)


def _from_google(claim: Node, review: Node) -> Node:
    return review | {
        "claimReviewed": claim["text"],
        "reviewRating": review.get("textualRating"),
        "datePublished": review.get("reviewDate"),
    }


def _values(text: str) -> tuple[list[object], list[str]]:
    """The JSON values that can be read, and what is wrong with each of the others."""
    if text.lstrip().startswith("<"):
        return _parsed(_scripts(text))
    values, faults = _parsed([(1, text)])
    if faults:
        lines = [each for each in enumerate(text.split("\n"), 1) if each[1].strip()]
        if 2 * sum(bool(_WHOLE_LINE.match(line)) for _, line in lines) >= len(lines):
            return _parsed(lines)
    return values, faults


def _parsed(blocks: list[tuple[int, str]]) -> tuple[list[object], list[str]]:
    """Each block comes with the line on which it starts."""
    values, faults = [], []
    for line, block in blocks:
        try:
            values += [json.loads(block, strict=False)] if block.strip() else []
        except json.JSONDecodeError as error:
            faults.append(f"is not valid JSON ({error.msg}, line {line + error.lineno - 1})")
        except (RecursionError, ValueError):
            faults.append(f"is nested too deeply, or has too long a number (from line {line})")
    return values, faults


def _scripts(text: str) -> list[tuple[int, str]]:
    from lxml import etree  # type: ignore[import-untyped, unused-ignore]

    page = etree.HTML(text.encode(), etree.HTMLParser(encoding="utf-8", huge_tree=True))
    return [
        (script.sourceline, script.text or "")
        for script in (() if page is None else page.iter("script"))
        if "ld+json" in script.get("type", "").lower()
    ]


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
    claim = _claim(review.get("claimReviewed"))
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


def _claim(value: object) -> str | None:
    if isinstance(claim := _first(value), dict):
        return _prose(claim.get("text") or claim.get("name") or claim.get("description") or claim)
    return _prose(claim)


def _first(value: object) -> object:
    """In JSON-LD, any value may come as a list."""
    return value[0] if isinstance(value, list) and value else value


def _text(value: object) -> str | None:
    value = _first(value)
    if isinstance(value, dict):
        value = value.get("@value")
    return " ".join(mend(str(value)).split()) if isinstance(value, str | Number) else None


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
    """ISO 8601, or a date with its month's name. Any other may be ambiguous, so is left out."""
    text = (text or "")[:MAX_DATE_CHARACTERS]
    with suppress(ValueError):
        return datetime.fromisoformat(text[:10].replace("/", "-")).date()
    if any(map(dates.parserinfo().month, re.findall("[A-Za-z]+", text))):
        with suppress(ValueError, OverflowError):
            # A date that lacks its day or year comes out differently from the two defaults.
            one, other = (
                dates.parse(text, default=datetime(year, 1, day), ignoretz=True).date()
                for year, day in ((2000, 1), (2004, 2))
            )
            return one if one == other and str(one.year) in text else None
    return None
