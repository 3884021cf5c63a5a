"""Turns the topics and years that a user asks for into OpenAlex filters."""

import re
from collections.abc import Sequence
from datetime import date

from climcheck.errors import InputError
from climcheck.net.openalex import MAX_ALTERNATIVES, OpenAlex
from climcheck.progress import log

CLIMATE_SUBFIELDS = ("1902", "2306")  # Atmospheric Science; Global and Planetary Change.
MAX_TOPIC_CHARACTERS = 200
_YEARS = re.compile(r"([12]\d{3})(?:\s*(-|–|—|:|\.\.|to)\s*([12]\d{3})?)?", re.IGNORECASE)
_TOPIC_ID = re.compile(r"(?:\S*openalex\.org/(?:\w+/)?)?(T\d{5}|\d{4})", re.IGNORECASE | re.ASCII)


def years_filter(years: str) -> str:
    match = _YEARS.fullmatch(years.strip())
    if match is None:
        raise InputError(f"{years[:40]!r} is no span of years. Write 2015-2022, 2020 or 2015-.")
    first, dash, last = match.groups()
    if int(first) > date.today().year:
        raise InputError(f"The years {years} start in the future.")
    if last and last < first:
        raise InputError(f"The years {years} end before they start.")
    if dash and not last:
        return f"publication_year:>{int(first) - 1}"
    return f"publication_year:{first}-{last or first}"


def topic_filters(openalex: OpenAlex, topics: Sequence[str]) -> list[str]:
    """One for topics and one for subfields, since OpenAlex has no "or" between the two."""
    if len(topics) > MAX_ALTERNATIVES:
        raise InputError(f"Give at most {MAX_ALTERNATIVES} topics at a time.")
    ids = sorted({_topic_id(openalex, topic.strip()) for topic in topics} or CLIMATE_SUBFIELDS)
    by_filter = {
        "primary_topic.subfield.id": [each for each in ids if each.isdecimal()],
        "topics.id": [each for each in ids if not each.isdecimal()],
    }
    return [f"{name}:{'|'.join(values)}" for name, values in by_filter.items() if values]


def _topic_id(openalex: OpenAlex, topic: str) -> str:
    if len(topic) > MAX_TOPIC_CHARACTERS or not re.search(r"\w", topic):
        raise InputError(f"A topic is an id, or words of up to {MAX_TOPIC_CHARACTERS} characters.")
    if match := _TOPIC_ID.fullmatch(topic):
        return match[1].upper()
    found = openalex.topics(topic)
    if not found or found[0].id is None:
        raise InputError(f"OpenAlex has no topic that fits {topic!r}. Try fewer or other words.")
    log.info("For %r, using the topic %s, %s.", topic, found[0].id, found[0].display_name)
    for other in found[1:4]:
        log.info("  Also fits: %s, %s", other.id, other.display_name)
    return found[0].id
