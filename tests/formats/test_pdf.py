import textwrap

import pytest
from formats.pdf_maker import BROKEN, SCAN, lines, paragraph, pdf, text

from climcheck.errors import InputError
from climcheck.formats.readers import read_documents

LAKES = (
    "Mountain lakes now freeze later in the autumn than they did when the first records were "
    "kept, and the ice that forms on them is thinner at the end of the winter."
)
RIVERS = (
    "Rivers that are fed by snow reach their highest flow earlier in the spring, which leaves "
    "less water in the valleys for the farms that need it in the late summer."
)
SOILS = (
    "Soils on the southern slopes dry out sooner, and the grass that holds them in place gives "
    "way to bare ground in the years when the rains come late or not at all."
)


@pytest.fixture
def paragraphs(read):
    return lambda *pages: read("report.pdf", pdf(*pages))[0].paragraphs


def texts(paragraphs):
    return [paragraph.text for paragraph in paragraphs]


def test_statements_keep_their_number_heading_and_page(paragraphs):
    page = text(50, 80, "2.3 Water in the hills", 14, "B") + paragraph(50, 105, LAKES)
    page += text(50, 170, "A.1.1") + paragraph(100, 170, RIVERS)
    found = paragraphs("", page)
    assert [(p.text, p.section, p.heading, p.page, p.kind) for p in found] == [
        (LAKES, "2.3", "Water in the hills", 2, "text"),
        (RIVERS, "A.1.1", "Water in the hills", 2, "statement"),
    ]


@pytest.mark.parametrize("drawn", ["by column", "right first", "by row"])
def test_two_columns_are_read_in_order_however_they_are_drawn(paragraphs, drawn):
    rows = [
        *textwrap.wrap(LAKES, 38),
        "",
        *textwrap.wrap(RIVERS, 38),
        "",
        *textwrap.wrap(SOILS, 38),
    ]
    half = len(rows) // 2
    cells = [
        (n >= half, n % half if n < 2 * half else half, row) for n, row in enumerate(rows) if row
    ]
    order = {"by column": lambda c: c[0], "right first": lambda c: -c[0], "by row": lambda c: c[1]}
    page = text(50, 60, "How the high country is changing", 18, "B")
    for right, n, row in sorted(cells, key=order[drawn]):
        page += text(300 if right else 50, 100 + 12 * n, row)
    assert texts(paragraphs(page)) == [LAKES, RIVERS, SOILS]


def test_an_indent_starts_a_paragraph(paragraphs):
    rows = textwrap.wrap(LAKES, 60) + textwrap.wrap(RIVERS, 60, initial_indent="  ")
    page = "".join(
        text(62 if row[0] == " " else 50, 100 + 12 * n, row.strip()) for n, row in enumerate(rows)
    )
    assert texts(paragraphs(page)) == [LAKES, RIVERS]


def test_each_sentence_is_listed_under_the_page_where_it_starts(paragraphs):
    rows = textwrap.wrap(f"{LAKES} {RIVERS} {SOILS}", 64)
    note = "1  Records of ice on these lakes were first kept by the monks of the valley."
    found = paragraphs(
        text(50, 600, "B.2") + lines(100, 600, rows[:4]) + text(50, 720, note, 8),
        lines(100, 80, rows[4:]),
    )
    assert [(p.text, p.section, p.page, p.kind) for p in found] == [
        (f"{LAKES} {RIVERS}", "B.2", 1, "statement"),
        (SOILS, "B.2", 2, "statement"),
        (note[3:], None, 1, "footnote"),
    ]


def test_broken_words_are_joined_and_compounds_keep_their_hyphen(paragraphs):
    rows = [
        "In the ice-free months the stations record the tem-",
        "perature of the water, and the length of the ice-",
        "free season gives a second measure of the long-",
        "term change, in the shallow lakes and in the low-",
        "and high-lying ones, for all the years of 1950–",
        "2020 that have a record.",
    ]
    assert texts(paragraphs(lines(50, 100, rows))) == [
        "In the ice-free months the stations record the temperature of the water, and the length "
        "of the ice-free season gives a second measure of the long-term change, in the shallow "
        "lakes and in the low- and high-lying ones, for all the years of 1950–2020 that have a "
        "record."
    ]


def test_subscripts_and_exponents_stay_and_note_marks_go(paragraphs):
    rows = [
        ["The added CO", ("2", -2), " traps 2 W m", ("-2", 4), " over 5 km", ("2", 4), " of lake,"],
        ["as shown in 2010", ("3", 4), " for 10", ("6", 4), " tonnes of it.", ("12,13", 4)],
    ]
    assert texts(paragraphs(lines(50, 100, rows))) == [
        "The added CO2 traps 2 W m-2 over 5 km2 of lake, as shown in 2010 for 10^6 tonnes of it."
    ]


def test_running_heads_and_page_numbers_are_left_out(paragraphs):
    pages = [
        text(50, 40, "This report is a draft and is not to be quoted.")
        + paragraph(50, 100, words)
        + text(300, 760, f"Page {number} of 3.")
        for number, words in enumerate([LAKES, RIVERS, SOILS], 1)
    ]
    assert texts(paragraphs(*pages)) == [LAKES, RIVERS, SOILS]


def test_a_manuscripts_line_numbers_are_left_out(paragraphs):
    rows = textwrap.wrap(f"{LAKES} {RIVERS} {SOILS}", 36)
    page = "".join(
        text(20, 100 + 12 * n, str(n + 1)) + text(50, 100 + 12 * n, row)
        for n, row in enumerate(rows)
    )
    assert " ".join(texts(paragraphs(page))) == f"{LAKES} {RIVERS} {SOILS}"


def test_a_figure_leaves_only_its_caption(paragraphs):
    page = paragraph(50, 80, LAKES) + text(50, 150, "Ice is going fast", 13, "B")
    page += "".join(text(60 + 40 * n, 300, str(1900 + 10 * n), 7) for n in range(12))
    page += text(200, 220, "Days of ice", 7) + text(50, 330, "Figure 2. Days of ice by decade.", 8)
    found = paragraphs(page + paragraph(50, 370, RIVERS))
    assert [(p.text, p.kind, p.heading) for p in found] == [
        (LAKES, "text", None),
        ("Figure 2. Days of ice by decade.", "caption", None),
        (RIVERS, "text", None),
    ]


def test_a_table_is_read_by_row(paragraphs):
    page = text(50, 100, "Table 1. Days of ice on two lakes.", 9)
    for n, row in enumerate([("Lake", "1950", "2020"), ("Upper", "140", "112")]):
        page += "".join(text(50 + 90 * c, 120 + 14 * n, cell, 9) for c, cell in enumerate(row))
    found = paragraphs(page + paragraph(50, 170, LAKES))
    assert [(p.text, p.kind) for p in found[1:]] == [
        ("Lake | 1950 | 2020", "table"),
        ("Upper | 140 | 112", "table"),
        (LAKES, "text"),
    ]


def test_authors_and_references_are_left_out(paragraphs):
    page = paragraph(50, 60, "First Author (Peru), Second Author (Chad), Third Author (Laos).")
    page += paragraph(50, 100, LAKES) + text(50, 170, "References", 12, "B")
    page += paragraph(50, 190, "Lake Survey (2001). The ice on the lakes of the north and south.")
    page += text(50, 250, "Appendix", 12, "B") + paragraph(50, 270, SOILS)
    assert texts(paragraphs(page)) == [LAKES, SOILS]


def test_the_cover_outranks_stale_metadata(read):
    page = text(50, 60, "Lakes in a warmer world", 20, "B") + paragraph(50, 140, LAKES)
    page += text(50, 90, "Published: 4 March 2019", 8) + text(50, 110, "doi:10.1234/ice(2).5", 8)
    [document] = read("a.pdf", pdf(page, info="/Title (Old template) /CreationDate (D:20230101)"))
    assert (document.title, document.year) == ("Lakes in a warmer world", 2019)
    assert document.doi == "10.1234/ice(2).5"


def test_a_works_own_citation_names_it(read):
    citation = (
        "This chapter should be cited as: Lake Survey, 2020: Summary. In: Ice on 1.5 Million "
        "Lakes. Valley Press, doi:10.1234/lakes.001."
    )
    [document] = read("a.pdf", pdf(paragraph(50, 60, citation) + paragraph(50, 140, LAKES)))
    assert document.title == "Ice on 1.5 Million Lakes, Summary"
    assert (document.year, document.authors) == (2020, "Lake Survey")
    assert (document.doi, texts(document.paragraphs)) == ("10.1234/lakes.001", [LAKES])


@pytest.mark.parametrize(("latest", "year"), [(2022, 2023), (1988, None)])
def test_the_files_date_counts_only_if_the_text_is_as_recent(read, latest, year):
    page = paragraph(50, 100, f"{LAKES} The record ends in {latest}.")
    assert read("a.pdf", pdf(page, info="/CreationDate (D:20230101)"))[0].year == year


def test_a_lone_surrogate_is_replaced(paragraphs):
    [found] = paragraphs(paragraph(50, 100, LAKES.replace("the ice", "the ~ ice"), font="M"))
    assert found.text == LAKES.replace("the ice", "the \ufffd ice")


def test_an_unnamed_ligature_is_spelled_as_elsewhere(paragraphs):
    page = paragraph(50, 100, LAKES) + paragraph(50, 200, LAKES.replace("fi", "^"), font="M")
    assert texts(paragraphs(page)) == [LAKES, LAKES]


GARBLED = paragraph(50, 100, "".join(chr(ord(c) - 29) if c.islower() else c for c in LAKES))


@pytest.mark.parametrize(
    ("bad", "cause"),
    [(BROKEN, "damaged"), (SCAN, "scan"), (GARBLED, "garbled")],
    ids=["broken", "scan", "garbled"],
)
def test_one_bad_page_leaves_the_others_under_their_own_numbers(paragraphs, warnings, bad, cause):
    found = paragraphs(paragraph(50, 100, LAKES), bad, paragraph(50, 100, SOILS))
    assert [(p.text, p.page) for p in found] == [(LAKES, 1), (SOILS, 3)]
    [warning] = warnings
    assert "report.pdf: skipped page 2" in warning
    assert cause in warning.split("skipped")[1]


UNUSABLE = {
    "scan": pdf(SCAN, SCAN + text(300, 760, "2")),
    "garbled": pdf(GARBLED),
    "password-protected": pdf(paragraph(50, 100, LAKES), locked=True),
    "web page": b"\n<!DOCTYPE html><html><body>Please sign in</body></html>",
    "damaged": pdf(paragraph(50, 100, LAKES))[:200],
    "not a PDF": b"plain words",
    "empty": b"",
    "no text": pdf(""),
}


@pytest.mark.parametrize("cause", UNUSABLE)
def test_an_unusable_file_is_named_with_its_cause(read, cause):
    with pytest.raises(InputError, match=rf"report\.pdf: .*{cause}"):
        read("report.pdf", UNUSABLE[cause])


@pytest.mark.parametrize("name", ["ar6_wg1_spm.pdf", "ar6_wg1_spm.html"])
def test_a_real_summary_keeps_its_statement_numbers(shared_data, name):
    def numbers(path):
        found = [p for document in read_documents(path, pytest.fail) for p in document.paragraphs]
        return {p.section for p in found if p.kind == "statement" and "/ch" not in str(p.source_id)}

    expected = numbers(shared_data / "corpora/ipcc/ar6_wg1.jsonl")
    assert {"A.1.1", "D.2.4"} <= expected
    assert {n for n in expected if n[0] in "ABCD"} <= numbers(shared_data / "files" / name)


def test_loosely_justified_lines_stay_in_their_narrow_columns(paragraphs):
    def justified(x, words, width=26):
        *rows, last = textwrap.wrap(words, width)
        drawn = text(x, 100 + 12 * len(rows), last)
        for number, row in enumerate(map(str.split, rows)):
            gap = 6 * (width - len("".join(row))) / max(len(row) - 1, 1)
            for place, word in enumerate(row):
                drawn += text(
                    x + 6 * len("".join(row[:place])) + gap * place, 100 + 12 * number, word
                )
        return drawn

    loose = "Ice sheets and glaciers (hydrologically) seen as unrepresentatively thin "
    columns = [f"{LAKES} {loose}melt.", f"{loose}melt. {RIVERS}", f"{SOILS} {LAKES}"]
    page = "".join(justified(40 + 180 * n, words) for n, words in enumerate(columns))
    assert " ".join(texts(paragraphs(page))) == " ".join(columns)


def test_three_justified_columns_lose_no_words(read, shared_data):
    [document] = read("a.pdf", (shared_data / "awkward/pdf_3col.pdf").read_bytes())
    assert len(document.paragraphs) == 24
    assert document.paragraphs[2].text.startswith("Carbon dioxide is the primary greenhouse gas")
    assert "in the 1700s can be explained" in document.paragraphs[0].text


@pytest.mark.parametrize("icons", ["drawn", "glyphs", "drawn last"])
@pytest.mark.parametrize("count", [2, 5, 9])
def test_icons_do_not_part_a_statement_from_its_number(paragraphs, icons, count):
    page = numbers = ""
    for y, number, words in ((100, "A.3.6", LAKES), (160, "A.3.7", RIVERS)):
        first, *rest = textwrap.wrap(words, 70, initial_indent=" " * 2 * count)
        if icons == "drawn last":
            numbers += text(50, y, number)
        else:
            page += text(50, y, number)
        for x in range(90, 90 + 12 * count, 12):
            page += text(x, y, "^", 9, "M") if icons == "glyphs" else f"{x} {792 - y} 8 8 re f\n"
        page += text(90 + 12 * count, y, first.strip()) + lines(90, y + 12, rest)
    found = paragraphs(page + numbers)
    assert [(each.section, each.text) for each in found] == [("A.3.6", LAKES), ("A.3.7", RIVERS)]
