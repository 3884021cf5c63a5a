"""Writes the primer's sources.toml: the title, year and address of each work that it cites."""

import json
import tomllib

from common import DATA

from climcheck.library.primer.files import SOURCES, topic_files

# The reference copy gives only each special report's home page.
CHAPTER_PAGES = {
    "srocc/spm": "summary-for-policymakers",
    "srocc/ch01": "chapter-1-framing-and-context-of-the-report",
    "srocc/ch03": "chapter-3-2",
    "srocc/ch04": (
        "chapter-4-sea-level-rise-and-implications-for-low-lying-islands-coasts-and-communities"
    ),
    "srccl/spm": "summary-for-policymakers",
    "sr15/spm": "spm",
}


def paragraphs():
    files = (file for file in (DATA / "corpora").rglob("*.jsonl") if file.stem != "contrarian")
    rows = (json.loads(line) for file in files for line in file.read_bytes().splitlines())
    return {row.get("id") or row["doi"]: row for row in rows}


def work_of(paragraph, row):
    """The key that serves all of a work's paragraphs where their ids allow it, and its credit."""
    is_ipcc = paragraph.startswith(("ar6_", "sr"))
    is_shared = is_ipcc or paragraph.startswith("epa/")
    key = paragraph.rpartition("/")[0] if is_shared else paragraph
    url = row.get("url") or (row.get("doi") and f"https://doi.org/{row['doi']}")
    if key.startswith("sr") and (key in CHAPTER_PAGES or "/ch" in key):
        url += f"chapter/{CHAPTER_PAGES.get(key) or f'chapter-{int(key[-2:])}'}/"
    authors = "IPCC" if is_ipcc else "US EPA" if is_shared else row.get("authors")
    if paragraph.startswith("attribution_studies") or not isinstance(authors, str):
        authors = None  # That column holds the journal, and the title names the authors.
    title = row["heading"] if row["title"] == "NA" else row["title"]
    return key, (title, authors, int(row["year"]), url)


def main():
    rows, works = paragraphs(), {}
    for file in topic_files():
        for finding in tomllib.loads(file.read_text("utf-8"))["finding"]:
            if paragraph := finding.get("paragraph"):
                key, credit = work_of(paragraph, rows[paragraph])
                works.setdefault(credit, set()).add(key)
    lines = ["# The works that findings cite. benchmarks/primer_sources.py writes this file."]
    for credit, keys in sorted(works.items(), key=lambda work: min(work[1])):
        fields = zip(
            ("title", "authors", "year", "url", "ids"), (*credit, sorted(keys)), strict=True
        )
        lines += ["", "[[source]]"]
        lines += [
            f"{name} = {json.dumps(value, ensure_ascii=False)}" for name, value in fields if value
        ]
    SOURCES.write_text("\n".join(lines) + "\n", "utf-8")


if __name__ == "__main__":
    main()
