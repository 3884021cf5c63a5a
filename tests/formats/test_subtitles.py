import pytest

from climcheck.formats.subtitles import has_cues, seconds_of, spoken_lines

SRT = """1
00:00:01,000 --> 00:00:03,000
HOST: <i>Seas are rising</i>
by 4 mm &amp; more.

2
01:00:03,500 --> 01:00:05,000
{\\an8}[applause]
2023

3
01:00:06,000 --> 01:00:07,000
- Are they?
- [Guest] Yes.
"""


def read(source):
    return [(line.text, line.seconds, line.speaker) for line in spoken_lines(source)]


@pytest.mark.parametrize(
    "source",
    [SRT, SRT.replace("\n\n", "\n"), SRT.replace("\n\n", "\n \n\n"), SRT.replace(",", ".")],
)
def test_srt_gives_words_times_and_speakers(source):
    assert read(source) == [
        ("Seas are rising", 1, "HOST"),
        ("by 4 mm & more.", 1, "HOST"),
        ("2023", 3603.5, "HOST"),
        ("Are they?", 3606, None),
        ("Yes.", 3606, "Guest"),
    ]


def test_vtt_leaves_out_notes_styles_and_the_names_of_cues():
    source = (
        "WEBVTT\n\nSTYLE\n::cue { color: red }\n\nintro\n00:01.000 --> 00:02.000 align:start\n"
        "<v.loud First Guest>Remember: 1 < 2.</v>\n\nNOTE not spoken\n\n"
        "00:02.000 --> 00:03.000\n\nNOTE after an empty cue\n\n"
        "last\n00:03.000 --> 00:04.000\n>> Thanks."
    )
    assert read(source) == [("Remember: 1 < 2.", 1, "First Guest"), ("Thanks.", 3, None)]


def test_rolling_captions_are_read_once():
    source = (
        "WEBVTT\n\n00:01.000 --> 00:02.000\n \nthe<00:01.500><c> seas</c>\n\n"
        "00:02.000 --> 00:03.000\nthe seas\nare rising\n\n00:03.000 --> 00:04.000\nare rising\n"
    )
    assert read(source) == [("the seas", 1, None), ("are rising", 2, None)]


def test_prose_with_times_has_no_cues():
    assert not has_cues("We met from 10:00 -> 11:00.")
    assert seconds_of("1:02:03,25") == 3723.25


def cues(*bodies):
    return "".join(f"00:0{n}.000 --> 00:0{n + 1}.000\n{body}\n\n" for n, body in enumerate(bodies))


@pytest.mark.parametrize(
    ("body", "expected"),
    [
        ("Bob Smith (he/him): Seas rise.", [("Seas rise.", "Bob Smith")]),
        ("Dr. Li, NOAA: Seas rise.", [("Seas rise.", "Dr. Li")]),
        ("maria garcia: Seas rise.", [("Seas rise.", "maria garcia")]),
        ("Łukasz: Seas rise.", [("Seas rise.", "Łukasz")]),
        ("<v Bo>Do they?</v> <v Cy>Yes.</v>", [("Do they?", "Bo"), ("Yes.", "Cy")]),
        ("Seas rise. >> Do they?", [("Seas rise.", "Ann"), ("Do they?", None)]),
        ("Fact: seas rise.", [("Fact: seas rise.", "Ann")]),
        ("The answer is: no.", [("The answer is: no.", "Ann")]),
        ("Take the\nocean: it rises.", [("Take the", "Ann"), ("ocean: it rises.", "Ann")]),
    ],
)
def test_the_speaker_is_the_right_one_or_none(body, expected):
    assert [(text, name) for text, _, name in read(cues("Ann: Hello.", body))[1:]] == expected


@pytest.mark.parametrize(
    "bodies",
    [
        ("a b", "a b\nc d", "a b\nc d\ne f", "c d\ne f\ng h", "e f\ng h"),
        (">> Ann: a b", ">> Ann: a b\nc d", ">> Ann: a b\nc d\ne f", "c d\ne f\ng h"),
        ("a b", "a b c d", "a b c d\ne", "a b c d\ne f g h"),
    ],
)
def test_captions_that_roll_over_several_lines_give_each_word_once(bodies):
    assert " ".join(text for text, _, _ in read(cues(*bodies))) == "a b c d e f g h"
