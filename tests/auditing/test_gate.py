"""What an audit stops with no source to read."""

from datetime import date

import pytest
from samples import SEAS

from climcheck.auditing.checking.impossible import impossibility
from climcheck.auditing.gate import faults_in
from climcheck.auditing.parsing.inputs import answer_in_text
from climcheck.cli.audit import _show
from climcheck.debate.checker import Checker
from climcheck.errors import ClimcheckError
from climcheck.records import Check, Round
from climcheck.reports.audit import headline
from climcheck.verdicts import Verdict

MYTH = "Global warming stopped in 1998"
SOURCES = "\n\nReferences\n\n1. https://example.org/pause"


@pytest.fixture
def checked(monkeypatch):
    """The claims that were checked. Only the myth is false, and the seas' check fails."""
    claims = []

    def check(self, claim, as_of=None):
        claims.append(claim)
        if claim == SEAS:
            raise ClimcheckError("No reply.")
        verdict = "inaccurate" if claim.startswith(MYTH) else "accurate"
        verdict = "not_enough_information" if "hope" in claim else verdict
        return Check(claim=claim, verdict=verdict, rounds=[Round(assessments=())])

    monkeypatch.setattr(Checker, "check", check)
    return claims


def test_a_false_sentence_fails_though_its_source_cannot_be_read(audit, checked):
    found = audit(f"{SEAS} {MYTH} [1].{SOURCES}", offline=True, check=True)
    assert [(each.support, each.truth) for each in found.sentences] == [
        ("uncited", "failed"),
        ("source_unread", "not_credible"),
    ]
    assert faults_in(found, ["not_credible", "contradicted"]) == {"not_credible": 1}
    assert headline(found)[:2] == [
        "Truth of 2 checked sentences: 1 not credible.",
        "1 reference could not be checked. It is not in the library, and the run is offline (1).",
    ]


def test_a_ruling_leads_in_the_terminal_but_not_at_the_gate(audit, checked, desk, capsys):
    key = desk.history.save(Check(claim=f"{MYTH}.", verdict="inaccurate")).key
    desk.history.set_verdict(key, Verdict.ACCURATE, "We differ.")
    _show(found := audit(f"{MYTH}.", offline=True, check=True))
    shown = " ".join(capsys.readouterr().out.split())
    assert shown.startswith("Sentences credible:") and "We differ." in shown
    assert "sentence: 1 credible." in shown
    assert faults_in(found, ["not_credible"]) == {"not_credible": 1}


def test_the_terminal_keeps_a_sentences_truth_apart_from_its_support(audit, checked, capsys):
    _show(audit(f"{MYTH} [1].{SOURCES}", offline=True, check=True))
    truth, support = capsys.readouterr().out.splitlines()[1:3]
    assert truth == f"not credible: {MYTH}. [1]"
    assert support.strip().startswith("Support: source unread.")


@pytest.mark.parametrize(
    ("text", "claims"),
    [
        (f"## {MYTH}\n\nI hope this helps!", [f"{MYTH}."]),
        (f"Aalto et al. found that {MYTH} [1].", [f"{MYTH}."]),
        (f"Sceptics claim that {MYTH}.", []),
        (f"Myth: {MYTH}.", [f"It is not true that {MYTH}."]),
        ("## At 2°C\n\n- Most reefs will die [1]", ["At 2°C, most reefs will die."]),
        ("Sea ice is thin. It is melting.", ["Sea ice is melting.", "Sea ice is thin."]),
    ],
)
def test_what_the_answer_asserts_is_what_is_checked(audit, checked, text, claims):
    found = audit(text + SOURCES, offline=True, check=True)
    assert sorted(each.check.claim for each in found.sentences if each.check) == claims


def fault_of(entry):
    (cited,) = answer_in_text(f"References\n\n1. {entry}").citations.values()
    return impossibility(cited, date(2026, 12, 1))


@pytest.mark.parametrize(
    ("entry", "reason"),
    [
        ("Aalto, M. (2031). Lake ice in decline. Boreal Letters, 4(2), 1–9.", "future"),
        ("Aalto M. Lake ice in decline. Boreal Lett. 2031;4(2):1-9.", "future"),
        ("Aalto, 2031", "future"),
        ("Aalto, M. (2019). Lake ice. doi:10.12/ice", "no DOI"),
        ("Aalto, M. (2019). Lake ice. https://doi.org/10.xxxx/ice", "no DOI"),
        ("Lake ice. arXiv:2113.01234", "arXiv"),
        ("Lake ice. https://arxiv.org/abs/2901.01234", "arXiv"),
        ("Aalto, M. (2019). Lake ice. ISBN 978-0-306-40615-8", "check digit"),
        ("IPCC (2025). Seventh Assessment Report.", "sixth"),
        ("IPCC (2021). AR6 Working Group IV report.", "three working groups"),
        ("IPCC (2021). AR6 WGI, Chapter 19.", "12 chapters"),
        ("https://www.ipcc.ch/sr15/chapter/chapter-9/", "5 chapters"),
        ("IPCC (2024). Climate Change 2024: The Physical Science Basis.", "no such report"),
        ("IPCC (2015). AR6 WGII.", "2022"),
    ],
)
def test_what_cannot_exist_is_known_offline(entry, reason):
    assert reason in fault_of(entry)


@pytest.mark.parametrize(
    "entry",
    [
        "IEA (2021). Net Zero by 2050. https://example.org/2050",
        "Aalto, M. (2027). Lake ice, 2050. Boreal Letters, 4(2), 2031–2040.",
        "Aalto, M. Lake ice. Boreal Lett. 4, 2031 (2019).",
        "Energy outlook (2050)  https://example.org/outlook",
        "Aalto, M. (2019). Lake ice. ISBN 0-306-40615-2. arXiv:0704.0001",
        "IPCC (2022). AR6 WGII, Chapter 18.",
        "IPCC (2025). Outline of the Seventh Assessment Report.",
        "IPCC (2014). Climate Change 2013: The Physical Science Basis. Chapter 14.",
    ],
)
def test_what_may_exist_is_not_accused(entry):
    assert fault_of(entry) is None


def test_a_future_work_is_not_found(reference):
    assert reference("Aalto, M. (2091). Lake ice survey.", offline=True).status == "not_found"


@pytest.mark.parametrize(
    ("entry", "status"),
    [
        ("Aalto, M. Lake ice survey.", "valid"),
        ("Aalto, M. (n.d.). Lake ice survey.", "valid"),
        ("M Aalto 2019 Lake ice survey, Boreal Press", "valid"),
        ("Aalto, M. (2009). Lake ice survey.", "miscited"),
        ("Berg, B. (2009). Lake ice survey.", "unverifiable"),
        ("Aalto, M. Lake ice survey of Finland.", "unverifiable"),
    ],
)
def test_a_work_in_the_library_is_found_without_its_year(reference, add_corpus, entry, status):
    add_corpus("papers", SEAS, title="Lake ice survey", year=2019, authors="Aalto, Mika")
    assert reference(entry, offline=True).status == status
