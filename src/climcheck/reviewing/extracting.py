"""Finds claims with a chat model. The model quotes, and code finds the place of each quote."""

import re
from collections.abc import Callable, Iterator, Sequence
from itertools import groupby
from pathlib import Path

from pydantic import BaseModel, Field, create_model

from climcheck.chat.client import Chat
from climcheck.chat.errors import ChatError
from climcheck.chat.messages import Message, as_data
from climcheck.chat.prompts import load_prompts
from climcheck.language.plain import tidy
from climcheck.library.library import Library
from climcheck.progress import Progress, no_progress
from climcheck.reviewing.anchoring import flips_negation, is_faithful, places_of
from climcheck.reviewing.finding import find_claims
from climcheck.reviewing.sentences import ArticleSentence, FoundClaim
from climcheck.settings import Settings

PART_CHARACTERS = 2500  # With its reply, a part fits a local model's usual context.
SENTENCES_BEFORE = 3
CLAIMS_PER_SENTENCE = 3
SHORTEST_QUOTE = 3  # words
_WORD = re.compile(r"[\u3400-\u9fff]|[^\s\u3400-\u9fff]+")  # Chinese has no spaces.


class _Claim(BaseModel):
    quote: str = Field(max_length=1000)
    claim: str = Field(max_length=1000)
    reported: bool


class _Claims(BaseModel):
    claims: list[_Claim]


def _at_most(count: int) -> type[_Claims]:
    """Left to itself, a small model lists the same claims until it is cut off."""
    return create_model("Claims", __base__=_Claims, claims=(list[_Claim], Field(max_length=count)))


class ChatExtractor:
    def __init__(self, settings: Settings, library: Library, chat: Chat) -> None:
        folder = Path(__file__).with_name("prompts")
        self._prompt = load_prompts(folder, settings.prompts, "review")["extractor"]
        self._library = library
        self._chat = chat
        self.name = chat.endpoint("extractor").label

    def find_claims(
        self,
        text: str,
        sentences: Sequence[ArticleSentence],
        progress: Progress,
        warn: Callable[[str], None],
    ) -> list[FoundClaim]:
        found: list[FoundClaim] = []
        parts = list(_parts(sentences))
        with progress("Finding claims", len(parts)) as advance:
            for first, last in parts:
                before = sentences[max(first - SENTENCES_BEFORE, 0) : first]
                part = sentences[first:last]
                try:
                    found += self._in_part(text, before, part, warn)
                except ChatError as error:
                    warn(f"The embedded finder read from “{part[0].words[:40]}…” on. {error}")
                    found += find_claims(text, part, self._library, no_progress)
                advance(1)
        return sorted(dict.fromkeys(found), key=lambda each: each.start)

    def _in_part(
        self,
        text: str,
        before: Sequence[ArticleSentence],
        part: Sequence[ArticleSentence],
        warn: Callable[[str], None],
    ) -> Iterator[FoundClaim]:
        heading = part[0].heading
        data = as_data(heading=heading, before=_passages(before), passages=_passages(part))
        messages = [Message("system", self._prompt.text), Message("user", data)]
        context = " ".join([heading or "", *(each.words for each in (*before, *part))])
        schema = _at_most(CLAIMS_PER_SENTENCE * len(part))
        for each in self._chat.ask("extractor", messages, schema).answer.claims:
            is_long_enough = len(_WORD.findall(each.quote)) >= SHORTEST_QUOTE
            places = places_of(each.quote, text, part) if is_long_enough else []
            if not places and not places_of(each.quote, text, before):
                quote = tidy(each.quote)[:200]
                warn(
                    f"{self.name} gave a claim that is not in the text, so it is left out: {quote}"
                )
            for start, end in places:
                original, claim = tidy(text[start:end]), tidy(each.claim)
                # A myth may be quoted inside its denial, but an author's claim keeps its sign.
                flipped = not each.reported and flips_negation(claim, original)
                is_usable = is_faithful(claim, original, context) and not flipped
                yield FoundClaim(start, end, claim if is_usable else original, each.reported)


def _parts(sentences: Sequence[ArticleSentence]) -> Iterator[tuple[int, int]]:
    """Parts end with a paragraph where they can, so that a myth stays with its answer."""
    first = 0
    for number, sentence in enumerate(sentences):
        size = sentence.end - sentences[first].start
        opens_block = sentence.start == sentence.block.start
        if number > first and size > PART_CHARACTERS * (1 if opens_block else 1.5):
            yield first, number
            first = number
    if sentences:
        yield first, len(sentences)


def _passages(sentences: Sequence[ArticleSentence]) -> list[dict[str, str]]:
    return [
        ({"speaker": block.speaker} if block.speaker else {})
        | {block.kind: " ".join(each.words for each in group)}
        for block, group in groupby(sentences, key=lambda each: each.block)
    ]
