"""Every finding is held against the paragraph that it summarises."""

import json
import re

import pytest

from climcheck.library.primer.files import findings

LONGEST_SHARED_RUN = 7  # words


@pytest.fixture(scope="module")
def primer():
    return list(findings())


@pytest.fixture(scope="module")
def paragraphs(shared_data):
    files = (f for f in (shared_data / "corpora").rglob("*.jsonl") if f.stem != "contrarian")
    rows = (json.loads(line) for file in files for line in file.read_bytes().splitlines())
    return {row.get("id") or row["doi"]: {"text": row.get("abstract")} | row for row in rows}


def figures(text):
    numbers = re.findall(r"(?<![A-Za-z\d.])\d+(?:,\d{3})*(?:\.\d+)?", text)
    return {float(number.replace(",", "")) for number in numbers}


def source_figures(row):
    text = f"{row['text']} {row.get('heading')} {row['title']} {row['year']}"
    unspaced = re.sub(r"(\d)\s(\d{3})", r"\1\2", text)
    unfused = re.sub(r"([A-Za-z])(\d)", r"\1 \2", text)
    return figures(text) | figures(unspaced) | figures(unfused)


def runs(text):
    words = re.findall("[a-z]+", text.lower())
    return set(zip(*(words[start:] for start in range(LONGEST_SHARED_RUN + 1)), strict=False))


def test_findings_are_short_distinct_and_cited(primer):
    assert len({finding.text for finding in primer}) == len(primer) >= 1500
    for finding in primer:
        assert len(finding.text.split()) <= 40, finding.text
        assert finding.section and finding.written and finding.year, finding.text
        assert finding.title and (finding.url or finding.authors == "US EPA"), finding.text


def test_a_misconception_has_a_verdict_that_is_not_credible(primer):
    for finding in primer:
        assert bool(finding.corrects) == bool(finding.verdict), finding.text
        if finding.verdict not in (None, "lacks_context"):
            assert finding.verdict.at_level(4) == "not_credible", finding.text


def test_each_finding_fits_its_paragraph(primer, paragraphs):
    for finding in (each for each in primer if each.summarises):
        row = paragraphs[finding.summarises]
        assert figures(finding.text) <= source_figures(row) | {finding.until}, finding.text
        assert not runs(finding.text) & runs(row["text"]), finding.text
        assert (finding.confidence or "").lower() in row["text"].lower(), finding.text
        assert (finding.url or "").startswith(row.get("url") or ""), finding.text
        assert finding.year == int(row["year"]), finding.text
        if finding.summarises.startswith(("ar6", "sr")):
            assert row["section"] in (None, finding.section), finding.text


def test_a_replaced_finding_names_what_replaces_it(primer):
    later = {"measurements", *(finding.summarises for finding in primer)}
    replaced = [finding for finding in primer if finding.replaced_by]
    assert replaced and all(finding.replaced_by in later for finding in replaced)


def test_a_search_never_returns_a_false_statement(library, primer):
    myth = next(finding for finding in primer if finding.corrects).corrects[0]
    found = library.search(myth, limit=30)
    assert {each.text for each in found} <= {finding.text for finding in primer}
    assert all(each.kind == "summary" and each.written for each in found)
