"""A country's rank among countries, or a source's among sources of power."""

from contextlib import suppress
from dataclasses import replace

from climcheck.language.places import country_code, lies_within
from climcheck.series import wording
from climcheck.series.catalogue import WORLD
from climcheck.series.judging.findings import Case, SeriesFinding, dots
from climcheck.series.judging.ranks import placed
from climcheck.series.questions import MIX, PARTS, SOURCES, SeriesQuestion, Subject
from climcheck.series.tracks import Track, UncoveredError
from climcheck.series.wording import Span

_METHOD = "Each one's value for the same years, in order"
_RIVALS_PLOTTED = 3


def league(case: Case) -> SeriesFinding:
    track, question, span = case.track, case.question, case.cover()
    value, rivals = track.mean(span), _rivals(case, span)
    if not rivals:
        raise UncoveredError
    rivals.sort(key=lambda rival: -question.direction * rival.mean(span))
    values = [rival.mean(span) for rival in rivals]
    rank = 1 + sum(question.direction * (each - value) > 0 for each in values)
    values.insert(rank - 1, value)
    # Near neighbours change places from year to year, and with the gases that are counted.
    near = value * (0.1 if case.says("any gas") or not case.period else 0.03)
    word, field = wording.superlative(question.direction), question.field or WORLD
    among = "sources" if field in (MIX, *PARTS) else f"countries in {wording.place_name(field)}"
    fact = (
        f"{track.what} {track.was} {track.amount(value)} in {wording.span(span)}, the "
        f"{wording.ranked(rank, word)} of {len(values)} {among}; the "
        f"{'next' if rank == 1 else word} was {rivals[0].short_name(track)}, at "
        f"{track.amount(rivals[0].mean(span))}"
    )
    marks, plotted = [dots(track, wording.span(span), span)], rivals[:_RIVALS_PLOTTED]
    return SeriesFinding(
        placed(case, values, rank, near), track, fact, span, _METHOD, marks, plotted
    )


def entrants(question: SeriesQuestion, track: Track) -> list[Subject]:
    """The countries of the question's region, or its sources of power."""
    subject, field = question.subject, question.field or WORLD
    if field in (MIX, *PARTS):
        return [replace(subject, parts=(part,)) for part in PARTS.get(field, SOURCES)]
    return [
        replace(subject, places=(place,))
        for place in filter(country_code, track.holding.label.places)
        if field == WORLD or lies_within(place, field)
    ]


def _rivals(case: Case, span: Span) -> list[Track]:
    subject, found = case.question.subject, []
    own = {each for part in subject.parts for each in PARTS.get(part, (part,))}
    for rival in entrants(case.question, case.track):
        if case.question.field in (MIX, *PARTS):
            is_a_part_of_it = rival.parts[0] in own
        else:
            is_a_part_of_it = lies_within(rival.places[0], subject.places[0])
        with suppress(UncoveredError):
            track = case.finder.track(case.track.holding, rival)
            if track.last == span[1] - 1:  # One that has not reported yet is still in the running.
                track = replace(track, years={**track.years, span[1]: track.years[track.last]})
            track.mean(span)
            found += [] if is_a_part_of_it else [track]
    return found
