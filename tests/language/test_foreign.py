"""What code alone reads of a sentence in another language."""

import json
import subprocess
import sys
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st

from climcheck.claims.reader import parse_claim
from climcheck.grounding.foreign import (
    ForeignStatement,
    is_relevant,
    may_assert_across,
    pair_across,
)
from climcheck.grounding.scope import Premise
from climcheck.language.foreign.glossing import gloss
from climcheck.language.foreign.identifying import TESTED
from climcheck.language.foreign.sentences import statements_in
from climcheck.language.periods import Tense, periods_named, tense
from climcheck.language.places import places_named
from climcheck.language.quantities import find_quantities

SEAS = "Global sea level rose by about 20 cm between 1901 and 2018."


def read(language, text):
    (sentence,) = statements_in(text)
    return gloss(sentence, language)


@pytest.mark.parametrize(
    ("language", "text", "english"),
    [
        ("es", "Subió 1,5 °C.", "1.5°C"),
        ("es", "Subió 1.5 grados.", "1.5°C"),
        ("es", "Subió más de un grado.", "more than 1°C"),
        ("es", "Emite 40 mil millones de toneladas al año.", "40 billion tonnes a year"),
        ("es", "Emitió 2 billones de toneladas.", "2 trillion tonnes"),
        ("pt", "Emitiu 2 bilhões de toneladas.", "2 billion tonnes"),
        ("de", "Es sind 1.500 Tonnen.", "1,500 tonnes"),
        ("de", "Jährlich steigt er um rund 3,7 Millimeter.", "about 3.7 mm a year"),
        ("fr", "Depuis 800\u202f000 ans.", "800,000 years"),
        ("it", "Meno del 3 per cento.", "less than 3%"),
        ("zh", "占百分之二十五。", "25%"),
        ("zh", "约九成。", "about 90%"),
        ("zh", "每年排放３７０亿吨以上。", "more than 37 billion tonnes a year"),
        ("zh", "上升了一点五摄氏度。", "1.5°C"),
        ("hi", "४२० ppm से अधिक है।", "more than 420 ppm"),
        ("hi", "1,50,000 टन है।", "150,000 tonnes"),
        ("hi", "2 करोड़ टन है।", "20 million tonnes"),
        ("ar", "ارتفعت ١٫٥ درجة.", "1.5°C"),
        ("ar", "حوالي ٩٠٪.", "about 90%"),
        ("ar", "ارتفعت درجتين.", "2°C"),
    ],
)
def test_a_figure_is_read_as_its_english_is(language, text, english):
    (ours,), (theirs,) = find_quantities(read(language, text).text), find_quantities(english)
    assert (ours.dimension, ours.bound) == (theirs.dimension, theirs.bound)
    assert ours.low == pytest.approx(theirs.low)


@pytest.mark.parametrize(
    ("language", "figure"), [("de", "1,500"), ("zh", "1.500"), ("es", "1.2.3")]
)
def test_a_figure_that_could_be_read_in_two_ways_is_not_guessed(language, figure):
    assert read(language, f"{figure} cm").written("unclear") == [figure]


@pytest.mark.parametrize(
    ("language", "text", "places"),
    [
        ("es", "llueve menos en espana", {"Spain"}),
        ("fr", "L'Allemagne émet plus que le Royaume-Uni.", {"Germany", "United Kingdom"}),
        ("de", "Grönlands Eis und die Alpengletscher schmelzen.", {"Greenland", "Alps"}),
        ("zh", "印度尼西亚和北极熊", {"Indonesia"}),
        ("hi", "पाकिस्तान में बाढ़", {"Pakistan"}),
        ("ar", "الجفاف بالمغرب والجزائر", {"Morocco", "Algeria"}),
    ],
)
def test_places(language, text, places):
    assert places_named(read(language, text).text) == places


@pytest.mark.parametrize(
    ("language", "text"),
    [("zh", "1950年以来"), ("hi", "१९५० से"), ("ar", "منذ عام ١٩٥٠"), ("it", "dal 1950")],
)
def test_a_period_keeps_its_since(language, text):
    assert periods_named(read(language, text).text) == periods_named("since 1950")


@pytest.mark.parametrize(
    ("language", "ahead", "now"),
    [
        ("es", "El mar subirá.", "El mar sube."),
        ("fr", "Les mers monteront.", "Les mers montent."),
        ("de", "Das Meer wird steigen.", "Das Meer wird wärmer."),
        ("pt", "O mar subirá.", "O verão está quente."),
        ("hi", "समुद्र बढ़ेगा।", "समुद्र बढ़ रहा है।"),
        ("ar", "سيرتفع البحر.", "ترتفع السيارات."),
    ],
)
def test_the_future_is_told_from_the_verb(language, ahead, now):
    assert tense(read(language, ahead).text) is Tense.PROJECTION
    assert tense(read(language, now).text) is None


def pair(language, text, evidence):
    glossed = read(language, text)
    return glossed, pair_across(ForeignStatement(glossed, glossed.names), Premise(evidence))


@pytest.mark.parametrize(
    ("language", "text", "evidence", "reason"),
    [
        ("es", "El mar no sube en Chipiona.", SEAS, "Chipiona"),
        ("it", "Il mare non sale in Finlandia.", SEAS, "Finland"),
        ("fr", "La mer ne monte pas dans mon village.", SEAS, "very place"),
        ("de", "Der Meeresspiegel stieg von 1600 bis 1700.", SEAS, "period"),
        ("zh", "南极海冰正在减少。", "Arctic sea ice is shrinking.", "Antarctica"),
        ("ar", "ارتفع البحر مترين.", "Seas could well rise, and will by 2 metres.", "projection"),
    ],
)
def test_evidence_out_of_scope_decides_nothing(language, text, evidence, reason):
    _, paired = pair(language, text, evidence)
    assert not paired.is_worth_reading and reason in paired.mismatch


@pytest.mark.parametrize(
    ("text", "evidence", "open_to"),
    [
        ("Los glaciares crecen.", "Glaciers are melting.", "refutes"),
        ("Los glaciares no crecen.", "Glaciers are melting.", "supports"),
        ("Los glaciares crecen.", "Some glaciers are growing.", None),
        ("Los glaciares crecen.", "Forests are growing.", None),
        ("Los glaciares crecen.", "Glaciers grew from 1960 to 1975.", None),
        ("Todos los glaciares se derriten.", "Glaciers as a whole are melting.", None),
        (
            "El carbón emite más que el gas natural.",
            "Natural gas emits less than coal.",
            "supports",
        ),
        ("El gas natural emite más que el carbón.", "Natural gas emits less than coal.", "refutes"),
        ("El ozono no causa el cambio climático.", "Ozone is a greenhouse gas.", None),
        ("Los coches emiten el 9 %.", "Just 1% of people cause most car emissions.", None),
    ],
)
def test_code_leaves_the_model_only_the_readings_that_could_be_right(text, evidence, open_to):
    glossed, paired = pair("es", text, evidence)
    allowed = {"supports": paired.may_support, "refutes": paired.may_refute}
    is_read = is_relevant(ForeignStatement(glossed, ()), evidence)
    assert [way for way in allowed if allowed[way] and is_read] == [open_to] * bool(open_to)


@pytest.mark.parametrize(
    ("text", "misconception", "expected"),
    [
        ("Die Ozeane kühlen ab.", "The oceans are not warming.", True),
        ("Die Ozeane kühlen nicht ab.", "The oceans are not warming.", False),
        ("Der Klimawandel ist kein Schwindel.", "Climate change is not real.", False),
        ("Ozon verursacht keine Erwärmung.", "Carbon dioxide does not cause warming.", False),
        ("Das Ziel begrenzt die Erwärmung auf 2 Grad.", "The goal limits warming to 3°C.", False),
    ],
)
def test_a_truth_worded_like_a_myth_is_not_taken_for_it(text, misconception, expected):
    assert may_assert_across(ForeignStatement(read("de", text), ()), misconception) == expected


def test_the_model_reads_the_claim_with_the_figure_of_the_source():
    glossed, paired = pair("zh", "海平面上升了三米。", SEAS)
    assert paired.corrects_figure and not paired.may_support
    assert glossed.restated(paired.figures.corrected_claim) == "海平面上升了about 20 cm。"


def test_sentences_lose_their_dress():
    post = "RT @a: EE. UU. emite más 🔥. ¡Despierten! 海升。冰融。 https://example.org #clima"
    assert statements_in(post) == [
        "EE. UU. emite más .",
        "¡Despierten!",
        "海升。",
        "冰融。",
    ]


@pytest.mark.parametrize(
    ("text", "language"),
    [
        ("A China é o país que mais emite CO2.", "pt"),
        ("LA TIERRA SE CALIENTA", "es"),
        ("Die Ozeane versauern.", "de"),
        ("Poziom morza rośnie coraz szybciej.", "pl"),
        ("海面が上昇しています。", "ja"),
        ("سطح آب دریاها در حال افزایش است.", "fa"),
        ("El Niño causes droughts", "en"),
        ("CO2 is plant food", "en"),
    ],
)
def test_the_language_is_identified(text, language):
    assert parse_claim(text).language == language


@pytest.mark.slow
def test_no_english_claim_is_taken_for_another_language():
    folder = Path(__file__).parents[2] / "benchmarks" / "claims"
    for name in ("plain", "uncheckable", "viral"):
        for line in (folder / f"{name}.jsonl").read_text("utf-8").splitlines():
            claim = json.loads(line)["claim"]
            assert parse_claim(claim).language == "en", claim


def test_english_loads_nothing_for_other_languages():
    code = (
        "import sys, climcheck.debate.checker, climcheck.reviewing.reviewer\n"
        "climcheck.claims.reader.parse_claim('The sea is rising.')\n"
        "print([m for m in sys.modules if m.endswith(('babel', 'py3langid', 'glossing'))])"
    )
    assert subprocess.check_output([sys.executable, "-c", code], text=True).strip() == "[]"


PIECES = [
    *"0123456789.,%°- ٫٣३三十分之点成万年ßİ'",
    "un ",
    "más de ",
    "mil ",
    "से ",
    "درجة",
    "以上",
    "moitié ",
]


@pytest.mark.slow
@given(st.lists(st.sampled_from(PIECES) | st.characters(codec="utf-8"), max_size=30))
def test_any_text_can_be_glossed(pieces):
    for sentence in statements_in("".join(pieces)):
        for language in TESTED:
            glossed = gloss(sentence, language)
            assert glossed.restated(glossed.text) == sentence
