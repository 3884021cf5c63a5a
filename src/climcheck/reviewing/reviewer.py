"""Reviews articles: finds their claims, and checks each once."""

import re
from bisect import bisect_left
from collections.abc import Iterator, Sequence
from contextlib import closing
from datetime import date
from itertools import accumulate

from climcheck.debate.resuming import Batch, DatedClaim
from climcheck.errors import InputError
from climcheck.language.foreign.identifying import ENGLISH, TESTED, language_of, untested
from climcheck.language.plain import tidy
from climcheck.library.library import Library
from climcheck.progress import Progress, log, no_progress
from climcheck.records import Check
from climcheck.reviewing.articles import Article
from climcheck.reviewing.extracting import ChatExtractor
from climcheck.reviewing.finding import find_claims
from climcheck.reviewing.review import Review, ReviewedClaim, SkippedSentence
from climcheck.reviewing.sentences import ArticleSentence, FoundClaim, sentences_of
from climcheck.settings import EMBEDDED

# In Hindi, vowel signs that are no letters to `re` tell one word from another.
_GIST = re.compile(r"[-+<>]?\d+(?:[.,]\d+)*|[\w\u0900-\u0963]+|[%$€£]")


class Reviewer:
    """Reviews any number of articles, which `reviewing.inputs` makes of text, files and URLs.

    With a chat model, `review` may raise `RunStopped`: put `whole_run` around the whole job.
    """

    def __init__(self, library: Library, batch: Batch, extractor: ChatExtractor | None) -> None:
        self._library = library
        self._batch = batch
        self._extractor = extractor

    def review(
        self, article: Article, progress: Progress = no_progress, as_of: date | None = None
    ) -> Review:
        """A claim whose check fails has an `error`, and the others go on.

        With no `as_of`, the claims are judged for the article's own date, if it gives one.
        """
        warnings: list[str] = []

        def warn(message: str) -> None:
            warnings.append(message)
            log.warning("%s", message)

        for message in article.warnings:
            warn(message)
        language = language_of(article.text[:5000])
        sentences = sentences_of(article, language)
        if extractor := self._extractor:
            found = extractor.find_claims(article.text, sentences, progress, warn)
        elif language == ENGLISH:
            found = find_claims(article.text, sentences, self._library, progress)
        elif language in TESTED:
            from climcheck.reviewing.foreign import find_foreign_claims

            found = find_foreign_claims(sentences, language, self._library.encoders, progress)
        else:
            raise InputError(untested(language))
        day = as_of or article.published
        claims = tuple(self._checked(found, article, progress, day))
        return Review(
            source=article.source,
            title=article.title,
            text=article.text,
            blocks=article.blocks,
            claims=claims,
            skipped=tuple(_skipped(sentences, found, article)),
            as_of=day,
            as_of_from="user" if as_of else "text" if day else None,
            extractor=extractor.name if extractor else EMBEDDED,
            warnings=tuple(warnings),
            language=language,
            ocr=article.ocr,
        )

    def _checked(
        self, found: Sequence[FoundClaim], article: Article, progress: Progress, as_of: date | None
    ) -> Iterator[ReviewedClaim]:
        firsts: dict[str, Check] = {}
        distinct: dict[str, str] = {}
        for each in found:
            distinct.setdefault(_gist(each.claim), each.claim)
        checks = self._batch.check_each(DatedClaim(claim, as_of) for claim in distinct.values())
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
                    rejected=each.rejected,
                    repeat_of=earlier.id if earlier else None,
                )
        self._batch.finish(distinct.values())


def _skipped(
    sentences: Sequence[ArticleSentence], found: Sequence[FoundClaim], article: Article
) -> Iterator[SkippedSentence]:
    starts = [each.start for each in found]
    reach = [0, *accumulate((each.end for each in found), max)]
    for each in sentences:
        if reach[bisect_left(starts, each.end)] <= each.start:
            place = article.place(each.start, each.end)
            yield SkippedSentence(**dict(place), text=article.text[each.start : each.end])


def _gist(claim: str) -> str:
    """Repeats have the same words. A near match may be a negation, or about the other pole."""
    return " ".join(_GIST.findall(tidy(claim).casefold()))
