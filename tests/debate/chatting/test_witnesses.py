"""What a chat model is shown, and when its verdict counts as sourced."""

from datetime import date

import pytest
from samples import SEAS

from climcheck.claims.reader import parse_claim
from climcheck.debate.chatting import citing
from climcheck.debate.chatting.engine import ChatEngine
from climcheck.debate.chatting.retrieving import Retriever
from climcheck.debate.weighing import assessment_of
from climcheck.desk.check import open_checker
from climcheck.errors import ClimcheckError, InputError
from climcheck.grounding.passages import Support
from climcheck.records import Evidence, Finding

RISEN = "Global sea level has risen since 1900."
KENYA = "Sea level has risen along the coast of Kenya since 1900."
PEAT = "Drained peat soils release carbon dioxide for decades."
MEASURED = Evidence(corpus="series", kind="measurement", text="Sea level fell by 3 mm since 1900.")


@pytest.fixture(autouse=True)
def read_to_the_letter(monkeypatch):
    """In place of the entailment model, a passage bears out only its own words."""

    def bear_out(encoders, pairs):
        return [Support(sentence in passage, False, 1.0, sentence) for passage, sentence in pairs]

    monkeypatch.setattr(citing, "bear_out", bear_out)


@pytest.fixture
def chatting(desk, chat_server):
    def chatting(advocates="corpora", **more):
        return desk.using(model="tiny", base_url=chat_server.url, advocates=advocates, **more)

    return chatting


def reporting(text, verdict="accurate", stance="supports", translation="Así es.", **sentence):
    def reply(request):
        if "sentences" in request.data:
            return {"sentences": [translation] * len(request.data["sentences"])}
        if "passages" not in request.data:
            return {"reasoning": ["I recall it."], "verdict": verdict}
        keys = [each["key"] for each in request.data["passages"] if text in each["text"]]
        reasoning = [{"text": text, "passages": keys[:1], "stance": stance} | sentence]
        return {"reasoning": reasoning, "verdict": verdict}

    return reply


class Series:
    name, standing = "series", None

    def __init__(self, stance=None):
        self.stance = stance

    def assess(self, claim):
        if self.stance == "fails":
            raise ClimcheckError("No file.")
        found = {"statement": RISEN, "strength": 0.95, "basis": "measurement", "note": "It fell."}
        findings = (
            [Finding(stance=self.stance, evidence=[MEASURED], **found)] if self.stance else []
        )
        return assessment_of(self, claim, findings)


@pytest.fixture
def beside(chatting, add_corpus):
    add_corpus("reports", SEAS)
    desk = chatting()
    corpora = desk.library.corpora(["reports"])
    engine = ChatEngine(desk.library, corpora, desk.settings, desk.chat, neutral=False)
    return lambda *others: engine.check(parse_claim(RISEN), others, None)


def test_a_verdict_is_sourced_only_by_a_witness(chatting, chat_server, add_corpus):
    add_corpus("reports", SEAS, KENYA, PEAT, year=2021)
    checker = open_checker(chatting(), ["reports"])
    cases = [
        (RISEN, reporting(SEAS), True),
        ("Global sea level has fallen since 1900.", reporting(SEAS, "inaccurate", "refutes"), True),
        ("It is a lie that sea level has risen.", reporting(SEAS, "inaccurate", "refutes"), True),
        ("Global sea level is up since 1900.", reporting(SEAS, "inaccurate"), False),
        ("Global sea level is higher than in 1900.", reporting("It is.", passages=[1]), False),
        ("Global sea level has gone up since 1900.", reporting(PEAT), False),
        ("Sea level has risen in Peru since 1900.", reporting(KENYA), False),
        ("Global sea level rose in 2024.", reporting(SEAS), False),
        (f"{RISEN} Electric cars are getting cheaper.", reporting(SEAS), False),
        ("The seas are odd.", reporting("Nothing says.", "not_enough_information"), True),
    ]
    for claim, chat_server.script, sourced in cases:
        assert checker.check(claim).sourced == sourced, claim


def test_own_knowledge_is_told_from_a_conclusion(chatting, chat_server, add_corpus):
    add_corpus("reports", SEAS)
    sentences = [{"text": "Gauges agree."}, {"text": "So it holds.", "basis": "conclusion"}]
    chat_server.script = [{"reasoning": sentences, "verdict": "accurate"}]
    result = open_checker(chatting(), ["reports"]).check(RISEN)
    assert [each.basis for each in result.statements] == ["own_knowledge", "conclusion"]
    assert result.summary.endswith("Gauges agree. [unsourced] So it holds.")
    chat_server.script = reporting("It is so.")
    assert not open_checker(chatting("general")).check(RISEN).sourced


def test_the_model_is_told_dates_and_scope_and_the_mediator_sees_all(
    chatting, chat_server, add_corpus
):
    add_corpus("reports", SEAS, KENYA, year=2021)
    chat_server.script = reporting(SEAS)
    checker = open_checker(chatting("all"), ["reports"])
    checker.check(RISEN, as_of=date(2023, 5, 1))
    assert {each.data["date"] for each in chat_server.requests} == {"2023-05-01"}
    brief = chat_server.requests[-1].data
    cited, passed_over = brief["passages"]
    assert (cited["text"], cited["year"], "out_of_scope" in cited) == (SEAS, 2021, False)
    assert "only about Kenya" in passed_over["out_of_scope"][0]
    assert brief["advocates"][0]["found_but_not_cited"] == [passed_over["key"]]
    checker.check(RISEN)
    assert chat_server.requests[-1].data["date"] == str(date.today())


@pytest.mark.parametrize("escalate", [False, True])
def test_only_another_language_goes_to_the_model_unread(chatting, chat_server, escalate):
    chat_server.script = reporting("It is so.")
    checker = open_checker(chatting("general", escalate=escalate))
    for text in ("Are the seas rising?", "https://example.org/seas", "Sea level"):
        assert checker.check(text).verdict == "not_enough_information"
    polish = "Poziom morza bardzo się podniósł od ubiegłego wieku."
    for run in ("7" * 1900, "xq" * 950, "海" * 1900):
        assert "too long" in checker.check(f"{polish} {run}").summary
    with pytest.raises(InputError, match="limit is 2,000"):
        checker.check(polish * 40)
    assert not chat_server.requests
    result = checker.check(polish)
    assert (result.verdict, result.sourced) == ("accurate", False)


@pytest.mark.parametrize(
    ("where", "translation", "shown", "sourced"),
    [
        ("", "El mar sube desde 1900.", "El mar sube desde 1900.", True),
        ("", "El mar sube desde 1850.", RISEN, True),
        (" en Kenia", "El mar sube desde 1900.", "El mar sube desde 1900.", False),
        (" en Chipiona", "El mar sube desde 1900.", "El mar sube desde 1900.", False),
    ],
)
def test_the_explanation_is_checked_in_english_and_given_in_the_claims_language(
    chatting, chat_server, add_corpus, where, translation, shown, sourced
):
    add_corpus("report", RISEN)
    chat_server.script = reporting(RISEN, translation=translation)
    result = open_checker(chatting(), ["report"]).check(f"El nivel del mar ha subido{where}.")
    assert chat_server.requests[-1].data["language"] == "Spanish"
    assert result.summary.startswith(f"{shown} [1]") and "evidence is in English" in result.summary
    assert (result.language, result.sourced, len(result.calls)) == ("es", sourced, 2)
    assert [(each.text, each.support) for each in result.statements] == [(RISEN, "supported")]


def test_the_search_is_by_the_claim_as_read_and_drops_repeats(chatting, chat_server, add_corpus):
    bears = [
        "Polar bears are threatened by the loss of sea ice.",
        "The loss of sea ice threatens polar bears.",
        "Loss of sea ice is a threat to polar bears.",
    ]
    dissent = "Polar bears are not threatened by the loss of sea ice."
    add_corpus("reports", "Sheep and other people wake up early.", dissent, *bears)
    chat_server.script = reporting("It is so.")
    open_checker(chatting(), ["reports"]).check("Polar bears are thriving. Wake up, sheeple!")
    texts = [each["text"] for each in chat_server.requests[0].data["passages"]]
    assert (len(set(texts) & set(bears)), dissent in texts) == (1, True)
    assert texts[-1].startswith("Sheep")


def test_the_primer_offers_rebuttals_and_no_replaced_finding(library):
    def shown(text):
        search = lambda query: library.primer.search(query, 24)  # noqa: E731
        return Retriever(library.primer, parse_claim(text), search, library.encoders).first()

    assert any(each.corrects for each in shown("Global warming stopped in 1998."))
    claim = "Carbon dioxide in the atmosphere has reached 410 parts per million."
    replaced = {h.passage.text for h in library.primer.search(claim, 24) if h.passage.replaced_by}
    assert replaced and replaced.isdisjoint(each.text for each in shown(claim))


@pytest.mark.parametrize("other", [Series(), Series("fails")])
def test_a_silent_advocate_leaves_a_panel_of_one_as_it_is(beside, chat_server, other):
    chat_server.script = reporting(SEAS)
    assert beside(other).model_dump(exclude={"rounds"}) == beside().model_dump(exclude={"rounds"})
    assert len(chat_server.requests) == 1


def test_a_silent_advocate_does_not_stand_in_for_a_failed_one(beside, chat_server):
    chat_server.script = ["I would rather not."]
    with pytest.raises(ClimcheckError, match="no usable reply"):
        beside(Series())


@pytest.mark.parametrize(("verdict", "sourced"), [("inaccurate", True), ("accurate", False)])
def test_a_measurement_outranks_a_text_and_is_always_shown(beside, chat_server, verdict, sourced):
    chat_server.script = reporting(SEAS, verdict)
    result = beside(Series("refutes"))
    assert (result.verdict, result.sourced) == (verdict, sourced)
    assert (result.evidence[-1].text, result.evidence[-1].stance) == (MEASURED.text, "refutes")
    assert f"{MEASURED.text} [2]" in result.summary
    request = chat_server.requests[-1]
    (found,) = request.data["advocates"][1]["found_by_code"]
    assert request.data["passages"][found["passages"][0] - 1]["kind"] == "measurement"
    assert "outranks any older text" in request.system
    assert "series" not in str(request.body["response_format"])
