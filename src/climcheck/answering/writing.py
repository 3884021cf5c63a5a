"""A chat model writes from keyed passages. A sentence that fails its check is rewritten once."""

from collections.abc import Mapping, Sequence
from pathlib import Path

from pydantic import BaseModel, Field

from climcheck.answering.answer import AnswerDraft, AnswerLine
from climcheck.answering.excerpts import Excerpt
from climcheck.chat.client import Chat
from climcheck.chat.errors import ChatError
from climcheck.chat.prompts import load_prompts
from climcheck.chat.speaker import Speaker
from climcheck.debate.chatting.citing import ShownPassage, cite
from climcheck.debate.chatting.replies import CitingSentence, Words
from climcheck.encoders.encoders import Encoders
from climcheck.progress import log
from climcheck.records import Backing
from climcheck.settings import Settings

PASSAGES_SHOWN = 8
LONGEST_PASSAGE = 900  # characters, so that all of them fit in a small model's context
MAX_SENTENCES = 30
_FAULTS: dict[Backing, str] = {
    "supported": "It names a source that is not among the passages.",
    "contradicted": "The passages that it cites seem to contradict it.",
    "not_in_source": "The passages that it cites do not say this.",
    "uncited": "It cites none of the passages.",
}


class CitedSentence(BaseModel):
    text: Words
    passages: list[int] = Field(default_factory=list, json_schema_extra={"maxItems": 3})


class Writing(BaseModel):
    """The sentences of the answer. None, if the passages do not answer the question."""

    sentences: list[CitedSentence] = Field(
        max_length=MAX_SENTENCES, json_schema_extra={"maxItems": 7}
    )


class Rewrite(CitedSentence):
    number: int


class Rewriting(BaseModel):
    rewrites: list[Rewrite] = Field(json_schema_extra={"maxItems": 7})


class Writer:
    def __init__(self, settings: Settings, encoders: Encoders, chat: Chat) -> None:
        self._encoders = encoders
        self._prompts = load_prompts(Path(__file__).parent / "prompts", settings.prompts, "ask")
        self._chat = chat
        self.edition = repr((chat.seat("writer"), self._prompts))

    def write(
        self, question: str, excerpts: Sequence[Excerpt], contrarian: set[str]
    ) -> AnswerDraft:
        sources = _sources(excerpts)
        passages = [
            source.shown(key)
            | ({"contrarian": True} if source.evidence.corpus in contrarian else {})
            for key, source in enumerate(sources, 1)
        ]
        brief = {"question": question, "passages": passages}
        writer, rewriter = (
            Speaker(self._chat, "writer", self._prompts[name], None)
            for name in ("write", "rewrite")
        )
        # Small models loop.
        written = {each.text: each for each in writer.ask(Writing, brief).sentences}.values()
        lines = dict(enumerate((self._checked(each, sources) for each in written), 1))
        failed = {
            number: {"number": number, "text": line.text, "fault": _FAULTS[line.support]}
            for number, line in lines.items()
            if not line.holds
        }
        if failed:
            for number, rewrite in _rewrites(rewriter, brief, failed).items():
                if (line := self._checked(rewrite, sources)).holds:
                    lines[number] = line
        distinct = {line.text: line for line in lines.values() if line.text}.values()
        answered = any(line.support == "supported" for line in distinct)
        return AnswerDraft(answered, tuple(distinct), (*writer.calls, *rewriter.calls))

    def _checked(self, sentence: CitedSentence, sources: Sequence[ShownPassage]) -> AnswerLine:
        cited = CitingSentence(text=sentence.text, passages=sentence.passages)
        reasoning = cite([cited], sources, self._encoders)
        (statement,) = reasoning.statements
        return AnswerLine(
            statement.text, reasoning.evidence, statement.support, statement.not_given
        )


def _rewrites(
    speaker: Speaker, brief: Mapping[str, object], failed: dict[int, dict[str, object]]
) -> dict[int, Rewrite]:
    try:
        reply = speaker.ask(Rewriting, {**brief, "failed": list(failed.values())})
    except ChatError as error:
        log.warning("The sentences that failed their check were not rewritten. %s", error)
        return {}
    return {each.number: each for each in reply.rewrites if each.number in failed}


def _sources(excerpts: Sequence[Excerpt]) -> list[ShownPassage]:
    """The best passages, each cut to the part around its best sentence."""
    best: dict[str, Excerpt] = {}
    for each in excerpts:
        best.setdefault(each.passage.text, each)
    return [
        ShownPassage(_around(each), each.evidence) for each in list(best.values())[:PASSAGES_SHOWN]
    ]


def _around(excerpt: Excerpt) -> str:
    text, spans = excerpt.passage.text, excerpt.passage.spans
    start = text.index(excerpt.evidence.text)
    end = start + len(excerpt.evidence.text)
    end = max([end, *(last for _, last in spans if last - start <= LONGEST_PASSAGE)])
    start = min([start, *(first for first, _ in spans if end - first <= LONGEST_PASSAGE)])
    return text[start:end]
