"""Screenshots and scans, read by the real engine."""

import json
import sys
from io import BytesIO

import pypdfium2 as pdfium
import pytest
from formats.pdf_maker import SCAN, paragraph, pdf
from PIL import Image
from samples import climcheck
from screenshot_maker import POST, drawn, post, saved

from climcheck.errors import InputError
from climcheck.formats.citation import cite
from climcheck.formats.files import NamedBytes
from climcheck.formats.readers import read_documents
from climcheck.library.adding import passages_in
from climcheck.reviewing import inputs

TYPED = "Mountain lakes now freeze later in the autumn than they did a century ago."
SCANNED = "Rivers that are fed by snow now reach their highest flow earlier in the spring."


@pytest.fixture(autouse=True)
def small_pictures(monkeypatch):
    monkeypatch.setattr("climcheck.formats.ocr.engine._SEARCHED_PIXELS", 200_000)
    monkeypatch.setattr("climcheck.formats.pdf.scans.PAGE_PIXELS", 500_000)


@pytest.fixture
def no_extra(monkeypatch):
    monkeypatch.setitem(sys.modules, "rapidocr", None)


def partly_scanned():
    """The second page is a picture, a little askew."""
    page = drawn((600, 300), [(40, 100, SCANNED[:43]), (40, 126, SCANNED[44:])]).rotate(
        1.5, Image.Resampling.BICUBIC, fillcolor="white"
    )
    document = pdfium.PdfDocument(pdf(paragraph(50, 100, TYPED)))
    document.import_pages(pdfium.PdfDocument(saved(page, "PDF", quality=90)))
    document.save(file := BytesIO())
    return file.getvalue()


def turned_by_exif():
    exif = Image.Exif()
    exif[0x0112] = 6
    return saved(post().rotate(90, expand=True), "JPEG", exif=exif)


SAVINGS = {
    "dark.jpg": lambda: saved(post(ground="#101418", ink="#e8eaed"), "JPEG", quality=40),
    "white on clear.png": lambda: saved(post(ground=(255, 255, 255, 0), ink="white", mode="RGBA")),
    "camera.JPG": turned_by_exif,
    "on its side.png": lambda: saved(post().rotate(90, expand=True)),
    "really webp.png": lambda: saved(post(), "WebP"),
    "standard input": lambda: saved(post().convert("P"), "GIF"),
}


@pytest.mark.slow
@pytest.mark.parametrize("name", SAVINGS)
def test_a_post_reads_the_same_however_it_was_saved(name):
    article = inputs.from_bytes(SAVINGS[name](), name)
    assert (article.text, article.ocr.left_out) == (POST, ("@weathernotes", "87 likes"))


UNUSABLE = {
    "no text that can be read": ("a.png", lambda: saved(Image.new("RGB", (1, 1)))),
    "not a whole": ("a.png", lambda: saved(post())[:300]),
    "80,000,000 pixels": ("a.png", lambda: saved(Image.new("1", (9000, 9000)))),
    "too long for its width": ("a.png", lambda: saved(Image.new("1", (640, 14_000)))),
    "Export it as JPEG": ("a.heic", lambda: b"\0\0\0\x18ftypheic"),
}


@pytest.mark.parametrize("cause", UNUSABLE)
def test_an_unusable_picture_is_named_with_its_cause(cause):
    name, content = UNUSABLE[cause]
    with pytest.raises(InputError, match=f"{name}: .*{cause}"):
        inputs.from_bytes(content(), name)


def test_without_the_extra_the_message_says_how_to_add_it(no_extra):
    for name, content in (("post.png", saved(post())), ("scan.pdf", pdf(SCAN))):
        with pytest.raises(InputError, match=r'pip install "climcheck\[ocr\]"$'):
            inputs.from_bytes(content, name)
    article = inputs.from_bytes(partly_scanned(), "report.pdf")
    assert (article.text, article.ocr) == (TYPED, None)
    assert "skipped page 2" in article.warnings[0]
    assert "climcheck[ocr]" in article.warnings[0]


def test_too_many_scanned_pages_are_refused_before_any_is_read(no_extra):
    with pytest.raises(InputError, match="at most 500 pages"):
        inputs.from_bytes(pdf(*[SCAN] * 501), "book.pdf")


@pytest.mark.slow
def test_a_scanned_page_keeps_its_number_in_a_review():
    article = inputs.from_bytes(partly_scanned(), "report.pdf")
    assert article.text == f"{TYPED}\n\n{SCANNED}"
    assert [block.page for block in article.blocks] == [1, 2]
    assert article.ocr.pages == (2,)


def test_text_that_a_scanner_hid_behind_its_picture_is_marked_too(no_extra):
    hidden = pdf(SCAN + "3 Tr " + paragraph(50, 100, f"{TYPED} {SCANNED}"))
    (document,) = read_documents(NamedBytes(hidden, "scan.pdf"), pytest.fail)
    assert [each.ocr for each in document.paragraphs] == [True]


@pytest.mark.slow
def test_only_the_scanned_page_of_a_corpus_is_quoted_as_read_by_ocr(tmp_path):
    (file := tmp_path / "report.pdf").write_bytes(partly_scanned())
    typed, scanned = (each.whole("reports") for each in passages_in(file))
    assert "OCR" not in str(cite(typed))
    assert str(cite(scanned)).endswith("p. 2. Read by OCR.")


@pytest.mark.slow
def test_the_command_shows_what_it_read_and_what_it_did_not_judge(tmp_path):
    (file := tmp_path / "post.png").write_bytes(saved(post()))
    shown = " ".join(climcheck("review", file, "--out", tmp_path / "out.json").stdout.split())
    assert f"The text that was read {POST} Left out: @weathernotes | 87 likes" in shown
    assert "the picture itself is not judged" in shown
    record = json.loads((tmp_path / "out.json").read_text())
    assert [claim["claim"] for claim in record["claims"]] == [POST]
    assert record["ocr"]["of"] == "picture"
