import pytest
from samples import GLACIERS, SEAS

from climcheck.progress import no_progress
from climcheck.reviewing.attribution import voices
from climcheck.reviewing.finding import find_claims
from climcheck.reviewing.inputs import from_text
from climcheck.reviewing.sentences import sentences_of

MYTH = "global warming stopped in 1998"


@pytest.fixture
def find(library):
    return lambda text: find_claims(text, sentences_of(from_text(text)), library, no_progress)


def first_voiced(text):
    return next(
        part
        for _, parts in voices(sentences_of(from_text(text)))
        for part in parts
        if MYTH in part.words
    )


def test_claims_are_found_in_place_and_the_rest_is_left(find):
    text = (
        f"Good evening, and welcome. {SEAS} I think ministers should be ashamed. Is the ice "
        f"melting? The council meets on Tuesday. Let's turn to glaciers.\n\n{GLACIERS} United won."
    )
    assert [text[each.start : each.end] for each in find(text)] == [SEAS, GLACIERS]


@pytest.mark.parametrize(
    "frame",
    [
        "Myth: {}.",
        "Myth 2\n\n{}.",
        '# "{}"',
        "Sceptics claim {}.",
        "Many people believe that {}.",
        "You may have heard that {}.",
        "It is a myth that {}.",
        "The claim that {} is simply false.",
        "The idea that {} has been debunked.",
        "There is no evidence for the claim that {}.",
        "The senator said that {}. This is not true.",
        "The senator claimed that {}. In fact, the hottest years came later.",
        '"{}," the senator said. He is wrong.',
        '"We all know {}. It is over," one viral post reads.',
        "Some say {}, but the record shows more warming.",
        "Despite claims that {}, the world is hotter.",
        "So {}. Wrong.",
    ],
)
def test_a_view_that_is_given_to_be_rejected_is_reported(frame):
    assert first_voiced(frame.format(MYTH)).reported


@pytest.mark.parametrize(
    "frame",
    [
        "Fact: {}.",
        "The senator said that {}.",
        "A study says {}. In fact, it has cooled.",
        "We know {}. There is no evidence that it has resumed.",
        "We know {}. I think the models are wrong.",
        "Guest: I know {}.\nHost: That is false.",
    ],
)
def test_a_view_that_the_text_does_not_reject_is_not_reported(frame):
    assert not first_voiced(frame.format(MYTH)).reported


@pytest.mark.parametrize(
    "words",
    [
        "Burning coal adds carbon dioxide to the air.",
        "Extreme heat claims thousands of lives a year.",
        "No scientist believes that the sun is the cause.",
        "Some 97% of scientists say that humans cause warming.",
        "Global warming is a myth that was made up to raise taxes.",
        "Seas are rising, and heat adds to the rise.",
    ],
)
def test_words_that_belong_to_the_claim_are_not_taken_for_its_frame(words):
    ((_, (part,)),) = voices(sentences_of(from_text(words)))
    assert (part.words, part.reported) == (words, False)


def test_a_myth_and_its_answer_in_one_sentence_each_have_their_place(find):
    text = f"Sceptics say {MYTH}, but the last decade was the hottest on record."
    assert [(text[each.start : each.end], each.reported) for each in find(text)] == [
        (MYTH, True),
        ("the last decade was the hottest on record.", False),
    ]


@pytest.mark.parametrize(
    ("text", "claim"),
    [
        ("Arctic sea ice is in trouble. It has shrunk since 1979.", "Arctic sea ice has shrunk"),
        ("Consider the glaciers. They're melting faster than ever.", "The glaciers are melting"),
        ("Sea level is measured by satellites. It's risen since 1993.", "Sea level has risen"),
        ("Polar bears\n\nTheir numbers have doubled since 1960.", "Polar bears' numbers have"),
        ("Arctic sea ice\n\nExtent has fallen by 40% since 1979.", "Arctic sea ice: Extent has"),
        ("The ocean is warming. This causes sea levels to rise.", "The ocean is warming. This"),
        ("The ocean is warm. It is likely that droughts will get worse.", "It is likely that"),
        ("And, um, the, the seas are rising faster, NASA says.", "The seas are rising faster."),
    ],
)
def test_a_claim_is_made_to_stand_alone(find, text, claim):
    assert find(text)[-1].claim.startswith(claim)
