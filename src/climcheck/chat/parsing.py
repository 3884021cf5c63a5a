"""Finds a model's own answer in what it wrote. Nothing is repaired or guessed."""

import json
import re
from collections.abc import Iterator
from typing import TypeVar

from pydantic import BaseModel, ValidationError

MAX_OBJECTS = 50
_OBJECT_START = re.compile(r'\{\s*"')
_LAYOUT = re.compile(r"\\[nrt]|[\s\\]")

Answer = TypeVar("Answer", bound=BaseModel)


class Unreadable(Exception):
    """The message completes "The reply ...", for the model and for the user."""


class Prose(BaseModel):
    """Ask for this to get the model's own words, with no JSON around them."""

    text: str


def read_answer(content: str, schema: type[Answer], prompt: str) -> Answer:
    text = content.strip()
    if not text.startswith("{"):
        # Some chat templates write the opening tag themselves.
        thought, closed, rest = text.partition("</think>")
        text = rest.strip() if closed else thought.partition("<think>")[0]
    if not text:
        raise Unreadable("was empty")
    if issubclass(schema, Prose):
        return schema.model_validate({"text": text})

    objects = list(_objects(text))
    if objects != [text]:  # Among other words, an object may be a quotation from the prompt.
        shown = _LAYOUT.sub("", prompt)
        objects = [each for each in objects if _LAYOUT.sub("", each) not in shown]
    answers, fault = [], "held no JSON object of its own"
    for each in objects:
        try:
            answers.append(schema.model_validate_json(each))
        except ValidationError as error:
            problem = error.errors()[0]
            place = ".".join(map(str, problem["loc"]))
            fault = f"did not fit the schema ({place}{': ' if place else ''}{problem['msg']})"
    if not answers:
        raise Unreadable(fault)
    if any(each != answers[0] for each in answers):
        raise Unreadable("held more than one answer")
    return answers[0]


def _objects(text: str) -> Iterator[str]:
    """The outermost JSON objects."""
    decoder = json.JSONDecoder()
    position = 0
    for _ in range(MAX_OBJECTS):
        if not (start := _OBJECT_START.search(text, position)):
            return
        try:
            _, position = decoder.raw_decode(text, start.start())
        except (ValueError, RecursionError):
            position = start.end()
        else:
            yield text[start.start() : position]
    raise Unreadable("held too many objects")
