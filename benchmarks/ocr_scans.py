"""How much of a PDF's text survives being scanned.

    python benchmarks/ocr_scans.py FILE PAGE...

The pages are rendered at 150 dots an inch, turned by a degree and saved as grey JPEG. Their
sentences are compared with those that are read from the same pages as typeset.
"""

import re
import sys
import time
from difflib import SequenceMatcher
from io import BytesIO

import pypdfium2 as pdfium
from PIL import Image

from climcheck.formats.files import NamedBytes
from climcheck.formats.ocr import engine
from climcheck.formats.readers import read_documents


def sentences(file):
    (document,) = read_documents(NamedBytes(file.getvalue(), "pages.pdf"), print)
    return [
        sentence
        for paragraph in document.paragraphs
        for sentence in re.split(r"(?<=\.) (?=[A-Z{])", paragraph.text.replace("’", "'"))
        if sentence.count(" ") >= 7
    ]


def figures(sentence):
    return re.findall(r"\d+(?:\.\d+)?", sentence)


def main(path, *numbers):
    engine.THREADS = 1
    chosen, typeset, scan = pdfium.PdfDocument.new(), BytesIO(), BytesIO()
    chosen.import_pages(pdfium.PdfDocument(path), [int(number) - 1 for number in numbers])
    chosen.save(typeset)
    pages = [page.render(scale=150 / 72).to_pil().convert("L") for page in chosen]
    first, *rest = (page.rotate(1, Image.Resampling.BICUBIC, fillcolor=255) for page in pages)
    first.save(scan, "PDF", save_all=True, append_images=rest, resolution=150, quality=60)
    wanted, started = sentences(typeset), time.process_time()
    read = sentences(scan)
    seconds = (time.process_time() - started) / len(pages)
    exact = close = same_figures = 0
    for sentence in wanted:
        ratio, best = max((SequenceMatcher(None, sentence, x, False).ratio(), x) for x in read)
        exact += ratio == 1
        close += ratio >= 0.95
        same_figures += ratio >= 0.95 and figures(sentence) == figures(best)
        if ratio < 1:
            print(f"{sentence}\n{best}\n")
    print(
        f"{len(wanted)} sentences: {exact} exact, {close} alike to 0.95, {same_figures} of those "
        f"with the same figures. {seconds:.0f} s of CPU a page."
    )


if __name__ == "__main__":
    main(*sys.argv[1:])
