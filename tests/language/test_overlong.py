import pytest

from climcheck.claims.cleaning import as_model_reads
from climcheck.claims.reader import parse_claim
from climcheck.grounding.scope import Premise
from climcheck.grounding.witness import pair_up
from climcheck.language.english import is_english

RUNS = {"digits": "7" * 1958, "groups": "1" + ",000" * 480, "letters": "xq" * 950, "a": "a1" * 950}


@pytest.mark.parametrize("run", RUNS.values(), ids=RUNS)
def test_an_overlong_word_is_never_confirmed_or_read_in_full(run):
    claim = f"The sea has risen by {run} metres."
    assert "too long" in parse_claim(claim).set_aside
    assert not pair_up(claim, Premise("The sea has risen."), 1.0).may_support
    assert len(as_model_reads(claim)) < 50


def test_an_overlong_figure_does_not_make_a_claim_foreign():
    assert is_english(f"Sea level rose by {RUNS['digits']} metres.")


@pytest.mark.parametrize(
    "claim",
    [
        "The ocean gained 14,000,000,000,000,000,000,000 joules.",
        "The air holds less dichlorodifluoromethane.",
        f"The sea is rising https://example.org/{'a1' * 40}",
    ],
)
def test_long_real_words_figures_and_addresses_are_read(claim):
    assert parse_claim(claim).set_aside is None


def test_a_sentence_written_without_spaces_is_not_an_overlong_word():
    assert "in English" in parse_claim("海平面正在上升" * 12).set_aside
