"""From the lines that the engine saw to a post's text. No model is loaded."""

import pytest

from climcheck.formats.ocr.engine import SeenLine
from climcheck.formats.ocr.furniture import is_furniture
from climcheck.formats.ocr.posts import post_of
from climcheck.formats.ocr.slips import without_slips

FAINT, BOLD = {"contrast": 140}, {"stroke": 0.18}
FIRST, SECOND = (
    "Arctic sea ice has shrunk in every decade",
    "for which there are satellite records.",
)


def line(row, text, left=0, size=20, stroke=0.1, contrast=250):
    return SeenLine(text, left, left + len(text) * size / 2, 28 * row, size, stroke, contrast)


def test_a_post_is_parted_from_its_surroundings():
    post = post_of(
        [
            line(0, "Weather Notes", 60, **BOLD),
            line(0.5, "Follow", 340, **BOLD),
            line(1, "Helping founders grow their teams", 60, size=17, **FAINT),
            line(2, "@weathernotes · 5h", 60, **FAINT),
            line(3, FIRST),
            line(4, SECOND),
            line(5, "312 Reposts 2,041 Likes"),
        ]
    )
    assert post.paragraphs == (f"{FIRST} {SECOND}",)
    assert len(post.left_out) == 5


@pytest.mark.parametrize(
    "rows",
    [
        ["The world has not warmed at all ever since", "1998"],
        ["Greenland was as warm as it is today about", "1000 years ago"],
        ["Seas will rise by a metre, and maybe even", "more"],
        ["Sea ice covered its least area of any year on", "September 16, 2012"],
        ["THE GREAT BARRIER REEF", "IS DOING FINE"],
    ],
)
def test_a_last_line_that_looks_like_a_count_stays_in_its_sentence(rows):
    lines = [line(0, "@jo · 5h", **FAINT), *(line(n, row) for n, row in enumerate(rows, 1))]
    assert post_of(lines).paragraphs == (" ".join(rows),)


@pytest.mark.parametrize(
    "text",
    ["CO2 is plant food", "Seas rose 2m", "No Warming Since May 1998", "Ask @NASA about the ice"],
)
def test_a_short_claim_is_not_furniture(text):
    assert not is_furniture(text)


def test_a_short_claim_stays_beside_a_longer_reply():
    lines = [line(0, "@jo · 5h"), line(1, "Glaciers Keep Growing", **BOLD), line(4, FIRST)]
    assert post_of(lines).paragraphs == ("Glaciers Keep Growing", FIRST)


def test_a_caption_loses_its_signature_and_a_message_its_time():
    lines = [
        line(0, "weathernotes", **BOLD),
        line(4, "9 likes"),
        line(5, f"weathernotes {FIRST} 14:07"),
    ]
    assert post_of(lines).paragraphs == (FIRST,)
    assert post_of([line(0, "It was 40°C at 14:07")]).paragraphs == ("It was 40°C at 14:07",)


def test_an_emoji_does_not_end_a_line_but_a_gutter_does():
    assert post_of([line(0, "Seas are"), line(0, "rising", 125)]).paragraphs == ("Seas are rising",)
    rows = [FIRST.lower()] * 3
    columns = [line(n, row, left) for n, row in enumerate(rows) for left in (0, 450)]
    assert post_of(columns).paragraphs == (" ".join(rows),) * 2


def test_capitals_over_a_photograph_stay_one_sentence_though_their_strokes_vary():
    rows = ["GLOBAL EMISSIONS FELL", "ONLY ABOUT 5% IN 2020", "WITH THE WORLD AT HOME"]
    lines = [line(n, row, stroke=0.1 + 0.05 * (n % 2)) for n, row in enumerate(rows)]
    assert post_of(lines).paragraphs == (" ".join(rows),)


def test_the_items_of_a_list_stay_apart():
    items = ("• Seas are rising along most coasts", "• Ice is melting in most ranges")
    assert post_of([line(n, item) for n, item in enumerate(items)]).paragraphs == items


@pytest.mark.parametrize(
    ("seen", "meant"),
    [
        ("C02 rose by50%since 19O0", "CO2 rose by 50% since 1900"),
        ("The lPCC says 1.5℃，not 2oC", "The IPCC says 1.5°C, not 2°C"),
        ("N2O and H2O, at 10 l a day, on example.org/a", None),
        ("CO 2.5 times higher", None),
        ("全球变暖，海平面上升", None),
    ],
)
def test_only_slips_with_one_reading_are_mended(seen, meant):
    assert without_slips(seen) == (meant or seen)
