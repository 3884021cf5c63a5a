import pytest
from hypothesis import given
from hypothesis import strategies as st

from climcheck.language.english import is_english
from climcheck.language.mood import is_question, reports_a_view
from climcheck.language.plain import confidence_term, plain_words
from climcheck.language.sentences import MAX_CHARACTERS, sentence_spans, split_sentences
from climcheck.language.vocabulary import with_report_terms

PIECES = ["Ice", "so", "is", "it", "and", "but", " ", ". ", ", ", "; ", "\n", "?", "(", '"', "…"]
TEXTS = st.text() | st.lists(st.sampled_from(PIECES), max_size=60).map(" ".join)


@pytest.mark.parametrize(
    "sentences",
    [
        ["It warmed by 1.1°C.", "Seas rose."],
        ["See Lee et al. (2020) and Fig. 3 on the U.S. Midwest.", "It dried."],
        ["Ice melted (high confidence). {2.3, Box 1.1}", "Seas rose."],
        ["A line that\nwraps stays whole."],
    ],
)
def test_sentences_end_where_a_reader_would_end_them(sentences):
    assert split_sentences(" ".join(sentences)) == sentences


@given(TEXTS, st.integers(1, 30))
def test_sentences_lose_no_text_and_stay_short(text, copies):
    text *= copies
    spans = sentence_spans(text)
    assert all(0 < end - start <= MAX_CHARACTERS for start, end in spans)
    assert "".join("".join(split_sentences(text)).split()) == "".join(text.split())


def test_plain_words_drop_apparatus_and_keep_substance():
    text = "Anthropogenic CO₂ rose (by half) (Lee et al., 2020) (very high confidence). {5.2}"
    assert plain_words(text) == "Human-caused carbon dioxide rose (by half)."
    assert confidence_term(text) == "very high confidence"


def test_report_terms_are_added_once():
    assert with_report_terms("Cows emit methane") == "Cows (livestock) emit methane"
    assert with_report_terms("Cows and other livestock") == "Cows and other livestock"


@pytest.mark.parametrize(
    ("text", "asks"),
    [
        ("Is the sea rising?", True),
        ("why is the sea rising", True),
        ("Warming? It stopped years ago.", False),
        ("If the world is warming, why is it snowing?", False),
    ],
)
def test_questions(text, asks):
    assert is_question(text) is asks


@pytest.mark.parametrize("text", ["Der Meeresspiegel steigt immer schneller.", "海平面正在上升"])
def test_other_languages(text):
    assert not is_english(text)


@pytest.mark.parametrize("text", ["Glaciers melt.", "CO2 is plant food", "El Niño causes floods"])
def test_short_english(text):
    assert is_english(text)


def test_a_described_view_is_not_the_sources_own():
    assert reports_a_view("The AR4 concluded that the ice sheet would grow.")
    assert reports_a_view("Some commentators have argued that the sun is to blame.")
    assert not reports_a_view("Since AR5, the evidence of ice loss has grown.")
