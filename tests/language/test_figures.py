import math

import pytest
from hypothesis import given
from hypothesis import strategies as st

from climcheck.language.figures import compare_figures, describe_conflict


def counts(claim, evidence):
    result = compare_figures(claim, evidence)
    return result.agreeing, result.conflicting, result.unmatched


@pytest.mark.parametrize(
    ("claim", "evidence", "aligned"),
    [
        ("Reefs shrink 90% at 1.5°C", "Reefs lose 70 to 90%", "Reefs shrink 70 to 90% at 1.5°C"),
        ("Seas rose eight inches", "by 0.20 [0.15 to 0.25] m", "Seas rose 0.20 [0.15 to 0.25] m"),
        ("It is two degrees Fahrenheit hotter", "by 1.09°C", "It is 1.09°C hotter"),
        ("Over three billion people", "for 3.3 to 3.6 billion people", "3.3 to 3.6 billion people"),
        ("It rose by half", "a 47% rise", "It rose by 47%"),
        ("Half the lakes froze", "in about 47% of them", "About 47% of the lakes froze"),
        ("One in five people moved", "for 21% of them", "21% of people moved"),
        ("It fell by 48%", "Nearly half of it went", "It fell by nearly half"),
        ("It is 48% lower", "Nearly half of it went", "It is 48% lower"),
        ("We saw an 80% fall", "by about 78%", "We saw a 78% fall"),
        ("We saw a 1 m rise", "by a metre", "We saw a 1 m rise"),
        ("We saw a 4% rise", "by between 3 and 5%", "We saw a 3 to 5% rise"),
        ("Seas rise 4 cm a decade", "by 3.7 mm per year", "Seas rise 3.7 mm per year"),
        ("We lose 270 Gt of ice a year", "266 Gt per year", "We lose 266 Gt of ice per year"),
        ("It was 280 ppm", "from 278 to 410 ppm", "It was 278 ppm"),
        ("It is 0.04% of air", "at 410 ppm", "It is 410 ppm of air"),
        ("It warms twice as fast", "2.1 times as fast", "It warms 2.1 times as fast"),
        ("The pace has doubled", "2.1 times as fast", "The pace has doubled"),
        ("Methane has more than doubled", "it rose by 156%", "Methane has more than doubled"),
        (
            "The highest in 800,000 years",
            "in two million years",
            "The highest in two million years",
        ),
        ("Seas rise up to a metre", "by 0.6 to 1.0 m", "Seas rise 0.6 to 1.0 m"),
    ],
)
def test_an_agreeing_figure_takes_the_words_of_the_evidence(claim, evidence, aligned):
    assert counts(claim, evidence) == (1, 0, 0)
    assert compare_figures(claim, evidence).aligned_claim == aligned
    assert describe_conflict(claim, evidence) is None


@pytest.mark.parametrize(
    ("claim", "evidence", "aligned"),
    [
        ("Seas rose about three feet", "by 0.20 m", "Seas rose about 0.91 m"),
        ("Seas rose between 3 and 6 feet", "by 20 cm", "Seas rose between 91 and 180 cm"),
        ("Seas rise up to five metres", "by 0.6 to 1.0 m", "Seas rise up to 5 m"),
        ("Seas rise an inch a decade", "by 3.7 mm per year", "Seas rise 2.5 mm per year"),
        ("It warmed less than one degree", "by 1.09°C", "It warmed less than 1°C"),
        ("It warmed 3°C", "by half a degree", "It warmed 3 degrees"),
        ("Flying causes a third of it", "2.4% of it", "Flying causes 33% of it"),
        ("More than half of it went", "47% of it", "More than 50% of it went"),
        ("Reefs shrink more than 90%", "by 70 to 90%", "Reefs shrink more than 90%"),
        ("It fell 20%", "by more than 40%", "It fell 20%"),
        ("It costs $2 trillion", "USD 300 billion", "It costs USD 2000 billion"),
        ("The level has doubled", "it increased by 47%", "The level has doubled"),
    ],
)
def test_a_conflicting_figure_takes_the_unit_of_the_evidence(claim, evidence, aligned):
    assert counts(claim, evidence) == (0, 1, 0)
    assert compare_figures(claim, evidence).aligned_claim == aligned


@pytest.mark.parametrize(
    ("claim", "evidence"),
    [
        ("Seas rose 20 cm", "Seas rise 3.7 mm a year"),
        ("The world has warmed 2°C", "Reefs die at 1.5°C"),
        ("It affects 40 countries", "It was run in 12 models"),
        ("It causes 30% of warming", "It stands at 410 ppm"),
        ("It is more than 800 ppm", "It rose by 21%"),
    ],
)
def test_a_figure_with_no_counterpart_is_left_alone(claim, evidence):
    assert counts(claim, evidence) == (0, 0, 1)
    assert compare_figures(claim, evidence).aligned_claim == claim


def test_the_worst_conflict_gives_the_gap_and_the_description():
    claim, evidence = "It warmed 2°C and seas rose three feet", "It was 1.1°C, with 0.20 m of rise"
    assert compare_figures(claim, evidence).gap == pytest.approx(math.log(0.9144 / 0.2))
    assert describe_conflict(claim, evidence) == (
        'the claim says "three feet" where the source says "0.20 m"'
    )


@pytest.mark.parametrize(
    ("figure", "at_edge"), [("90%", True), ("70%", True), ("80%", False), ("up to 90%", False)]
)
def test_only_a_bare_end_of_the_range_is_at_the_edge(figure, at_edge):
    result = compare_figures(f"Reefs shrink by {figure}", "Reefs shrink by 70 to 90%")
    assert (result.agreeing, result.at_edge) == (1, at_edge)


PIECES = "0|3|1.5|-2|2020|half|a|third|twice|to|and|from|between|±|%|°C|m|feet|million|people"
PIECES += "|a year|over|under|up to|$|[1 to 4]|of|or more"
SENTENCES = st.lists(st.sampled_from(PIECES.split("|")), max_size=9).map(" ".join)


@given(SENTENCES, SENTENCES)
def test_any_pair_has_a_finite_gap_and_a_description_only_in_conflict(claim, evidence):
    result = compare_figures(claim, evidence)
    assert 0 <= result.gap < math.inf
    assert (describe_conflict(claim, evidence) is not None) == (result.conflicting > 0)


@given(SENTENCES)
def test_a_sentence_never_conflicts_with_itself(text):
    assert counts(text, text)[1:] == (0, 0)
