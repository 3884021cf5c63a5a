"""Seats a chat model in each role, and holds the debate."""

from collections.abc import Sequence
from functools import cache
from multiprocessing.pool import ThreadPool
from pathlib import Path

from climcheck.chat.client import Chat
from climcheck.chat.endpoints import model_for
from climcheck.chat.prompts import load_prompts
from climcheck.chat.speaker import Speaker
from climcheck.claims.reader import Claim
from climcheck.debate.chatting.advocates import (
    GENERAL,
    ChatAdvocate,
    CorpusAdvocate,
    GeneralAdvocate,
)
from climcheck.debate.chatting.mediators import ChatMediator
from climcheck.debate.chatting.retrieving import RERANKED, Retriever
from climcheck.debate.chatting.witnessing import witnessed
from climcheck.debate.loop import Listener, debate
from climcheck.debate.roles import Advocate
from climcheck.language.foreign.identifying import ENGLISH
from climcheck.library.corpus import Corpus
from climcheck.library.library import Library
from climcheck.library.passages import digest
from climcheck.progress import log
from climcheck.records import Check
from climcheck.settings import Role, Settings
from climcheck.verdicts import Verdict

_PROMPTS = Path(__file__).parent / "prompts"


class ChatEngine:
    def __init__(
        self,
        library: Library,
        corpora: Sequence[Corpus],
        settings: Settings,
        chat: Chat,
        neutral: bool,
    ) -> None:
        self._library = library
        self._corpora = () if settings.advocates == "general" else corpora
        self._neutral = neutral
        shared = {
            file.stem: file.read_text("utf-8").strip() for file in (_PROMPTS / "shared").iterdir()
        }
        prompts = load_prompts(_PROMPTS, settings.prompts, "debate", **shared)
        self._prompts = {
            "advocate": prompts["advocate"],
            "general": prompts["general"],
            "mediator": prompts["neutral_" * neutral + "mediator"],
        }
        self._translating = prompts["translator"]
        self._general = settings.advocates != "corpora"
        seats: dict[Role, bool] = {
            "advocate": bool(self._corpora),
            "general": self._general,
            "mediator": len(self._corpora) + self._general > 1,
        }
        self._chat = chat
        seated = chat.seat(*(role for role, taken in seats.items() if taken))
        asked = (self._prompts, self._translating)
        # A panel of one still gets a mediator where the measurements or a study speak.
        self.edition = digest(repr((seated, model_for("mediator", settings), asked)))

    def check(self, claim: Claim, others: Sequence[Advocate], listener: Listener | None) -> Check:
        if claim.language != ENGLISH:
            from climcheck.debate.chatting.translating import translated, with_english_words

            check = self._debate(with_english_words(claim), (), listener)
            translator = Speaker(self._chat, "mediator", self._translating, None)
            return translated(check, claim, translator)
        if claim.set_aside:
            verdict = Verdict.NOT_ENOUGH_INFORMATION
            return Check(claim=claim.text, verdict=verdict, summary=claim.set_aside)
        return self._debate(claim, others, listener)

    def _debate(self, claim: Claim, others: Sequence[Advocate], listener: Listener | None) -> Check:
        encoders = self._library.encoders
        advocates = self._advocates(claim)
        chair = self._speaker("mediator")
        mediator = ChatMediator(chair, advocates, encoders, self._neutral)
        panel: list[Advocate] = [*advocates, *others]
        # Unlike an executor, this pool does not make Ctrl-C wait for a slow server.
        with ThreadPool(len(panel)) as pool:
            check = debate(claim, panel, mediator, pool.map, listener)
        failures = ((a.advocate, a.error) for held in check.rounds for a in held.assessments)
        for advocate, error in dict.fromkeys(failures):
            if error:
                log.warning("The debate went on without an answer from %s. %s", advocate, error)
        speakers = [*(each.speaker for each in advocates), chair]
        check = witnessed(check, claim, [s for each in advocates for s in each.shown], encoders)
        return check.model_copy(update={"calls": tuple(c for s in speakers for c in s.calls)})

    def _advocates(self, claim: Claim) -> list[ChatAdvocate]:
        encoders = self._library.encoders
        nearest = cache(lambda query: self._library.primer.search(query, RERANKED))
        advocates: list[ChatAdvocate] = [
            CorpusAdvocate(
                corpus,
                Retriever(corpus, claim, nearest, encoders),
                self._speaker("advocate", corpus.name),
                encoders,
            )
            for corpus in self._corpora
        ]
        if self._general:
            advocates.append(GeneralAdvocate(self._speaker("general", GENERAL), encoders))
        return advocates

    def _speaker(self, role: Role, advocate: str | None = None) -> Speaker:
        return Speaker(self._chat, role, self._prompts[role], advocate)
