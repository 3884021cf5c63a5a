import pytest
from formats.word_maker import note, paragraph, run, word_file

from climcheck.errors import InputError
from climcheck.formats import word
from climcheck.reviewing.inputs import from_bytes
from climcheck.reviewing.sentences import sentences_of


def test_headings_notes_tables_and_tracked_changes(read):
    cells = "".join(f"<w:tc>{paragraph(run(text))}</w:tc>" for text in ("Lake Inari", "12 days"))
    (document,) = read(
        "Survey.DOCX",
        word_file(
            paragraph(run("Lake ice survey"), style="Heading1"),
            paragraph(run("2.1 Freezing"), style="Heading2"),
            paragraph(
                run("The lakes now freeze "),
                "<w:del><w:r><w:delText>earlier</w:delText></w:r></w:del>",
                f"<w:ins>{run('later.')}</w:ins>",
                note(1),
            ),
            f"<w:tbl><w:tr>{cells}</w:tr></w:tbl>",
            notes=["Counted from the shore."],
        ),
    )
    assert document.title == "Lake ice survey"
    assert [(each.text, each.kind, each.section) for each in document.paragraphs] == [
        ("The lakes now freeze later.", "text", "2.1"),
        ("Lake Inari | 12 days", "table", "2.1"),
        ("Counted from the shore.", "footnote", None),
    ]


@pytest.mark.parametrize(
    "content",
    [
        b"",
        b"\xd0\xcf\x11\xe0 an older or a locked file",
        word_file("<w:p>"),
        word_file(paragraph(run("Ice.")))[:-40],
        word_file(paragraph(run("Ice.")), prologue='<!DOCTYPE d [<!ENTITY a "aaaa">]>'),
        word_file("<w:ins>" * 5000 + "</w:ins>" * 5000),
    ],
    ids=["empty", "not a zip", "bad XML", "cut off", "entities", "nested"],
)
def test_a_damaged_file_is_named(read, content):
    with pytest.raises(InputError, match=r"a\.docx: is not a Word document"):
        read("a.docx", content)


def test_a_small_file_that_unpacks_to_a_vast_one_is_refused(read, monkeypatch):
    with pytest.raises(InputError, match="unpacks to over"):
        read("a.docx", word_file("<w:p/>" * (word.MAX_TAGS + 1)))
    monkeypatch.setattr(word, "MAX_UNPACKED_BYTES", 100_000)
    with pytest.raises(InputError, match="unpacks to over"):
        read("a.docx", word_file(paragraph(run("a" * 200_000))))


def test_a_rows_cells_are_reviewed_apart():
    cells = ["Seas are rising", "", "Ice is melting, we said", "True"]
    row = "".join(f"<w:tc>{paragraph(run(cell))}</w:tc>" for cell in cells)
    article = from_bytes(word_file(f"<w:tbl><w:tr>{row}</w:tr></w:tbl>"), "a.docx")
    found = [article.text[each.start : each.end] for each in sentences_of(article)]
    assert found == [cells[0], *cells[2:]]
