import json

import pytest

from climcheck.errors import InputError
from climcheck.formats.documents import Document, Paragraph
from climcheck.formats.passage_tables import MAX_DOCUMENT_RECORDS


def jsonl(*records):
    return "\n".join(map(json.dumps, records))


def test_a_record_keeps_its_fields_and_its_exact_text(read):
    text, url = " A.1  Ice\nmelts. ", "https://example.org/ice"
    work = {"title": "Ice", "year": "2020-05-01", "authors": ["One", "Two"], "url": url}
    place = {"id": 4, "section": "A.1", "heading": "Lakes", "kind": "statement", "page": 3}
    found = read("a.jsonl", jsonl(work | place | {"abstract": text, "doi": "doi:10.1234/x"}))
    paragraph = Paragraph(text, "A.1", "Lakes", 3, "statement", "4", url)
    assert found == [Document("Ice", (paragraph,), 2020, "One; Two", "10.1234/x", url)]


def test_what_cannot_be_stored_is_mended(read):
    [document] = read("a.jsonl", jsonl({"text": "a\ud800b\0c 🌍"}))
    assert document.paragraphs[0].text == "a\ufffdb c 🌍"


def test_consecutive_records_of_a_work_form_a_document_of_bounded_size(read):
    titles = ["One"] * (MAX_DOCUMENT_RECORDS + 1) + ["Two", "One"]
    found = read("a.jsonl", jsonl(*({"title": title, "text": "x"} for title in titles)))
    assert [(document.title, len(document.paragraphs)) for document in found] == [
        ("One", MAX_DOCUMENT_RECORDS),
        ("One", 1),
        ("Two", 1),
        ("One", 1),
    ]


def test_bad_records_are_warned_of_by_line(read, warnings):
    [document] = read("a.jsonl", '{"text": "a"}\n{oops\n{"id": 1}\n{"text": "b", "year": "soon"}')
    assert [paragraph.text for paragraph in document.paragraphs] == ["a", "b"]
    assert [warning.split("a.jsonl: ")[1][:6] for warning in warnings] == [
        "line 2",
        "line 3",
        "line 4",
    ]


@pytest.mark.parametrize(("name", "cause"), [("a.csv", "holds no text"), ("a.pages", r"\.pdf")])
def test_a_file_with_nothing_to_read_is_refused(read, name, cause):
    with pytest.raises(InputError, match=cause):
        read(name, "title,text\n")


EXPORTS = {
    "zotero.csv": "Publication Year,Author,Title,DOI,Abstract Note\n"
    "2020,Li,Ice,10.1000/x,It thins.",
    "scopus.csv": "Authors,Title,Year,DOI,Abstract\nLi,Ice,2020,10.1000/x,It thins.",
    "savedrecs.txt": "PT\tAU\tTI\tAB\tPY\tDI\nJ\tLi\tIce\tIt thins.\t2020\t10.1000/x",
    "lens.csv": "Title,Date Published,Author/s,Abstract,DOI\nIce,2020-05-01,Li,It thins.,10.1000/x",
    "pandas.csv": ",title,year,authors,doi,text\n0,Ice,2020.0,['Li'],10.1000/x,It thins.",
    "refs.bib": "@article{a, title={{I}ce}, author={Li}, year=2020, doi={10.1000/x},\n"
    "abstract={It\n thins.}}",
    "refs.ris": "TY  - JOUR\nAU  - Li\nTI  - Ice\nPY  - 2020\nDO  - 10.1000/x\nAB  - It thins.",
    "csl.json": '[{"title": "Ice", "author": [{"family": "Li"}], "DOI": "10.1000/x", '
    '"issued": {"date-parts": [[2020, 5]]}, "abstract": "It thins."}]',
    "reply.json": '{"total": 1, "data": [{"title": "Ice", "authors": [{"name": "Li"}], '
    '"year": 2020, "doi": "https://doi.org/10.1000/x", "abstract": "It thins."}]}',
}


@pytest.mark.parametrize("name", EXPORTS)
def test_exports_of_reference_managers_and_databases_are_read_whole(read, warnings, name):
    expected = Document("Ice", (Paragraph("It thins."),), 2020, "Li", "10.1000/x")
    assert (read(name, EXPORTS[name]), warnings) == ([expected], [])


def test_a_page_is_read_or_named(read, warnings):
    [document] = read("a.csv", "page,text\n12.0,a\np. 13,b\n14-15,c\n,d\nxiv,e\n")
    assert [each.page for each in document.paragraphs] == [12, 13, 14, None, None]
    assert len(warnings) == 1 and "line 6 has the page 'xiv'" in warnings[0]


def test_an_abstract_in_latex_keeps_its_figures(read):
    [document] = read(
        "a.bib", r"@article{a, abstract={CO$_{2}$ rose 5% by ~2020, or 2\% \& more.}}"
    )
    assert document.paragraphs[0].text.endswith("2 rose 5% by ~2020, or 2% & more.")
