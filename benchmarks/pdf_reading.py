"""How many of the IPCC summaries' numbered statements come out of their PDFs and web page intact.

Usage: python benchmarks/pdf_reading.py DATA_FOLDER [--misses]

A statement is recovered if it has the right number, and its words match those of the same
statement in DATA_FOLDER/corpora/ipcc to a ratio of 0.95. Pointers to chapters and figures are
left out of both, because the printed and the web editions write them differently.
"""

import argparse
import re
import time
from collections import defaultdict
from collections.abc import Iterable
from difflib import SequenceMatcher
from pathlib import Path

from climcheck.formats.documents import Paragraph
from climcheck.formats.readers import read_documents

NEAR_IDENTICAL = 0.95
POINTERS = re.compile(
    r"\{[^{}]*\}|\((?:Figure|Table|Box|Cross)[^()]*\)"
    r"|(?:Figures?|Tables?|Box) SPM\.\d+(?:, SPM\.\d+)*"
)


def statements(paragraphs: Iterable[Paragraph]) -> dict[str, list[str]]:
    texts: defaultdict[str, str] = defaultdict(str)
    for paragraph in paragraphs:
        if paragraph.kind == "statement" and paragraph.section:
            texts[paragraph.section] += f" {paragraph.text}"
    return {
        number: re.findall(r"\w+(?:[-.]\w+)*", POINTERS.sub(" ", text))
        for number, text in texts.items()
    }


def read(path: Path) -> list[Paragraph]:
    return [part for document in read_documents(path, print) for part in document.paragraphs]


def score(path: Path, corpus: Path, show_misses: bool) -> tuple[int, int, int]:
    """Print a file's row, and return its counts: statements, recovered, word for word."""
    expected = statements(part for part in read(corpus) if "/spm/" in (part.source_id or ""))
    started = time.process_time()
    found = statements(read(path))
    seconds = time.process_time() - started
    recovered = exact = 0
    for number, words in expected.items():
        ours = found.get(number, [])
        match = SequenceMatcher(None, words, ours, autojunk=False)
        recovered += match.ratio() >= NEAR_IDENTICAL
        exact += words == ours
        if show_misses and words != ours:
            changes = [
                f"{' '.join(words[a:b])[:70]!r} -> {' '.join(ours[c:d])[:70]!r}"
                for change, a, b, c, d in match.get_opcodes()
                if change != "equal"
            ]
            print(f"  {number} ({match.ratio():.2f}): {'; '.join(changes[:4])}")
    print(
        f"{path.name}: {recovered} of {len(expected)} recovered, {exact} word for word, "
        f"{len(found.keys() - expected.keys())} numbers not in the corpus, {seconds:.1f} s"
    )
    return len(expected), recovered, exact


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path)
    parser.add_argument("--misses", action="store_true", help="show each difference")
    options = parser.parse_args()
    counts = []
    for path in sorted((options.data / "files").glob("*_spm.*")):
        corpus = options.data / "corpora" / "ipcc" / f"{path.stem.removesuffix('_spm')}.jsonl"
        count = score(path, corpus, options.misses)
        if path.suffix == ".pdf":
            counts.append(count)
    total, recovered, exact = map(sum, zip(*counts, strict=True))
    print(f"All PDFs: {recovered} of {total} ({recovered / total:.1%}), {exact} word for word")


if __name__ == "__main__":
    main()
