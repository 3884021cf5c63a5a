import random
from datetime import date

import pytest

from climcheck.series.answering import answer
from climcheck.series.measuring import measure
from climcheck.series.reading import tokens
from climcheck.verdicts import Verdict

TODAY = date(2026, 12, 29)
TRUE, NEARLY, FALSE = Verdict.ACCURATE, Verdict.MOSTLY_ACCURATE, Verdict.INACCURATE
UNCLEAR = Verdict.NOT_ENOUGH_INFORMATION


@pytest.mark.parametrize(
    ("true", "false"),
    [
        ("CO2 is above 420 ppm.", "Carbon dioxide is still below 400 parts per million."),
        ("CO2 first passed 400 ppm in 2014.", "CO2 first passed 400 ppm in 2022."),
        (
            "CO2 went from 280 ppm in 1750 to 370 ppm in 2000.",
            "CO2 rose from 200 ppm in 1750 to 370 ppm.",
        ),
        ("Seas have risen about nine inches since 1900.", "Seas have risen nine feet since 1900."),
        ("The world has warmed by about 2.3°F.", "The world has warmed by about 2.3°C."),
        ("The UK has nearly halved its CO2 emissions since 1990.", "US CO2 has halved since 1990."),
        (
            "Greenland loses 260 billion tonnes of ice a year.",
            "Greenland gains 260 Gt of ice a year.",
        ),
        ("Arctic sea ice is shrinking.", "Arctic sea ice is not shrinking."),
        ("Sea level rise is speeding up.", "Sea level rise has slowed since the 1990s."),
        ("2024 was the hottest year on record.", "2016 is still the hottest year on record."),
        ("No year was hotter than 2024.", "1998 was hotter than any year since."),
        (
            "Nine of the ten warmest years came in the past decade.",
            "The 5 hottest years were in the 1930s.",
        ),
        ("US CO2 emissions peaked in 2005.", "Global CO2 emissions have peaked."),
        ("India is the third largest emitter.", "Per person, China is the largest emitter."),
        (
            "The US has emitted the most CO2 of any country.",
            "The US emits the most CO2 of any country.",
        ),
        ("Wind is Germany's largest source of power.", "Coal is France's largest source of power."),
        (
            "China emits more than the US and EU combined.",
            "China emits more than the rest of the world.",
        ),
        (
            "China emits twice as much as the US did in 2005.",
            "China emitted twice as much as the US in 2005.",
        ),
        (
            "China gets most of its power from coal.",
            "Wind and solar supply barely 2% of global power.",
        ),
        (
            "China makes over half of the world's coal power.",
            "Africa makes a third of the world's CO2.",
        ),
        ("CO2 has risen every year since 1960.", "Every year since 2010 was hotter than the last."),
        (
            "Each decade since the 1970s was warmer than the last.",
            "Each decade since 1900 has warmed.",
        ),
        ("The ocean's acidity is rising.", "The ocean's pH is rising."),
    ],
)
def test_a_claim_and_its_false_twin(full, true, false):
    assert measure(true, full, TODAY).verdict in (TRUE, NEARLY)
    twin = measure(false, full, TODAY)
    assert twin.verdict is FALSE
    assert twin.evidence[0].stance == "refutes"


@pytest.mark.parametrize(
    "statement",
    [
        # Causes, projections, sayings, sectors, and places or seasons that no series has
        "CO2 is rising because of volcanoes.",
        "The Sun is warming the planet.",
        "We are warming the planet.",
        "Wind is reducing coal generation.",
        "Sea level will rise a metre by 2100.",
        "NASA admits that the planet is cooling.",
        "Emissions from aviation have doubled since 1990.",
        "Greenhouse gas emissions in the UK have halved since 1990.",
        "Methane emissions have risen since 2000.",
        "Air pollution in China has fallen since 2013.",
        "China is the world's largest producer of coal.",
        "Sea level in Tuvalu is falling.",
        "The Arctic is warming four times faster than the rest of the world.",
        "Summer 2022 was the hottest on record in Spain.",
        "July 2023 was the hottest month ever recorded.",
        # Beyond the record
        "The Earth has never been hotter than it is now.",
        "CO2 levels have never been higher.",
        "2024 was the hottest year in 125,000 years.",
        "Methane has more than doubled since 1750.",
        # No time or subject of its own
        "Temperatures fell.",
        "When CO2 rises, temperatures rise.",
        "Its emissions have halved since 1990.",
        "Emissions have halved since 1990.",
        # Known words in another sense
        "Some glaciers are growing.",
        "Every glacier on Earth is shrinking.",
        "Global warming is over.",
        "Global warming is typical.",
        "The world has not warmed much since 1998.",
        "Temperatures have not risen steadily since 1970.",
        "There is half as much CO2 again in the air as before industrialisation.",
        "Over half of the rise in atmospheric CO2 has come since 1970.",
        "Electric car sales in the US rose by about 10% in 2024.",
        "The UK has cut its emissions more than Germany.",
        "Weather deaths are down on a century ago.",
        "China has more coal plants than any other country.",
        "Arctic sea ice is at its lowest in September.",
        "Two degrees of warming.",
        "A doubling of CO2.",
        "Was 2024 the hottest year on record?",
        "",
        "hottest " * 5000,
    ],
)
def test_what_is_not_wholly_understood_is_left_alone(full, statement):
    assert measure(statement, full, TODAY) is None


@pytest.mark.parametrize(
    ("clause", "claim"),
    [
        ("it has cooled", "The stratosphere should warm, but it has cooled"),
        ("temperatures are falling", "In Spain it rains, and temperatures are falling"),
        ("temperatures have risen", "Ice grew after 1950, and temperatures have risen"),
    ],
)
def test_a_clause_that_leans_on_its_claim_is_left_alone(full, clause, claim):
    assert measure(clause, full, TODAY)
    assert measure(clause, full, TODAY, claim) is None


def test_a_claim_is_judged_as_of_its_date(full):
    claim = "2016 is the warmest year on record."
    then = measure(claim, full, date(2019, 6, 30))
    assert then.verdict is TRUE
    assert {each.measurement.points[-1][0] for each in then.evidence} == {2018}
    assert measure(claim, full, TODAY).verdict is FALSE
    assert measure(claim, full, date(2016, 6, 30)).verdict is UNCLEAR


def test_a_record_that_has_been_broken_was_still_a_record(full):
    assert measure("2016 set a new temperature record.", full, TODAY).verdict is TRUE
    assert measure("2023 was the hottest year on record.", full, TODAY).verdict == "lacks_context"


def test_the_evidence_names_its_figures_dataset_span_and_date(full):
    result = measure("2024 was about 1.5°C above pre-industrial levels.", full, TODAY)
    first = result.evidence[0]
    assert "1.51°C above 1850–1900 in 2024" in first.text
    assert first.text.endswith(f"1850–2025, added {date.today()}.")
    assert (first.kind, first.year) == ("measurement", 2025)
    assert first.authors and first.url
    assert {value for _, value in first.measurement.marks[0].points} == {1.5}
    assert len(first.measurement.others) == len(result.evidence) - 1 == 3
    # NASA's record starts in 1880, so it has no figure on that baseline.
    assert "gistemp" not in {each.source_id for each in result.evidence}


def test_datasets_that_disagree_are_not_picked_between(full):
    result = measure("2025 was the second warmest year on record.", full, TODAY)
    assert result.verdict is UNCLEAR
    assert "disagree" in result.summary
    assert {"supports", "refutes"} <= {each.stance for each in result.evidence}


@pytest.mark.parametrize(
    "claim",
    [
        "2026 was the hottest year on record.",
        "Global CO2 emissions fell in 2025.",
        "2023 is the hottest year on record in Germany.",
    ],
)
def test_a_series_that_ends_too_early_decides_nothing(full, claim):
    result = measure(claim, full, TODAY)
    assert result.verdict is UNCLEAR
    assert "too early" in result.summary


@pytest.mark.parametrize(
    ("claim", "as_of", "verdict"),
    [
        ("The world has been cooling since 2016.", date(2023, 3, 1), "misleading"),
        ("Summer Arctic sea ice has recovered since 2012.", TODAY, "misleading"),
        ("September Arctic sea ice has not declined since 2007.", TODAY, "lacks_context"),
        ("Global temperatures fell from 2016 to 2022.", TODAY, "lacks_context"),
    ],
)
def test_a_picked_window_is_shown_beside_the_longer_trend(full, claim, as_of, verdict):
    result = measure(claim, full, as_of)
    assert result.verdict == verdict
    assert [mark.kind for mark in result.evidence[0].measurement.marks] == ["window", "trend"]


def test_no_significant_trend_is_not_no_trend(full):
    result = measure("There has been no warming since 2016.", full, TODAY)
    assert result.verdict is FALSE
    assert "not the same as no trend" in result.summary


def test_a_figure_that_has_moved_is_not_called_false(full):
    result = measure("Coal provides 38% of the world's electricity.", full, TODAY)
    assert result.verdict is not FALSE
    assert "has moved" in measure("CO2 is at 415 ppm.", full, TODAY).summary


def test_a_missing_series_says_how_to_get_it(store):
    result = measure("China is the largest emitter.", store, TODAY)
    assert (result.verdict, result.evidence) == (UNCLEAR, ())
    assert "`climcheck series fetch gcb-emissions`" in result.hint
    assert "series add" in measure("The ocean's pH is falling.", store, TODAY).hint
    assert measure("Sea level in Tuvalu is falling.", store, TODAY) is None


def test_a_table_of_ones_own_is_tested_by_its_name(store, tmp_path):
    rows = "".join(f"{year},{100 - year % 100 * 2}\n" for year in range(2000, 2026))
    (tmp_path / "lake.csv").write_text(rows)
    store.add_table(tmp_path / "lake.csv", name="Blue Lake level", unit="m", source="Our gauge")
    assert measure("Blue Lake level has fallen 50 metres since 2000.", store, TODAY).verdict is TRUE
    assert measure("The Blue Lake level is rising.", store, TODAY).verdict is FALSE


@pytest.mark.parametrize(
    ("question", "expected"),
    [
        ("What was the hottest year?", "in 2024, the highest"),
        ("Which country emits most?", "in China were 12.3 billion tonnes"),
        ("Which country in the EU emits the most CO2?", "in Germany were"),
        ("What is the largest source of electricity in France?", "from nuclear"),
        ("How much CO2 is in the air?", "427.3 ppm in 2025"),
        ("What share of Germany's power comes from renewables?", "57.4%"),
        ("How fast is sea level rising?", "mm a year (95% interval"),
        ("How much ice is Greenland losing?", "−258 billion tonnes a year"),
        ("Has global warming stopped?", "No. The trend"),
    ],
)
def test_questions(full, question, expected):
    reply = answer(question, full, TODAY)
    assert expected in reply.sentence
    assert not [mark for mark in reply.evidence[0].measurement.marks if mark.kind == "figure"]


@pytest.mark.parametrize(
    "question",
    ["What is CO2?", "Why is sea level rising?", "How much CO2 do volcanoes emit?", "Who is it?"],
)
def test_other_questions_get_no_answer(full, question):
    assert answer(question, full, TODAY) is None


def test_no_jumble_of_known_words_breaks_it(full):
    chance = random.Random(1)
    words = [" ".join(phrase) for phrase in tokens._lexicon()]
    subjects = ["CO2", "Arctic sea ice", "US emissions", "coal power", "temperature", "sea level"]
    extras = ["since 2025", "in 1700", "in 2040", "by 0%", "twice", "than", "in 3 years", "is"]
    extras += ["risen", "highest", "every year", "faster", "5 mm a year", "the 2020s", "peaked"]
    for _ in range(150):
        parts = [chance.choice(subjects), chance.choice(words), *chance.sample(extras, 2)]
        chance.shuffle(parts)
        result = measure(" ".join(parts), full, chance.choice([TODAY, date(1980, 2, 1)]))
        assert result is None or result.summary
