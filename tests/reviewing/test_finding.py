import pytest
from samples import GLACIERS, SEAS

from climcheck.claims.attribution import voices
from climcheck.claims.statements import statements_of
from climcheck.progress import no_progress
from climcheck.reviewing.finding import find_claims
from climcheck.reviewing.inputs import from_bytes, from_text
from climcheck.reviewing.sentences import sentences_of

MYTH = "global warming stopped in 1998"


@pytest.fixture
def find(library):
    return lambda text: find_claims(text, sentences_of(from_text(text)), library, no_progress)


def first_voiced(text):
    return next(
        part
        for parts in voices(sentences_of(from_text(text)))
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
    ((part,),) = voices(sentences_of(from_text(words)))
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


def claims_in(text, name="article.txt"):
    sentences = sentences_of(from_bytes(text.encode(), name))
    return [each.claim for found in statements_of(sentences) for each in found]


@pytest.mark.parametrize(
    ("text", "claim"),
    [
        ("He said that ice is melting, but that we are safe.", "Ice is melting, but we are safe."),
        (
            "He said that ice is melting, but that is not all.",
            "Ice is melting, but that is not all.",
        ),
        ("Sea levels, she said, are rising.", "Sea levels are rising."),
        ('"Coal is clean," said the boss, but few agree.', "Coal is clean, but few agree."),
        ("Nor is methane harmless. It traps much heat.", "It traps much heat."),
        ("Scientists measured the glaciers. They are shrinking.", "They are shrinking."),
        ("Coal is dirty. It takes years to build a plant.", "It takes years to build a plant."),
        ("Nor did he say that seas are falling.", None),
        ("Seas are falling, and experts say that ice is growing.", None),
        ("The idea that CO2 warms the planet dates from 1896.", None),
        ("There is no evidence that hurricanes are more frequent.", None),
    ],
)
def test_a_rewording_is_a_sentence_that_follows_or_else_the_original_stands(text, claim):
    assert claims_in(text)[-1] == (claim or text)


@pytest.mark.parametrize(
    ("name", "opening"), [("a.txt", "{}"), ("a.txt", "{}:"), ("a.md", "## {}"), ("a.md", "{}:")]
)
def test_a_bullet_keeps_the_condition_above_it(name, opening):
    condition = "If emissions keep rising, by 2100"
    text = f"{opening.format(condition)}\n\n- Seas will be a metre higher\n- Seas have risen too"
    assert claims_in(text, name) == [
        f"{condition}, seas will be a metre higher.",
        "Seas have risen too.",
    ]


def test_a_headline_is_a_claim_and_a_title_is_not():
    text = "# Global warming has stopped\n\n## Why the seas are rising\n\n## Rivers at risk"
    assert claims_in(text) == ["Global warming has stopped."]


def test_a_table_is_read_cell_by_cell():
    table = (
        "| Sign | Change |\n|-|-|\n| Sea level | Up 20 cm since 1900 |\n| Ice | has thinned fast |"
    )
    assert claims_in(table, "a.md") == ["Sea level: Up 20 cm since 1900.", "Ice has thinned fast."]
    myths = from_text(f"| Myth | Fact |\n|-|-|\n| So {MYTH} | {SEAS} |")
    assert [part.rejected for (part,) in voices(sentences_of(myths))][-2:] == [True, False]


def test_claims_on_energy_and_transport_are_found(find):
    claims = ["Heat pumps use a third of the energy of a boiler.", "Trains emit less than planes."]
    assert [each.claim for each in find(" We had lunch at noon. ".join(claims))] == claims


def test_the_pasted_transcript_has_three_claims(library, shared_data):
    article = from_text((shared_data / "awkward" / "pasted_transcript.txt").read_text())
    found = find_claims(article.text, sentences_of(article), library, no_progress)
    assert [(each.claim, article.place(each.start, each.end).time) for each in found] == [
        ("Global warming stopped in 1998.", 0),
        ("Sea levels are rising around the world.", 7),
        ("Volcanoes emit more CO2 than humans.", 10),
    ]
