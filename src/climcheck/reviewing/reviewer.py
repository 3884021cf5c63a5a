"""Reviews articles: finds their claims, and checks each once."""

import re
from collections.abc import Iterator, Sequence
from contextlib import closing
from typing import TYPE_CHECKING

from climcheck.debate.checker import Checker
from climcheck.debate.resuming import check_each, claims_at_once
from climcheck.errors import InputError
from climcheck.language.plain import tidy
from climcheck.language.voice import is_english
from climcheck.progress import Progress, log, no_progress
from climcheck.records import Check
from climcheck.reviewing.articles import Article
from climcheck.reviewing.finding import find_claims
from climcheck.reviewing.review import Review, ReviewedClaim
from climcheck.reviewing.sentences import FoundClaim, sentences_of
from climcheck.settings import EMBEDDED, Settings
from climcheck.storage.checks.saved import SavedChecks

if TYPE_CHECKING:
    from climcheck.reviewing.extracting import ChatExtractor


class Reviewer:
    """Reviews any number of articles, which `reviewing.reading` makes of text, files and URLs.

    With a chat model, `review` may raise `RunStopped`: put `whole_run` around the whole job.
    """

    def __init__(
        self, settings: Settings, corpora: Sequence[str] = (), neutral: bool = False
    ) -> None:
        self._settings = settings
        self._corpora = corpora
        self._neutral = neutral

    def review(self, article: Article, progress: Progress = no_progress) -> Review:
        """A claim whose check fails has an `error`, and the others go on."""
        warnings: list[str] = []

        def warn(message: str) -> None:
            warnings.append(message)
            log.warning("%s", message)

        for message in article.warnings:
            warn(message)
        checker = Checker(self._settings, self._corpora, self._neutral, progress)
        sentences = sentences_of(article)
        if extractor := self._extractor(checker):
            found = extractor.find_claims(article.text, sentences, progress, warn)
            if self._settings.max_calls and extractor.chat.calls_made:
                checker = self._checker_after(extractor.chat.calls_made, self._settings.max_calls)
        elif is_english(article.text[:5000]):
            found = find_claims(article.text, sentences, checker.library, progress)
        else:
            raise InputError(
                "The text does not seem to be in English, the only language that is read. "
                "Translate it."
            )
        claims = tuple(self._checked(found, article, checker, progress))
        return Review(
            source=article.source,
            title=article.title,
            text=article.text,
            blocks=article.blocks,
            claims=claims,
            extractor=extractor.name if extractor else EMBEDDED,
            warnings=tuple(warnings),
        )

    def _extractor(self, checker: Checker) -> "ChatExtractor | None":
        if self._settings.model in (None, EMBEDDED):
            return None
        from climcheck.reviewing.extracting import ChatExtractor

        return ChatExtractor(self._settings, checker.library)

    def _checker_after(self, calls_made: int, max_calls: int) -> Checker:
        """Finding and checking share one limit on calls."""
        settings = self._settings.model_copy(update={"max_calls": max_calls - calls_made})
        return Checker(settings, self._corpora, self._neutral)

    def _checked(
        self,
        found: Sequence[FoundClaim],
        article: Article,
        checker: Checker,
        progress: Progress,
    ) -> Iterator[ReviewedClaim]:
        saved = SavedChecks(self._settings.home)
        firsts: dict[str, Check] = {}
        distinct: dict[str, str] = {}
        for each in found:
            distinct.setdefault(_gist(each.claim), each.claim)
        checks = check_each(distinct.values(), checker, saved, claims_at_once(self._settings))
        with progress("Checking claims", len(distinct)) as advance, closing(checks):
            for number, each in enumerate(found, 1):
                gist = _gist(each.claim)
                earlier = firsts.get(gist)
                if earlier is None:
                    firsts[gist] = next(checks).model_copy(update={"id": str(number)})
                    advance(1)
                yield ReviewedClaim(
                    **(dict(firsts[gist]) | {"id": str(number)}),
                    **dict(article.place(each.start, each.end)),
                    original=article.text[each.start : each.end],
                    reported=each.reported,
                    repeat_of=earlier.id if earlier else None,
                )


def _gist(claim: str) -> str:
    """Repeats have the same words. A near match may be a negation, or about the other pole."""
    return " ".join(re.findall(r"[-+<>]?\d+(?:[.,]\d+)*|\w+|[%$€£]", tidy(claim).casefold()))
