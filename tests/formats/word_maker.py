"""Small Word documents, written as Word writes them."""

import io
import zipfile
from xml.sax.saxutils import escape, quoteattr

_RELATIONS = "http://schemas.openxmlformats.org/officeDocument/2006/relationships"
_SPACES = (
    f'xmlns:w="http://schemas.openxmlformats.org/wordprocessingml/2006/main" xmlns:r="{_RELATIONS}"'
)


def run(text, raised=False):
    style = '<w:rPr><w:vertAlign w:val="superscript"/></w:rPr>' if raised else ""
    return f'<w:r>{style}<w:t xml:space="preserve">{escape(text)}</w:t></w:r>'


def link(text, number):
    return f'<w:hyperlink r:id="link{number}">{run(text)}</w:hyperlink>'


def note(number):
    return f'<w:r><w:footnoteReference w:id="{number}"/></w:r>'


def paragraph(*runs, style=None):
    named = f'<w:pPr><w:pStyle w:val="{style}"/></w:pPr>' if style else ""
    return f"<w:p>{named}{''.join(runs)}</w:p>"


def word_file(*blocks, links=(), notes=(), prologue=""):
    """Links and notes are numbered from 1."""
    relations = "".join(
        f'<Relationship Id="link{number}" Type="{_RELATIONS}/hyperlink" Target={quoteattr(url)}/>'
        for number, url in enumerate(links, 1)
    )
    footnotes = "".join(
        f'<w:footnote w:id="{number}">{paragraph(run(text))}</w:footnote>'
        for number, text in enumerate(notes, 1)
    )
    parts = {
        "word/document.xml": f"{prologue}<w:document {_SPACES}><w:body>{''.join(blocks)}"
        "</w:body></w:document>",
        "word/footnotes.xml": f"<w:footnotes {_SPACES}>{footnotes}</w:footnotes>",
        "word/_rels/document.xml.rels": '<Relationships xmlns="http://schemas.openxmlformats.org/'
        f'package/2006/relationships">{relations}</Relationships>',
    }
    saved = io.BytesIO()
    with zipfile.ZipFile(saved, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, content in parts.items():
            archive.writestr(name, content)
    return saved.getvalue()
