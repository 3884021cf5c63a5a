"""The debate as small encoders hold it, with no key and no GPU."""

from collections.abc import Sequence
from functools import partial
from multiprocessing.pool import ThreadPool

from climcheck.claims.reader import Claim
from climcheck.debate.embedded.advocate import (
    LEAST_SIMILARITY,
    RERANKED,
    Nearest,
    PrimerAdvocate,
    TextAdvocate,
)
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
        search = partial(
            self._library.primer.search, depth=RERANKED, least_similarity=LEAST_SIMILARITY
        )
        # One advocate alone would often leave a core idle.
        with ThreadPool(len(self._corpora) + len(others) + 1) as pool:
            searches = {p.in_full: pool.apply_async(search, [p.in_full]) for p in claim.parts}
            advocates = self._advocates(lambda statement: searches[statement].get())
            return debate(claim, [*advocates, *others], self._mediator, pool.map, listener)

    def _advocates(self, nearest: Nearest) -> list[TextAdvocate]:
        primer, encoders = self._library.primer, self._library.encoders
        return [
            PrimerAdvocate(primer, encoders, nearest)
            if corpus is primer
            else TextAdvocate(corpus, encoders, nearest)
            for corpus in self._corpora
        ]
