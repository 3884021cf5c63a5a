"""References and answers in the forms in which programs save them."""

import json

import pytest

from climcheck.auditing.parsing.inputs import answer_in_text
from climcheck.errors import InputError

BIBTEX = r"""% Exported
@string{ncc = "Nature Climate Change"}
@article{muller19,
  author = {M{\"u}ller, Anna and Bo van der Berg},
  TITLE = {Ice \& snow on {Arctic} lakes}, journal = ncc, year = 2019, doi = {10.5555/a\_b}
}
@techreport{iea, author = {{International Energy Agency}}, title = "Outlook 2050",
  date = {2021-05}, url = {https://example.org/a_b}}
"""
RIS = """TY  - JOUR
AU  - Müller, Anna
AU  - van der Berg, Bo
TI  - Ice & snow on
  Arctic lakes
JO  - Nature Climate Change
PY  - 2019///
DO  - https://doi.org/10.5555/a_b
ER  -

TY  - RPRT
A1  - International Energy Agency
T1  - Outlook 2050
Y1  - 2021/05/01
UR  - https://example.org/a_b"""
CSL = [
    {
        "type": "article-journal",
        "author": [{"family": "Müller", "given": "Anna"}],
        "title": "Ice & snow on <i>Arctic</i> lakes",
        "container-title": "Nature Climate Change",
        "issued": {"date-parts": [[2019, 3]]},
        "DOI": "10.5555/a_b",
    },
    {
        "type": "report",
        "author": [{"literal": "International Energy Agency"}],
        "title": "Outlook 2050",
        "issued": {"raw": "May 2021"},
        "URL": "https://example.org/a_b",
    },
]
SAID, URL = "Seas are rising.", "https://example.org/seas"


@pytest.mark.parametrize("text", [BIBTEX, RIS, RIS.replace("\n", "\r\n"), json.dumps(CSL)])
def test_an_export_gives_one_reference_for_each_entry(text):
    answer = answer_in_text(text)
    paper, report = answer.citations.values()
    assert (paper.author, paper.year, paper.title) == ("Müller", 2019, "Ice & snow on Arctic lakes")
    assert (paper.journal, paper.doi) == ("Nature Climate Change", "10.5555/a_b")
    assert (report.author, report.is_by_people) == ("International Energy Agency", False)
    assert (report.year, report.url, answer.claims) == (2021, "https://example.org/a_b", [])


def test_a_broken_entry_is_named_and_a_repeated_key_loses_nothing():
    answer = answer_in_text("@book{a, title={One}}\n@book{b, title={Two\n@book{a, title={Three}}")
    assert [each.title for each in answer.citations.values()] == ["One", "Three"]
    assert answer.warnings == ("The entry at line 2 cannot be read.",)


@pytest.mark.parametrize(
    "reply",
    [
        {"choices": [{"message": {"content": "Seas are rising [1]."}}], "citations": [URL]},
        {"answer": "Seas are rising.[1]", "citations": [{"url": URL}]},
        {
            "choices": [
                {
                    "message": {
                        "content": SAID,
                        "annotations": [{"url_citation": {"url": URL, "end_index": 16}}],
                    }
                }
            ]
        },
        {
            "output": [
                {"type": "reasoning", "content": [{"text": "Let me think."}]},
                {"content": [{"text": SAID, "annotations": [{"url": URL, "end_index": 15}]}]},
            ]
        },
        {"content": [{"type": "text", "text": SAID, "citations": [{"url": URL}]}]},
        {
            "candidates": [
                {
                    "content": {"parts": [{"text": SAID}]},
                    "groundingMetadata": {
                        "groundingChunks": [{"web": {"uri": URL}}],
                        "groundingSupports": [
                            {"segment": {"endIndex": 16}, "groundingChunkIndices": [0]}
                        ],
                    },
                }
            ]
        },
    ],
)
def test_a_chat_reply_gives_its_text_and_its_sources(reply):
    answer = answer_in_text(json.dumps(reply, indent=1))
    (sentence,) = answer.claims
    assert (sentence.text, [answer.citations[n].url for n in sentence.references]) == (SAID, [URL])


@pytest.mark.parametrize(
    ("text", "message"),
    [('{"rows": 3}', "no chat API"), ('{"choices": [', "valid JSON"), ("@book{a, b={", "line 1")],
)
def test_what_cannot_be_read_is_not_taken_for_prose(text, message):
    with pytest.raises(InputError, match=message):
        answer_in_text(text)


@pytest.mark.parametrize("opening", ["Seas are rising, see", "References\n\n1. Aalto (2019). Ice."])
@pytest.mark.parametrize(
    "cut",
    [
        "https://doi.org/10.5194/\nessd-15-2295-2023",
        "https://doi.org/10.5194/ essd-15-2295-2023",
        "doi:10.5194/essd-15-\n  2295-2023",
        "https://doi.org/\n10.5194/essd-15-2295-2023",
    ],
)
def test_a_wrapped_doi_is_whole(opening, cut):
    (cited,) = answer_in_text(f"{opening} {cut}.").citations.values()
    assert cited.doi == "10.5194/essd-15-2295-2023"


def test_an_address_does_not_swallow_the_next_line():
    text = "Sources\n\nhttps://a.org/\nhttps://b.org/x/\nAalto, M. (2019). Ice on lakes. Press."
    urls = [each.url for each in answer_in_text(text).citations.values()]
    assert urls == ["https://a.org/", "https://b.org/x/", None]


@pytest.mark.parametrize(
    "written", ["arXiv:physics/0601001v2", "physics/0601001", "arXiv:physics.ao-ph/0601001"]
)
def test_an_old_arxiv_id_is_read(written):
    (cited,) = answer_in_text(f"Seas are rising ({written}).").citations.values()
    assert cited.doi == "10.48550/arXiv.physics/0601001"


def test_the_style_of_the_copernicus_journals_is_read():
    entry = "Aalto, M. and Berg, B.: Ice, snow and lakes, Earth Syst. Sci. Data, 15, 2001–2027, "
    answer = answer_in_text(f"References\n\n{entry}https://doi.org/10.5194/a-1, 2023.")
    (cited,) = answer.citations.values()
    assert (cited.author, cited.title, cited.year) == ("Aalto", "Ice, snow and lakes", 2023)
    assert cited.journal == "Earth Syst. Sci. Data"
