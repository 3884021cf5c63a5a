"""Helps an author: the chat model where one is set, and `ask` otherwise.

Either way, code writes every reference, from the library or from the author's own list.
"""

import re
from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import Annotated

from pydantic import BaseModel, Field

from climcheck.answering.answerer import Answerer
from climcheck.answering.markdown import escaped, excerpt, reference_entry
from climcheck.answering.questions import MAX_QUESTION_CHARACTERS
from climcheck.answering.writing import CitedSentence
from climcheck.auditing.audit import Audit, SentenceSupport
from climcheck.bench.plan import reader_for
from climcheck.chat.client import Chat
from climcheck.chat.prompts import load_prompts
from climcheck.chat.speaker import Speaker
from climcheck.errors import InputError
from climcheck.records import Evidence, Record
from climcheck.settings import Settings
from climcheck.studies.citing import body_of, references_of, section_at, with_reference

MOST_POINTS = 20
FEWEST_DOUBTED_WORDS = 6
_BULLET = re.compile(r"^\s*(?:[-*•]|\d{1,2}[.)])\s+")
_MARK = re.compile(r"\[(\d{1,4})\]")
_IMAGE = re.compile(r"^!\[.*\)$(?:\n\n\*.*\*$)?", re.MULTILINE)
_DOUBTS: dict[SentenceSupport, str] = {
    "contradicted": "What you cite seems to say otherwise. Is this what it found?",
    "not_in_source": "This was not found in what you cite. Does another source say it?",
    "uncited": "How would a reader check this? It cites nothing.",
}

Line = Annotated[str, Field(max_length=2000, json_schema_extra={"maxLength": 240})]


class Outline(BaseModel):
    points: list[Line] = Field(min_length=1, max_length=40, json_schema_extra={"maxItems": 7})


class WrittenParagraph(BaseModel):
    sentences: list[CitedSentence] = Field(
        min_length=1, max_length=40, json_schema_extra={"maxItems": 6}
    )


class Paragraphs(BaseModel):
    paragraphs: list[WrittenParagraph] = Field(
        min_length=1, max_length=40, json_schema_extra={"maxItems": 6}
    )


class Doubt(Record):
    """A question to the author about one sentence."""

    sentence: Line
    question: Line


class Doubts(BaseModel):
    doubts: list[Doubt] = Field(max_length=40, json_schema_extra={"maxItems": 4})


class Assistant:
    def __init__(self, settings: Settings, chat: Chat, answerer: Answerer) -> None:
        """The `answerer` only finds passages, so it needs no chat model."""
        self.model = reader_for("writer", settings).chat_model
        self._answerer = answerer
        self._prompts = load_prompts(Path(__file__).parent / "prompts", settings.prompts, "editor")
        self._chat = chat
        if self.model:
            chat.seat("writer")

    def outline(self, question: str) -> str:
        found = self._findings(question)
        points = [each.text for each in found]
        if self.model:
            brief = {"question": question, "passages": points}
            points = self._speaker("outline").ask(Outline, brief).points
        if not points:
            raise InputError(
                "The library has nothing on this question. Write the outline yourself."
            )
        return "\n".join(f"- {' '.join(point.split())}" for point in dict.fromkeys(points))

    def draft(self, question: str, outline: str) -> str:
        lines = [_BULLET.sub("", line).strip() for line in outline.splitlines() if line.strip()]
        if not 0 < len(lines) <= MOST_POINTS:
            raise InputError(f"A draft is made from an outline of 1 to {MOST_POINTS} lines.")
        on_question = self._findings(question)
        if self.model:
            found = [*on_question, *(each for line in lines for each in self._findings(line)[:1])]
            brief = {"question": question, "outline": lines}
            return self._written("draft", brief, _passages(found), "", (0, 0))
        text = ""
        blocks: list[str] = []
        for line in lines:
            own = [each for each in on_question if " ".join(each.text.split()) == line]
            near = () if own or line.startswith("#") else self._findings(line)[:1]
            fresh = [each for each in near if excerpt(each) not in "".join(blocks)]
            text, cited = _cited(text, own or fresh)
            blocks.append(" ".join(cited if own else [_closed(line), *cited]))
        return "\n\n".join(blocks) + text

    def revise(self, question: str, text: str, start: int, end: int, request: str) -> str:
        """With no chat model, the section gains what the library says on the request."""
        first, last = section_at(text, start, end)
        section = text[first:last]
        found = self._findings(request or _MARK.sub("", section))
        if self.model:
            if section.startswith("#"):
                first = min(first + len(section.partition("\n")[0]), last)
            brief = {"question": question, "section": section, "request": request}
            return self._written("revise", brief, _passages(found), text, (first, last))
        fresh = [each for each in found if escaped(each.text.rstrip(".")) not in text][:2]
        if not fresh:
            raise InputError("The library has nothing to add here. Say what the section lacks.")
        text, cited = _cited(text, fresh)
        return f"{text[:last]} {' '.join(cited)}{text[last:]}"

    def doubts(self, question: str, text: str, audit: Audit) -> list[Doubt]:
        doubts = [
            Doubt(sentence=each.text[:2000], question=asked)
            for support, asked in _DOUBTS.items()
            for each in audit.sentences
            if each.support == support and len(each.text.split()) >= FEWEST_DOUBTED_WORDS
        ]
        if self.model:
            brief = {"question": question, "answer": text}
            reply = self._speaker("doubt").ask(Doubts, brief)
            doubts += [each for each in reply.doubts if each.sentence.strip(" .") in text]
        return list(dict.fromkeys(doubts))

    def alone(self, question: str) -> str:
        """`ask`'s answer, set as a draft is, so that its layout does not give it away."""
        text, cited = _cited("", self._findings(question))
        return "\n\n".join(cited) + text or "The sources at hand do not answer this question."

    def merged(self, question: str, answers: Sequence[str]) -> str:
        entries = list(dict.fromkeys(e for each in answers for e in references_of(each).values()))
        brief = {"question": question, "answers": [_rekeyed(each, entries) for each in answers]}
        pictures = [picture for each in answers for picture in _IMAGE.findall(body_of(each))]
        text = "".join(f"\n\n{picture}" for picture in pictures[:1])
        return self._written("merge", brief, [(each, each) for each in entries], text, (0, 0))

    def _findings(self, words: str) -> Sequence[Evidence]:
        if not any(map(str.isalpha, words := words[:MAX_QUESTION_CHARACTERS])):
            return ()
        answer = self._answerer.ask(words)
        return answer.evidence if answer.answered else ()

    def _speaker(self, prompt: str) -> Speaker:
        return Speaker(self._chat, "writer", self._prompts[prompt], None)

    def _written(
        self,
        prompt: str,
        brief: Mapping[str, object],
        passages: Sequence[tuple[str, str]],
        text: str,
        span: tuple[int, int],
    ) -> str:
        """The text with the model's paragraphs in the span. Its references keep their keys."""
        keyed = {key: (entry, entry) for key, entry in references_of(text).items()}
        keyed |= dict(enumerate(passages, max(keyed, default=0) + 1))
        shown = [{"key": key, "text": words} for key, (words, _) in keyed.items()]
        reply = self._speaker(prompt).ask(Paragraphs, {**brief, "passages": shown})
        kept = _IMAGE.findall(text[slice(*span)])
        blocks = []
        for paragraph in reply.paragraphs:
            sentences = []
            for sentence in {each.text: each for each in paragraph.sentences}.values():
                marks = ""
                for key in dict.fromkeys(sentence.passages):
                    if key in keyed:
                        text, number = with_reference(text, keyed[key][1])
                    marks += f"[{number}]" if key in keyed else "(cites what it was not given)"
                sentences.append(f"{escaped(_MARK.sub('', sentence.text))} {marks}".strip())
            blocks.append(" ".join(sentences))
        before = text[: span[0]].rstrip()
        return "\n\n".join(filter(None, [before, *dict.fromkeys(blocks), *kept])) + text[span[1] :]


def _passages(found: Sequence[Evidence]) -> list[tuple[str, str]]:
    return list(dict.fromkeys((each.text, reference_entry(each)) for each in found))


def _cited(text: str, found: Sequence[Evidence]) -> tuple[str, list[str]]:
    """The text with these among its references, and each as a sentence with its mark."""
    sentences = []
    for each in found:
        text, number = with_reference(text, reference_entry(each))
        sentences.append(f"{excerpt(each)} [{number}]")
    return text, sentences


def _closed(line: str) -> str:
    return line if line.startswith("#") or not line[-1:].isalnum() else f"{line}."


def _rekeyed(answer: str, entries: Sequence[str]) -> str:
    keys = {str(n): entries.index(entry) + 1 for n, entry in references_of(answer).items()}
    return _MARK.sub(lambda mark: f"[{keys[mark[1]]}]" if mark[1] in keys else "", body_of(answer))
