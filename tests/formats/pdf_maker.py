"""Write small PDFs by hand. Courier makes every character 0.6 of the type's size wide."""

import textwrap

BROKEN = object()
SCAN = "q 612 0 0 792 0 0 cm BI /W 2 /H 1 /BPC 8 /CS /G /F /AHx ID 80ff> EI Q\n"
# Font M is Courier with its own character map: "~" is a lone surrogate and "^" says nothing.
_MAP = (
    "/CIDInit /ProcSet findresource begin 12 dict begin begincmap "
    "1 begincodespacerange <00> <FF> endcodespacerange "
    "2 beginbfchar <7E> <D835> <5E> <001C> endbfchar endcmap end end"
)


def text(x, y, words, size=10, font="R"):
    """One line, `y` from the top. A part of `words` may be (text, rise) for small type."""
    drawn = ""
    for part in [words] if isinstance(words, str) else words:
        letters, rise = (part, 0) if isinstance(part, str) else part
        points = size * 0.6 if rise else size
        drawn += f"/{font} {points} Tf {rise} Ts <{letters.encode('cp1252').hex()}> Tj "
    return f"BT {x} {792 - y} Td {drawn}ET\n"


def lines(x, y, rows, size=10, font="R"):
    return "".join(text(x, y + 1.2 * size * n, row, size, font) for n, row in enumerate(rows))


def paragraph(x, y, words, width=70, size=10, font="R"):
    return lines(x, y, textwrap.wrap(words, width), size, font)


def pdf(*pages, info="", locked=False):
    font = "<< /Type /Font /Subtype /Type1 /Encoding /WinAnsiEncoding /BaseFont /{} >>"
    fonts = {"R": "Courier", "B": "Courier-Bold", "M": "Courier /ToUnicode 3 0 R"}
    resources = " ".join(f"/{name} {font.format(base)}" for name, base in fonts.items())
    objects = ["<< /Type /Catalog /Pages 2 0 R >>", "", _stream(_MAP), f"<< {info} >>"]
    objects.append(f"<< /Filter /Standard /V 1 /R 2 /P -4 /O <{'1a' * 32}> /U <{'2b' * 32}> >>")
    kids = []
    for content in pages:
        if content is BROKEN:
            kids.append("999 0 R")
            continue
        objects.append(_stream(content))
        objects.append(
            f"<< /Type /Page /Parent 2 0 R /MediaBox [0 0 612 792] /Contents {len(objects)} 0 R "
            f"/Resources << /Font << {resources} >> >> >>"
        )
        kids.append(f"{len(objects)} 0 R")
    objects[1] = f"<< /Type /Pages /Count {len(kids)} /Kids [{' '.join(kids)}] >>"
    body, table = "%PDF-1.4\n", f"xref\n0 {len(objects) + 1}\n0000000000 65535 f \n"
    for number, item in enumerate(objects, 1):
        table += f"{len(body):010} 00000 n \n"
        body += f"{number} 0 obj\n{item}\nendobj\n"
    lock = "/Encrypt 5 0 R /ID [<00> <00>]" if locked else ""
    trailer = f"trailer\n<< /Size {len(objects) + 1} /Root 1 0 R /Info 4 0 R {lock} >>\n"
    return f"{body}{table}{trailer}startxref\n{len(body)}\n%%EOF\n".encode()


def _stream(content):
    return f"<< /Length {len(content)} >>\nstream\n{content}\nendstream"
