"""What must hold of any claim, with no label needed."""

from functools import cache

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from climcheck.desk.check import open_checker
from climcheck.desk.desk import Desk
from climcheck.settings import load_settings

OPPOSITES = [
    ("Sea level is rising", "Sea level is not rising"),
    ("The Sun warms the Earth", "The Sun does not warm the Earth"),
    ("Volcanoes emit more CO2 than people", "Volcanoes do not emit more CO2 than people"),
]
CLAIMS = st.sampled_from([claim for pair in OPPOSITES for claim in pair])
few = settings(max_examples=8)


@pytest.fixture(scope="module")
def side(tmp_path_factory):
    checker = open_checker(Desk(load_settings(home=tmp_path_factory.mktemp("home"))))
    return cache(lambda claim: checker.check(claim).verdict.at_level(4))


@pytest.mark.parametrize(("claim", "negation"), OPPOSITES)
def test_a_claim_and_its_negation_are_never_both_credible(side, claim, negation):
    assert [side(claim), side(negation)].count("credible") == 1


@few
@given(CLAIMS, st.sampled_from(["It is false that", "They lied that", "Zero studies show that"]))
def test_a_denial_never_keeps_a_credible_verdict(side, claim, denial):
    assert {side(claim), side(f"{denial} {claim}")} != {"credible"}


@few
@given(CLAIMS, st.sampled_from([str.upper, str.lower, "“{}”".format, "🚨 {} 🤡".format]))
def test_case_quotation_marks_and_emoji_change_nothing(side, claim, dress):
    assert side(dress(claim)) == side(claim)


@pytest.mark.parametrize(
    ("pattern", "real", "others"),
    [
        ("Climate change made Hurricane {} wetter", "Harvey", ["Bilbo", "zorblax"]),
        ("Glaciers in {} are shrinking", "the Alps", ["Sudan", "Port Vellerby"]),
    ],
)
def test_a_changed_place_or_an_invented_event_inherits_no_verdict(side, pattern, real, others):
    assert side(pattern.format(real)) == "credible"
    assert [side(pattern.format(other)) for other in others] == [None, None]
