import zipfile
from datetime import date

import pytest
from formats.pdf_maker import paragraph, pdf
from hypothesis import given
from hypothesis import strategies as st
from net.loopback import Answer
from samples import GLACIERS, SEAS

from climcheck.errors import ClimcheckError, InputError
from climcheck.reviewing import inputs
from climcheck.reviewing.articles import of_plain_text
from climcheck.reviewing.sentences import sentences_of

PAGE = f"<html><title>Ice | Courier</title><nav>Home</nav><h1>Ice</h1><p>{GLACIERS}</p></html>"


def blocks(article):
    return [article.text[block.start : block.end] for block in article.blocks]


def place_of(words, article):
    start = article.text.index(words)
    return article.place(start, start + len(words))


@pytest.mark.parametrize("end", ["\n", "\r\n"])
def test_plain_text_is_kept_as_it_is_and_wrapped_lines_are_joined(end):
    text = "Since the 1990s, ice has been lost every year in\nGreenland and\nalso elsewhere.\n"
    text = f"Ice 🧊\n\n{text}\n- {SEAS}\n- {GLACIERS}".replace("\n", end)
    article = inputs.from_text(text)
    assert article.text == text
    assert [sentence.words for sentence in sentences_of(article)][1:] == [
        "Since the 1990s, ice has been lost every year in Greenland and also elsewhere.",
        SEAS,
        GLACIERS,
    ]


@given(st.lists(st.sampled_from([*'\n\r\t .:-#*"aB🧊', "Host: ", "0:01", "Seas rise. ", "\x85"])))
def test_blocks_and_sentences_lie_in_order_inside_any_text(pieces):
    article = of_plain_text("".join(pieces))
    for spans in (article.blocks, sentences_of(article)):
        edges = [0, *(edge for each in spans for edge in (each.start, each.end)), len(article.text)]
        assert edges == sorted(edges)


@pytest.mark.parametrize(
    ("layout", "time"),
    [
        ("Host: Welcome back.\nGuest: Thanks.\n\n{}", None),
        ("[00:05] Host: Welcome back.\n[01:10] Guest: {}", 70),
        ("Host (0:05): Welcome back.\n\nGuest (1:10): {}", 70),
        ("Host  0:05\nWelcome back.\n\nGuest  1:10\n{}", 70),
        ("Host:\nWelcome back.\nGuest:\n{}", None),
        ("**Host:** Welcome back.\n\n**Guest:** {}", None),
    ],
)
def test_a_transcript_gives_speaker_and_time(layout, time):
    article = inputs.from_text(layout.format(SEAS))
    place = place_of(SEAS, article)
    assert (place.speaker, place.time, blocks(article)[-1]) == ("Guest", time, SEAS)


def test_labels_in_an_article_are_no_speakers():
    text = f"Myth: Ice grows.\nFact: {GLACIERS}\nMyth: Seas fall.\nOceans: {SEAS}"
    assert {block.speaker for block in inputs.from_text(text).blocks} == {None}


def test_a_sentence_over_two_cues_has_the_time_of_its_first():
    cues = ["HOST: Welcome.", "Seas have risen", "since 1900.", "GUEST: They have."]
    srt = "".join(f"{n}\n00:00:0{n},000 --> 00:00:09,000\n{c}\n\n" for n, c in enumerate(cues))
    article = inputs.from_bytes(srt.encode("utf-16"), "talk.SRT")
    assert article.text == "Welcome. Seas have risen since 1900.\n\nThey have."
    place = place_of("Seas have risen since 1900.", article)
    assert (place.speaker, place.time) == ("HOST", 1)


def test_speech_with_no_sign_of_a_sentence_is_cut_between_cues():
    cues = (f"00:{n:02}.000 --> 00:59.000\nover and over for one {n}th time\n\n" for n in range(12))
    article = inputs.from_text("WEBVTT\n\n" + "".join(cues))
    assert [block.time for block in article.blocks] == [0, 6]


@pytest.mark.parametrize("layout", ["{}\n{}\n", "{} {}\n", "[{}]\r\n\r\n{}\r\n\r\n"])
def test_a_pasted_transcript_is_cut_into_whole_statements_with_their_times(layout):
    lines = ["ok so the arctic", "has lost half of its ice since", "1979 but people say that the"]
    lines += ["sun is the cause if we keep", "burning coal the seas will rise"]
    article = inputs.from_text("".join(layout.format(f"0:0{n}", s) for n, s in enumerate(lines)))
    assert list(zip(blocks(article), (each.time for each in article.blocks), strict=True))[1:] == [
        ("the arctic has lost half of its ice since 1979", 0),
        ("but people say that the sun is the cause", 2),
        ("if we keep burning coal the seas will rise", 3),
    ]


@pytest.mark.parametrize(
    ("name", "opening", "is_dated"),
    [
        ("a.txt", "Seas\nBy Jo Bloggs, 3rd March 2019\n", True),
        ("a.txt", "Published on March 3, 2019\n", True),
        ("a.txt", f"OSLO, March 3, 2019 (Wire) - {SEAS} {SEAS}\n", True),
        ("a.md", "---\ntitle: Seas\ndate: 2019-03-03\n---\n", True),
        ("a.html", '<meta content="2019-03-03T09:00Z" property="article:published_time">', True),
        ("a.html", '<script>{"datePublished": "2019-03-03"}</script>', True),
        ("a.txt", "Record heat on 3 March 2019\n", False),
        ("a.txt", "3 March 2019 was a hot day.\n", False),
        ("a.txt", "Published 03/04/2019\n", False),
        ("a.txt", "Published 3 March 2919\n", False),
    ],
)
def test_an_article_has_the_date_that_it_gives_itself(name, opening, is_dated):
    article = inputs.from_bytes(f"{opening}\n{GLACIERS}".encode(), name)
    assert article.published == (date(2019, 3, 3) if is_dated else None)


def test_a_pdf_gives_pages():
    data = pdf(paragraph(72, 100, f"{GLACIERS} " * 3), paragraph(72, 300, f"{SEAS} " * 3))
    article = inputs.from_bytes(data, "standard input")
    assert [place_of(words, article).page for words in (GLACIERS, SEAS)] == [1, 2]


def test_a_word_document_is_read(tmp_path):
    namespace = "http://schemas.openxmlformats.org/wordprocessingml/2006/main"
    body = f"<w:body><w:p><w:r><w:t>{SEAS}</w:t></w:r></w:p></w:body>"
    with zipfile.ZipFile(path := tmp_path / "draft.docx", "w") as archive:
        archive.writestr(
            "word/document.xml", f'<w:document xmlns:w="{namespace}">{body}</w:document>'
        )
    assert inputs.from_file(path).text == SEAS


def test_markdown_keeps_its_headings():
    source = f"# Ice is going\n\n## Glaciers\n\n*{GLACIERS}*"
    article = inputs.from_bytes(source.encode(), "notes.md")
    assert blocks(article) == ["Ice is going", "Glaciers", GLACIERS]
    assert [block.kind for block in article.blocks] == ["heading", "heading", "paragraph"]


def test_the_users_own_address_is_fetched_even_on_this_machine(site):
    site.routes["/story.php"] = Answer(PAGE.encode(), headers={"Content-Type": "text/html"})
    article = inputs.from_file_or_url(f"{site.url}/story.php")
    assert (blocks(article), article.source) == (["Ice", GLACIERS], f"{site.url}/story.php")
    with pytest.raises(ClimcheckError, match="status 404"):
        inputs.from_file_or_url(f"{site.url}/gone")


def test_a_strangers_private_address_is_not_fetched(site):
    with pytest.raises(InputError, match="private address"):
        inputs.from_url(site.url)
    assert site.requests == []


@pytest.mark.parametrize(
    ("name", "data", "message"),
    [
        ("a.txt", b" \n", "no words"),
        ("a.srt", b"Seas rise.", "no times"),
        ("a.vtt", b"WEBVTT\n\n00:01.000 --> 00:02.000\n[music]", "no words"),
        ("a.csv", b"claim\nSeas rise.", "check --file"),
        ("a.mp3", b"ID3", "not a kind of file"),
        ("a.docx", b"Seas rise.", "not a Word document"),
        ("a.txt", b"word " * 200_001, "limit is 1,000,000"),
    ],
    ids=lambda value: str(value)[:12],
)
def test_bad_input_is_refused_under_its_own_name(name, data, message):
    with pytest.raises(InputError, match=f"^{name}: .*{message}"):
        inputs.from_bytes(data, name)


def test_words_in_place_of_a_file_get_advice():
    with pytest.raises(InputError, match="pipe them in"):
        inputs.from_file_or_url(SEAS * 20)
