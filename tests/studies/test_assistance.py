import json
import re

import pytest
from auditing.world import World
from hypothesis import given
from hypothesis import strategies as st
from net.loopback import as_json
from studies.studying import Study

from climcheck.studies import citing

TEXT = "## Causes\n\nWater expands. [1]\n\nIce melts.\n\n## Effects\n\nFloods."
TEXT += "\n\n## References\n\n1. A book.\n"


def test_a_reference_is_listed_once_and_marked_at_the_cursor():
    at = TEXT.index("Ice melts.") + 10
    cited = citing.cite_at(TEXT, at, "A paper.")
    assert "Ice melts. [2]\n" in cited and cited.endswith("1. A book.\n2. A paper.\n")
    assert citing.cite_at(TEXT, len(TEXT), "A book.") == TEXT.replace("Floods.", "Floods. [1]")
    assert citing.cite_at("Hot.", 4, "A book.") == "Hot. [1]\n\n## References\n\n1. A book.\n"


@pytest.mark.parametrize(
    ("cursor", "section"),
    [("Ice", "Ice melts."), ("Causes", "## Causes\n\nWater expands. [1]\n\nIce melts.")],
)
def test_a_section_is_a_paragraph_or_all_under_a_heading(cursor, section):
    at = TEXT.index(cursor)
    assert TEXT[slice(*citing.section_at(TEXT, at, at))] == section


@given(
    st.lists(st.sampled_from(["\n", "## References", "1. A", "word", " ", "😀"])),
    st.integers(0, 99),
)
def test_inserting_loses_nothing_that_was_typed(pieces, at):
    text = "".join(pieces)
    cited, shown = citing.cite_at(text, at, "A book."), citing.add_block(text, at, "![a](b)")
    assert re.search(r"\[\d\]\Z", cited[: citing.after_mark(text, at, cited)])
    for changed in (cited, shown):
        remaining = iter(changed)
        assert all(character in remaining for character in text.lstrip("\n"))


def test_a_chat_model_assists_and_code_writes_its_references(serve, site, chat_server, monkeypatch):
    def reply(request):
        if "propose the outline" in request.system:
            return {"points": ["Warm water expands."]}
        if "You question" in request.system:
            doubts = [
                {"sentence": each, "question": "How much?"} for each in ("Shorter.", "Unsaid.")
            ]
            return {"doubts": doubts}
        if "You answer" in request.system:
            return "The answer of scripted-1, all alone."
        words = (
            "Shorter."
            if "You revise" in request.system
            else "Water expands as it warms, see https://x.example."
        )
        sentences = [
            {"text": words, "passages": [1]},
            {"text": "So it is said by many.", "passages": [99]},
        ]
        return {"paragraphs": [{"sentences": sentences}]}

    chat_server.script = reply
    monkeypatch.setenv("CLIMCHECK_MODEL", "scripted-1")
    monkeypatch.setenv("CLIMCHECK_BASE_URL", chat_server.url)
    study = Study(serve(), answers=1)
    draft = study.start("expert")

    def assist(aid, base, **more):
        return study.job("expert", f"{draft}/assist", {"aid": aid, "base": base, **more})

    assert assist("outline", 1)["revision"]["outline"] == "- Warm water expands."
    text = assist("draft", 2)["revision"]["text"]
    assert r"https\://x.example. [1] So it is said by many. (cites what it was not given)" in text
    assert list(citing.references_of(text)) == [1] and "IPCC" in citing.references_of(text)[1]
    revised = assist("revise", 3, request="Cut it.")["revision"]["text"]
    assert revised.startswith("Shorter. [1]") and citing.references_of(
        revised
    ) == citing.references_of(text)
    assert chat_server.requests[-1].data["request"] == "Cut it."
    doubts = assist("questions", 4)["doubts"]
    assert [each["sentence"] for each in doubts if each["question"] == "How much?"] == ["Shorter."]

    study("expert", "POST", f"{draft}/submit", {"base": 4})
    study.job("scientist", "/questions/open-voting", study.about)
    seen = json.dumps(study.vote("advocate"))
    assert seen.count("all alone") == 2 and "scripted" not in seen
    assert '"kind": "merged"' in study("owner", "GET", "/export")
    uses = {"outline": 1, "draft": 1, "revise": 1, "questions": 1}
    assert study("owner", "GET", "/progress")["aids"] == {"expert": {"answers": 1, "uses": uses}}


def test_outside_sources_fill_in_their_references(serve, site, monkeypatch):
    World(site).paper("10.5555/lakes", "Later *freezing*")
    work = {"id": "W1", "doi": "https://doi.org/10.5555/x", "title": "Tides", "is_retracted": True}
    site.routes["/works"] = as_json({"results": [work]})
    site.routes["/search"] = as_json(
        {"results": [{"url": "https://x.example", "title": "<b>Sea</b>"}]}
    )
    monkeypatch.setenv("CLIMCHECK_SEARXNG_URL", site.url)
    study = Study(serve())
    draft = study.start("expert")

    def search(where, query, **options):
        return study(
            "expert", "POST", f"{draft}/search", {"where": where, "query": query}, **options
        )

    assert search("lookup", "https://doi.org/10.5555/lakes")[0]["reference"] == (
        r"Aalto et al. (2019). Later \*freezing\*. Boreal Hydrology. <https://doi.org/10.5555/lakes>"
    )
    assert search("openalex", "tides")[0]["note"] == "Retracted"
    assert search("web", "sea")[0]["reference"] == "Sea. <https://x.example>"
    site.requests.clear()
    assert "private" in search("lookup", f"{site.url}/page", status=422)["detail"]
    picture = study.clients["expert"].get(f"/studies/{study.id}/picture?url={site.url}/a.png")
    assert picture.status_code == 404 and not site.requests
