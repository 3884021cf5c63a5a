"""The debate as small encoders hold it, with no key and no GPU."""

from collections.abc import Sequence
from functools import cache, partial

from climcheck.claims.reader import Claim
from climcheck.debate.embedded.advocate import RERANKED, PrimerAdvocate, TextAdvocate
from climcheck.debate.embedded.mediator import EmbeddedMediator
from climcheck.debate.loop import Listener, debate
from climcheck.debate.roles import Advocate
from climcheck.library.corpus import Corpus
from climcheck.library.library import Library
from climcheck.records import Check
from climcheck.verdicts import Verdict


class EmbeddedEngine:
    edition = ""  # It has no model or prompt that the rules' own edition does not cover.

    def __init__(
        self, library: Library, corpora: Sequence[Corpus], threshold: float, neutral: bool
    ) -> None:
        self._library = library
        self._corpora = corpora
        self._mediator = EmbeddedMediator(threshold, neutral)

    def check(self, claim: Claim, others: Sequence[Advocate], listener: Listener | None) -> Check:
        if claim.set_aside:
            verdict = Verdict.NOT_ENOUGH_INFORMATION
            return Check(claim=claim.text, verdict=verdict, summary=claim.set_aside)
        primer, encoders = self._library.primer, self._library.encoders
        nearest = cache(partial(primer.search, depth=RERANKED))
        advocates = [
            PrimerAdvocate(primer, encoders, nearest)
            if corpus is primer
            else TextAdvocate(corpus, encoders, nearest)
            for corpus in self._corpora
        ]
        return debate(claim, [*advocates, *others], self._mediator, listener=listener)
