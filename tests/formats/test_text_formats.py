import pytest

from climcheck.errors import InputError
from climcheck.formats import prose
from climcheck.formats.files import NamedBytes
from climcheck.formats.readers import read_documents

FILLER = "The lakes of the high valleys freeze later each year, and they thaw sooner as well. " * 4
PAGE = f"""<!doctype html><html><head><title>Lake ice</title>
<link rel="canonical" href="https://example.org/ice">
<meta name="citation_doi" content="10.1234/ice"><meta name="citation_date" content="2019/03/04">
<script>var hidden = "Not part of the text.";</script></head><body>
<nav><p>Go to our other pages about the weather.</p></nav>
<article><h2>2.1 Winter</h2><p>{FILLER}</p>
<p><span>A.1.1</span> More CO<sub>2</sub>
adds 2 W m<sup>-2</sup> here.<sup><a href="#fn1">1</a></sup>
Ice thins &amp; breaks.<sup>2</sup></p>
<figure><img src="x.png"><figcaption>Days of ice by decade.</figcaption></figure>
<table><tr><th>Lake</th><th>Days</th></tr><tr><td>Upper</td><td>112</td></tr></table>
<h2>References</h2><p>Lake Survey (2001). The ice on the lakes of the north.</p></article>
<footer><p>Sign up for our letters, and follow us everywhere.</p></footer></body></html>"""


def outline(document):
    return [(p.text, p.section, p.heading, p.kind) for p in document.paragraphs]


@pytest.mark.parametrize("encoding", ["utf_8", "utf_16"])
def test_a_web_page_gives_its_article_and_its_details(read, encoding):
    [document] = read("page.HTML", PAGE.encode(encoding))
    assert (document.title, document.year) == ("Lake ice", 2019)
    assert (document.doi, document.url) == ("10.1234/ice", "https://example.org/ice")
    assert outline(document) == [
        (FILLER.strip(), "2.1", "Winter", "text"),
        ("More CO2 adds 2 W m-2 here. Ice thins & breaks.", "A.1.1", "Winter", "statement"),
        ("Days of ice by decade.", "2.1", "Winter", "caption"),
        ("Lake | Days", "2.1", "Winter", "table"),
        ("Upper | 112", "2.1", "Winter", "table"),
    ]


def test_markdown_loses_its_markup_and_keeps_its_outline(read):
    [document] = read(
        "notes.md",
        "---\ntitle: 'Lake notes'\ndate: 2021-02-03\n---\n## FAQ 3.1 | Why so thin?\n\n"
        "Ice is *thinner*[^1] on [the lakes](https://example.org).\n\n### Causes\n\n"
        "**B.2** Two things matter:\n\n- warmer air\n- less snow\n\n[^1]: Measured in March.\n\n"
        "Wind matters less.\n",
    )
    assert (document.title, document.year) == ("Lake notes", 2021)
    assert outline(document) == [
        ("Ice is thinner on the lakes.", "FAQ 3.1", "Why so thin?", "text"),
        ("Two things matter:", "B.2", "Causes", "statement"),
        ("warmer air", "B.2", "Causes", "statement"),
        ("less snow", "B.2", "Causes", "statement"),
        ("Measured in March.", None, "Causes", "footnote"),
        ("Wind matters less.", "FAQ 3.1", "Causes", "text"),
    ]


@pytest.mark.parametrize(
    "source",
    [
        "Lake notes\r\n\r\nA.1 The ice is thinner than it was, by 1°C\r\nof warming.\r\n\r\nIt is.",
        "Lake notes\nA.1 The ice is thinner than it was, by 1°C of warming.\nIt is.\n",
    ],
)
def test_plain_text_may_be_wrapped_or_not(read, source):
    [document] = read("notes.txt", source.encode("cp1252"))
    assert document.title == "Lake notes"
    assert outline(document) == [
        ("The ice is thinner than it was, by 1°C of warming.", "A.1", "Lake notes", "statement"),
        ("It is.", None, "Lake notes", "text"),
    ]


def test_findings_with_no_full_stops_are_all_kept(read):
    findings = ["Lakes freeze later", "Rivers peak sooner in the year", "Soils dry out"]
    [document] = read("list.txt", "\n".join(findings))
    assert [p.text for p in document.paragraphs] == findings


def test_a_sentence_full_of_names_is_not_an_author_list(read):
    sentence = (
        "Floods hit Peru, Chile, Chad, Mali, Niger, Laos, Nepal, Fiji, Tonga, Cuba, Haiti and Togo."
    )
    assert read("a.txt", sentence)[0].paragraphs[0].text == sentence


@pytest.mark.parametrize("name", ["a.txt", "a.md", "a.html"])
def test_a_blank_file_is_refused(read, name):
    with pytest.raises(InputError, match="holds no text"):
        read(name, " \n")


@pytest.mark.parametrize(
    "text",
    ["1.5 Gt of carbon went.", "2.5 million people moved.", "RCP8.5 Is high.", "1.5°C is near."],
)
def test_a_figure_is_not_a_statement_number(text):
    assert prose.statement_number(text) == (None, text)


def test_an_abbreviation_ends_no_sentence():
    text = "Ice thins (e.g. Lake et al. 2001) by 2°C. {2.3} Snow melts."
    assert text[prose.next_sentence(text, 3) :] == "Snow melts."


def test_a_page_that_is_too_deep_is_refused_and_not_cut_short(read):
    with pytest.raises(InputError, match="nested"):
        read("a.html", f"<p>{FILLER}</p>" + "<div>" * 300 + FILLER)


def test_a_very_short_sentence_stays_in_its_article(read):
    [document] = read("a.html", f"<article><p>{FILLER}</p><p>Snow melts.</p></article>")
    assert document.paragraphs[-1].text == "Snow melts."


@pytest.mark.parametrize(
    ("name", "data"),
    [
        ("notes.md", b"Sea ice has shrunk since 1979."),
        ("rows.csv", b"text\r\nSea ice has shrunk since 1979.\r\n"),
        ("a pipe", b"<!doctype html><body><p>Sea ice has shrunk since 1979."),
    ],
)
def test_bytes_with_a_name_are_read_like_a_file(name, data):
    (document,) = read_documents(NamedBytes(data, name), pytest.fail)
    assert [each.text for each in document.paragraphs] == ["Sea ice has shrunk since 1979."]


@pytest.mark.parametrize(
    "page",
    [
        "<!doctype html><title>Ice</title><article><p>{}",
        "<!doctype html><meta charset=utf-8><title>Ice</title><main><p>{}</main>",
        "<html><head><title>Ice</title><section><p>{}</section></html>",
        '<html><head><title>Ice</title><script src="a.js"/></head><body><p>{}</p></body></html>',
        "<title>Ice</title><body></body></html><p>{}",
    ],
)
def test_a_page_is_parsed_as_a_browser_parses_it(read, page):
    words = "The lakes now freeze about eleven days later than they did a century ago."
    [document] = read("a.html", page.format(words))
    assert (document.title, [each.text for each in document.paragraphs]) == ("Ice", [words])


@pytest.mark.parametrize(
    "fields",
    [
        'title: "Ice: a survey"\nauthors:\n  - A. Li\n  - B. Wu',
        "title: >\n  Ice: a\n  survey\nauthor: [A. Li, B. Wu]",
        "title: 'Ice: a survey'\nauthor:\n- name: A. Li\n- {given: B., family: Wu}",
        "title: Ice: a survey\nauthors: A. Li; B. Wu",
    ],
)
def test_front_matter_is_yaml(read, fields):
    [document] = read("a.md", f"---\n{fields}\ndate: 2020-03-01\n---\n\nLakes freeze later.")
    assert (document.title, document.authors) == ("Ice: a survey", "A. Li; B. Wu")
    assert document.year == 2020
