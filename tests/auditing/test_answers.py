"""Answers as chatbots write them, read against what they cite."""

import json

import pytest
from auditing.world import html
from formats.pdf_maker import paragraph, pdf
from picture_maker import write_figures
from samples import SEAS, climcheck

import climcheck as library_api

FREEZE = "Northern lakes freeze later than they did in 1950"
ENTRY = "Aalto, M. (2019). Lake ice survey."


@pytest.mark.parametrize(
    "form",
    [
        "{claim} ([survey]({url})).",
        "{claim} [1].\n\nReferences\n\n[1] {url}",
        "{claim}.[1]\n\n**Sources:**\n1. [Lake ice survey]({url})",
        "{claim}.[^a]\n\n[^a]: {url}",
        "{claim}.¹\n\nSources\n\n1. {url}",
        "{claim} (Aalto, 2019).\n\nReferences\n\n{entry} {url}",
        "{claim} ({url}).",
        '<p>{claim} (<a href="{url}">survey</a>).</p>',
    ],
)
def test_each_way_of_citing_links_the_sentence_to_its_source(world, audit, form):
    url = world.page("/ice", html())
    found = audit(form.format(claim=FREEZE, url=url, entry=ENTRY))
    (reference,), (sentence,) = found.references, found.sentences
    assert (reference.url, reference.status) == (url, "valid")
    assert (sentence.references, sentence.support) == ((reference.id,), "supported")
    assert sentence.evidence[0].text.startswith("The lakes of the northern forest")


def test_every_kind_of_support_is_told_apart(world, audit):
    world.indexed(
        world.paper("10.5555/a", "Winter oxygen"), "Winter oxygen", "Oxygen falls in winter."
    )
    found = audit(
        f"{FREEZE} [1]. Northern lakes freeze earlier than they did in 1950 [1]. "
        "Deserts are spreading in Asia [1]. Deserts are spreading in Africa [2]. It is cold.\n\n"
        f"References\n\n1. {world.page('/ice', html())}\n2. doi:10.5555/a"
    )
    expected = ["supported", "contradicted", "not_in_source", "source_unread", "uncited"]
    assert [each.support for each in found.sentences] == expected


def test_the_deciding_sentence_is_found_far_into_a_source(world, audit):
    filler = "The committee met on a Tuesday and approved its minutes. " * 300
    url = world.page("/long", html(filler + SEAS))
    assert audit(f"Seas rose eight inches from 1900 to 2018 ({url}).").counts.sentences["supported"]


def test_what_ask_writes_is_confirmed_with_no_network(library, add_corpus, tmp_path):
    add_corpus("reports", SEAS, title="Ocean Report", year=2021)
    library.add("charts", [write_figures(tmp_path / "figures", title="Ocean Report")])
    answer = library_api.ask("How much has global sea level risen since 1900?")
    found = library_api.audit(answer.answer, offline=True)
    assert {each.status for each in (*found.references, *found.images)} == {"valid"}
    assert len(found.images) == 1 and len(found.references) == len(answer.evidence)
    assert {each.support for each in found.sentences if each.references} == {"supported"}


def test_the_command_reads_a_pipe_saves_a_page_and_gates(world, tmp_path):
    text = f"<img src=x onerror=1> {FREEZE} [1]. `<script>`\n\nReferences\n\n1. {world.url}/never"
    flags = ("--allow-private", "--no-registries", "--json")
    page = tmp_path / "audit.html"
    done = climcheck("audit", *flags, "--out", page, "--fail-on", "Not-Found", input=text)
    assert done.returncode == 1 and "fails the audit" in done.stderr
    assert json.loads(done.stdout)["invented_rate"] == {"low": 1, "high": 1}
    assert "<script" not in page.read_text() and "<img" not in page.read_text()
    assert climcheck("audit", *flags, "--fail-on", "retracted", input=text).returncode == 0


def test_a_pdf_is_read_and_uncited_sentences_are_checked(tmp_path):
    path = tmp_path / "answer.pdf"
    path.write_bytes(pdf(paragraph(72, 100, "Global warming stopped in 1998. I hope this helps.")))
    myth, small_talk = library_api.audit(path, offline=True, check=True).sentences
    assert (myth.check.verdict.at_level(4), small_talk.check) == ("not_credible", None)


@pytest.mark.parametrize(
    ("arguments", "message"),
    [(["missing.md"], "missing.md"), (["-"], "no text"), (["--fail-on", "x"], "does not know")],
)
def test_bad_input_gets_one_message(arguments, message):
    done = climcheck("audit", "--offline", *arguments, input="")
    assert done.returncode == 2 and message in done.stderr
