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
