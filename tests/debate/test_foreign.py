"""Claims in other languages, on the real multilingual models."""

import pytest
from lxml import html
from samples import SEAS

import climcheck
from climcheck.encoders.encoders import Encoders
from climcheck.encoders.models import ENTAILMENT, MULTILINGUAL_EMBEDDER, MULTILINGUAL_ENTAILMENT
from climcheck.reports.review import review_page


@pytest.fixture
def loaded(monkeypatch):
    models, load = set(), Encoders.load
    monkeypatch.setattr(Encoders, "load", lambda self, m: models.add(m) or load(self, m))
    return models


@pytest.mark.parametrize(
    ("language", "claim", "side"),
    [
        ("es", "Los glaciares del mundo están creciendo.", "not_credible"),
        ("fr", "Le CO2 est un gaz à effet de serre.", "credible"),
        ("de", "Es gibt keine globale Erwärmung.", "not_credible"),
        ("pt", "Os seres humanos estão mudando o clima.", "credible"),
        ("it", "Il livello del mare non è aumentato.", "not_credible"),
        ("zh", "海洋正在变暖。", "credible"),
        ("hi", "जलवायु परिवर्तन एक धोखा है।", "not_credible"),
        ("ar", "مستوى سطح البحر يرتفع.", "credible"),
        ("zh", "烟台的海平面没有上升。", None),
        ("ar", "مستوى البحر لا يرتفع في صحار.", None),
    ],
)
def test_each_language_gets_a_verdict_on_english_evidence(loaded, language, claim, side):
    check = climcheck.check(claim)
    assert (check.language, check.verdict.at_level(4)) == (language, side)
    assert check.summary.endswith("The evidence is in English.")
    assert bool(side) == any(each.stance != "context" for each in check.evidence)
    assert ENTAILMENT not in loaded


@pytest.mark.parametrize(
    ("figure", "side"), [("0,2 metros", "credible"), ("2,5 metros", "not_credible")]
)
def test_a_figure_is_tested_on_a_corpus_of_ones_own(add_corpus, figure, side):
    add_corpus("report", SEAS)
    claim = f"El nivel del mar subió {figure} entre 1901 y 2018."
    check = climcheck.check(claim, corpora=["report"])
    assert check.verdict.at_level(4) == side and check.evidence[0].text == SEAS


@pytest.mark.parametrize(
    ("claim", "reason"),
    [
        ("Poziom morza rośnie coraz szybciej.", "in Polish, which has not been tested"),
        ("¿Está subiendo el nivel del mar?", "question"),
        ("Der Meeresspiegel ist um 1,500 Meter gestiegen.", "1,500 cannot be read"),
        ("Es falso que el nivel del mar esté subiendo.", "rejects"),
        ("Mito: los glaciares están creciendo.", "rejects"),
        ("Le niveau de la mer monte. C'est faux.", "rejects"),
    ],
)
def test_what_cannot_be_read_is_declined_with_no_download(loaded, claim, reason):
    check = climcheck.check(claim)
    assert check.verdict == "not_enough_information" and reason in check.summary
    assert loaded.isdisjoint((MULTILINGUAL_EMBEDDER, MULTILINGUAL_ENTAILMENT))


@pytest.mark.parametrize(
    ("claim", "side"),
    [
        ("Los glaciares del mundo están creciendo, que no te engañen.", "not_credible"),
        ("Ob es dir gefällt oder nicht, der Meeresspiegel steigt.", "credible"),
    ],
)
def test_the_not_of_a_tag_does_not_turn_the_claim_round(claim, side):
    assert climcheck.check(claim).verdict.at_level(4) == side


def test_an_unknown_verb_is_not_taken_for_a_name():
    claim = "Wenn Meereis schmilzt, schluckt das Wasser mehr Sonnenlicht und erwärmt sich."
    assert "schluckt" not in climcheck.check(claim).summary


def test_a_change_since_one_year_is_not_decided_by_a_change_since_a_later_one(add_corpus):
    add_corpus("report", "Methane emissions rose by 50% between 2000 and 2020.")
    claim = "Las emisiones de metano han aumentado un 50 % desde {}."
    sides = [climcheck.check(claim.format(y), corpora=["report"]).credibility for y in (2000, 1900)]
    assert sides[0] and not sides[1]


def test_a_review_finds_claims_and_marks_their_language():
    text = "صباح الخير يا أصدقائي. مستوى سطح البحر يرتفع. هل تصدقون ذلك؟ "
    text += "الأنهار الجليدية تنمو حول العالم. هذا خطأ. خرافة: ثاني أكسيد الكربون لا يسبب الاحترار."
    review = climcheck.review(text=text)
    found = [(c.original, c.verdict.at_level(4), c.rejected) for c in review.claims]
    assert found == [
        ("مستوى سطح البحر يرتفع.", "credible", False),
        ("الأنهار الجليدية تنمو حول العالم.", "not_credible", True),
        ("خرافة: ثاني أكسيد الكربون لا يسبب الاحترار.", "not_credible", True),
    ]
    assert review.language == "ar" and len(review.skipped) == 3
    page = review_page(review)
    assert "The text is in Arabic. The evidence is in English." in page
    (words,) = html.fromstring(page).xpath("//div[@class='review-words']/p")
    assert (words.get("lang"), words.get("dir")) == ("ar", "auto")
