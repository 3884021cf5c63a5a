"""Seats a chat model in each role, and holds the debate."""

from collections.abc import Sequence
from multiprocessing.pool import ThreadPool
from pathlib import Path

from climcheck.chat.client import Chat
from climcheck.chat.prompts import load_prompts
from climcheck.chat.speaker import Speaker
from climcheck.claims.reader import Claim
from climcheck.debate.chatting.advocates import GENERAL, RERANKED, CorpusAdvocate, GeneralAdvocate
from climcheck.debate.chatting.mediators import ChatMediator, NoMediator
from climcheck.debate.loop import Listener, debate
from climcheck.debate.roles import Advocate
from climcheck.language.plain import plain_words
from climcheck.library.corpus import Corpus
from climcheck.library.library import Library
from climcheck.library.passages import digest
from climcheck.progress import log
from climcheck.records import Check
from climcheck.settings import Role, Settings
from climcheck.verdicts import Verdict

_FOLDER = Path(__file__).parent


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
        verdicts = "\n".join(f"- {verdict}: {verdict.meaning}." for verdict in Verdict)
        prompts = load_prompts(_FOLDER / "prompts", settings.prompts, "debate", verdicts=verdicts)
        general = settings.advocates != "corpora"
        seats: dict[Role, tuple[bool, str]] = {
            "advocate": (bool(self._corpora), "advocate"),
            "general": (general, "general"),
            "mediator": (len(self._corpora) + general > 1, "neutral_" * neutral + "mediator"),
        }
        self._prompts = {role: prompts[name] for role, (taken, name) in seats.items() if taken}
        self._chat = chat
        self.edition = digest(repr((chat.seat(*self._prompts), self._prompts)))

    def check(self, claim: Claim, others: Sequence[Advocate], listener: Listener | None) -> Check:
        advocates = self._advocates(claim.text)
        speakers = [advocate.speaker for advocate in advocates]
        mediator: ChatMediator | NoMediator = NoMediator()
        if "mediator" in self._prompts:
            speakers.append(self._speaker("mediator"))
            mediator = ChatMediator(speakers[-1], self._library.encoders, self._neutral)
        # Unlike an executor, this pool does not make Ctrl-C wait for a slow server.
        with ThreadPool(len(advocates)) as pool:
            check = debate(claim, [*advocates, *others], mediator, pool.map, listener)
        failures = ((a.advocate, a.error) for held in check.rounds for a in held.assessments)
        for advocate, error in dict.fromkeys(failures):
            if error:
                log.warning("The debate went on without an answer from %s. %s", advocate, error)
        return check.model_copy(update={"calls": tuple(c for s in speakers for c in s.calls)})

    def _advocates(self, claim: str) -> list[CorpusAdvocate | GeneralAdvocate]:
        library = self._library
        guided = [
            c for c in self._corpora if c.standing == "assessment" and c is not library.primer
        ]
        guides = library.primer.search(plain_words(claim), RERANKED) if guided else []
        advocates: list[CorpusAdvocate | GeneralAdvocate] = [
            CorpusAdvocate(
                corpus,
                guides if corpus in guided else (),
                self._speaker("advocate", corpus.name),
                library.encoders,
            )
            for corpus in self._corpora
        ]
        if "general" in self._prompts:
            advocates.append(GeneralAdvocate(self._speaker("general", GENERAL), library.encoders))
        return advocates

    def _speaker(self, role: Role, advocate: str | None = None) -> Speaker:
        return Speaker(self._chat, role, self._prompts[role], advocate)
