"""Searches OpenAlex's abstracts, for a claim or a question that our own sources may not cover."""

import re
from collections.abc import Sequence
from functools import lru_cache
from urllib.parse import urlsplit

from climcheck.claims.reader import Claim
from climcheck.debate.embedded.advocate import finding_of, premise_of
from climcheck.debate.weighing import assessment_of
from climcheck.encoders.encoders import Encoders, unit
from climcheck.errors import ClimcheckError
from climcheck.grounding.witness import ground, pair_up
from climcheck.language.mood import reports_a_view
from climcheck.language.plain import plain_words
from climcheck.library.corpus import Hit, best_of_each_passage
from climcheck.library.fetching.abstracts import FIELDS, abstract_of, is_retracted, origins_of
from climcheck.library.passages import Passage
from climcheck.net.http import Http, Patience
from climcheck.net.openalex import OpenAlex
from climcheck.progress import log
from climcheck.records import Assessment, Check, FollowUp, Standing
from climcheck.settings import Settings

ONLINE = "OpenAlex search"  # No corpus can have this name.
FILTERS = "has_abstract:true,is_retracted:false,language:en,type:article|review"
WORKS = 25
MOST_PARTS = 4
MOST_WORDS = 8  # Of each part. A work must have them all.
LONGEST_WORD = 30
LONGEST_SENTENCE = 1000  # characters
SEARCHES_KEPT = 64
RERANKED = 16
# Entailment models call unrelated text a contradiction, so such text is never read.
LEAST_SIMILARITY = 0.5
READ = 4
_PATIENCE = Patience(attempts=2, longest_wait=5)  # Somebody is waiting, and has a verdict anyway.

# Words that say which way a claim leans are left out too, so that both sides are found.
_NOT_SEARCHED = re.compile(
    r"an?|the|and|or|but|if|so|as|at|by|for|from|in|into|of|on|to|with|without|than|then|that"
    r"|th[eo]se|this|there|their|they|them|its?|we|our|us|you|your|i|my|he|she|his|her|is|are|was"
    r"|were|be|been|being|ha[sd]|have|having|do|does|did|will|would|can|cannot|could|may|might|must"
    r"|should|not?|never|none|nothing|all|any|some|every|each|more|most|less|fewer|much|many|very"
    r"|just|only|also|now|today|still|already|since|because|about|over|under|up|down|out|what|which"
    r"|who|why|how|when|where|really|actually|ever|even|get|gets|getting|got|ma[dk]es?|making"
    r"|percent|per|cent|times|twice|half|(?:in|de)creas\w+|ris(?:es?|en|ing)|rose|fall(?:s|en|ing)?"
    r"|fell|(?:high|low|fast|slow)er|\w+n't|\w+'(?:re|ve|ll)|\w"
)
# What a study set out to do is not what it found.
_AIM = re.compile(
    r"\b(?:whether|hypothesi[sz]\w+|(?:aim|objective|purpose|goal)s? (?:to|of|is|was)"
    r"|(?:we|study|paper) (?:ask|investigate|examine|explore|test)(?:e?[sd])?)\b",
    re.IGNORECASE,
)


def disclosure(settings: Settings) -> str:
    """What is sent where, to be shown before anything is."""
    host = urlsplit(settings.openalex_url).hostname
    return f"The main words of each claim or question are sent to OpenAlex, at {host}."


class AbstractSearch:
    """Threads may share one."""

    def __init__(self, settings: Settings, encoders: Encoders) -> None:
        self.encoders = encoders
        self._openalex = OpenAlex(Http(patience=_PATIENCE), settings)
        self._listed = lru_cache(SEARCHES_KEPT)(self._list)

    def abstracts(self, *texts: str) -> Sequence[Passage]:
        """Those on any of the texts, by one request. Raises `ClimcheckError` if it fails."""
        groups = dict.fromkeys(filter(None, (_main_words(text)[:MOST_WORDS] for text in texts)))
        return self._listed(tuple(groups)[:MOST_PARTS]) if groups else ()

    def sentences(self, text: str, abstracts: Sequence[Passage]) -> list[Hit]:
        """The abstracts' own statements that are near to a text, best first."""
        text = plain_words(text)
        wanted = _stems(text)
        found = [
            (len(wanted & _stems(plain)), (number, sentence), plain)
            for number, abstract in enumerate(abstracts)
            for sentence in range(len(abstract.spans))
            if len(plain := plain_words(abstract.quote(sentence))) <= LONGEST_SENTENCE
            and not (reports_a_view(plain) or _AIM.search(plain))
        ]
        found = [each for each in sorted(found, key=lambda each: -each[0]) if each[0]][:RERANKED]
        if not found:
            return []
        vectors = unit(self.encoders.embed([text, *(plain for _, _, plain in found)]))
        relevances = self.encoders.rerank([(text, plain) for _, _, plain in found])
        hits = [
            Hit(ONLINE, key, abstracts[key[0]], plain, relevance, float(vector @ vectors[0]), False)
            for (_, key, plain), relevance, vector in zip(
                found, relevances, vectors[1:], strict=True
            )
        ]
        return sorted((h for h in hits if h.similarity >= LEAST_SIMILARITY), key=lambda h: -h.score)

    def _list(self, groups: tuple[tuple[str, ...], ...]) -> tuple[Passage, ...]:
        works = self._openalex.search(groups, FILTERS, FIELDS, WORKS)[:WORKS]
        # One work can be listed twice, with only one of its copies marked as retracted.
        retracted = {origins_of(work)[0] for work in works if is_retracted(work)}
        distinct: dict[str, Passage] = {}
        for work in works:
            if origins_of(work)[0] not in retracted and (abstract := abstract_of(work)):
                distinct.setdefault((abstract.title or "").casefold(), abstract)
        return tuple(distinct.values())


class OnlineAdvocate:
    """Made for one claim. It searches once, however often it is asked."""

    name = ONLINE
    standing: Standing | None = "literature"

    def __init__(self, search: AbstractSearch) -> None:
        self._search = search
        self._answer: Assessment | None = None

    def assess(self, claim: Claim) -> Assessment:
        self._answer = self._answer or self._study(claim)
        return self._answer

    def reassess(
        self, claim: Claim, follow_up: FollowUp, panel: Sequence[Assessment]
    ) -> Assessment:
        return self.assess(claim)

    def _study(self, claim: Claim) -> Assessment:
        if claim.subject not in ("checkable", "local"):
            return assessment_of(self, claim, [])
        try:
            abstracts = self._search.abstracts(*(part.in_full for part in claim.parts))
        except ClimcheckError as error:
            return Assessment(
                advocate=ONLINE, standing=self.standing, verdict=None, error=str(error)
            )
        findings = []
        for statement in (part.in_full for part in claim.parts):
            pairs = [
                (hit, pair_up(statement, premise_of(hit), hit.relevance, claim.as_of))
                for hit in self._search.sentences(statement, abstracts)
            ]
            # A study speaks once, through its best sentence that is within scope.
            readable = best_of_each_passage([hit for hit, pair in pairs if pair.is_worth_reading])
            chosen = [each for each in pairs if each[0] in readable[:READ]] or pairs[:1]
            read = ground(self._search.encoders, [pair for _, pair in chosen])
            findings += [
                finding_of(statement, found, [hit])
                for (hit, _), found in zip(chosen, read, strict=True)
            ]
        return assessment_of(self, claim, findings)


def with_notice(check: Check) -> Check:
    """The check, saying that the search failed, or which of its evidence is a single study."""
    answers = (each for held in check.rounds[-1:] for each in held.assessments)
    if error := next((each.error for each in answers if each.advocate == ONLINE), None):
        notice = f"The online search failed, so only offline sources were used. {error}"
        log.warning("%s", notice)
        return check.model_copy(update={"summary": f"{check.summary} ({notice})"})
    online = [(number, e) for number, e in enumerate(check.evidence, 1) if e.corpus == ONLINE]
    if not online:
        return check
    numbers = ", ".join(f"[{number}]" for number, _ in online)
    count = len({evidence.source_id for _, evidence in online})
    studies = "the abstract of one study" if count == 1 else f"the abstracts of {count} studies"
    notice = f"{numbers} {'come' if online[1:] else 'comes'} from {studies}, found online."
    deciding = {each.corpus for each in check.evidence if each.stance != "context"}
    if deciding == {ONLINE} and check.credibility:
        notice += " The verdict rests on nothing else, and a single study can be wrong."
        check = check.model_copy(update={"resolution": "best_supported"})
    return check.model_copy(update={"summary": f"{check.summary} {notice}"})


def _main_words(text: str) -> tuple[str, ...]:
    words = re.findall(r"[^\W\d_]+(?:'[a-z]+)?", plain_words(text).lower())
    bare = (word.removesuffix("'s") for word in words if len(word) <= LONGEST_WORD)
    return tuple(dict.fromkeys(word for word in bare if not _NOT_SEARCHED.fullmatch(word)))


def _stems(text: str) -> set[str]:
    return {word.rstrip("s")[:5] for word in _main_words(text)}
