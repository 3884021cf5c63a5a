from dataclasses import asdict

import pytest

from climcheck.language.scope import compare_scope, observed_year, years_named


def differences(claim, evidence):
    return {name for name, differs in asdict(compare_scope(claim, evidence)).items() if differs}


@pytest.mark.parametrize(
    ("claim", "evidence", "expected"),
    [
        ("Arctic ice shrinks", "Antarctic ice shrinks", {"other_place"}),
        ("Europe dries", "Spain dries", {"other_place"}),
        ("India warms", "The Indian Ocean warms", {"other_place"}),
        ("The U.S. dries", "South America dries", {"other_place"}),
        ("Spanish farms dry", "Europe dries", set()),
        ("Kenya dries", "Sub-Saharan Africa and Asia dry", set()),
        ("The whole world dries", "The Sahel dries", {"narrower_place"}),
        ("Greenland warms", "The world warms", {"place_missing"}),
        ("It costs us dearly", "It costs many US dollars", set()),
    ],
)
def test_places(claim, evidence, expected):
    assert differences(claim, evidence) == expected


@pytest.mark.parametrize(
    ("claim", "evidence", "differs"),
    [
        ("in the 1930s", "from 1980 to 2010", True),
        ("in the 19th century", "since 1970", True),
        ("by 2050", "by the end of the century", True),
        ("by 2050, relative to 1900", "by 2100, relative to 1850–1900", True),
        ("Seas were higher than now 125,000 years ago", "Seas rose after 1901", True),
        ("Ice melts today", "Ice melted in the Pliocene", True),
        ("since 1900", "between 1901 and 2018", False),
        ("in 2020", "in 2010–19", False),
        ("by 2100", "in 2081–2100", False),
        ("in the 1990s", "in the twentieth century", False),
        ("It is now higher than three million years ago", "It was high in 2019", False),
        ("in 1990", "at some time", False),
    ],
)
def test_periods(claim, evidence, differs):
    assert compare_scope(claim, evidence).other_period is differs


@pytest.mark.parametrize(
    ("claim", "evidence", "differs"),
    [
        ("Seas have risen", "Seas are projected to rise", True),
        ("Seas will rise", "Seas rose", True),
        ("Seas have risen", "Seas have risen and will go on rising", False),
        ("Warming lifts the seas", "Seas will rise", False),
    ],
)
def test_tenses(claim, evidence, differs):
    assert compare_scope(claim, evidence).other_tense is differs


@pytest.mark.parametrize(
    ("claim", "evidence", "differs"),
    [
        ("at 1.5°C", "with 2°C of warming", True),
        ("under RCP2.6", "under SSP5-8.5", True),
        ("with very high emissions", "at 1.5°C", True),
        ("at two degrees", "at 1.5°C and 2°C", False),
        ("with very high emissions", "under RCP8.5", False),
        ("in a low-emissions scenario", "under SSP1-2.6", False),
        ("at 3°C", "beyond 2°C", False),
        ("at 2°C", "It has warmed 1.1°C", False),
    ],
)
def test_scenarios(claim, evidence, differs):
    assert compare_scope(claim, evidence).other_scenario is differs


def test_years_are_told_from_amounts_and_citations():
    text = "In 2011–20 and the 1990s, 2000 years on, Lee et al. (2017) put it at 1900 ppb by 2050."
    assert years_named(text) == [2011, 2020, 1990, 2050]


@pytest.mark.parametrize(
    ("claim", "year"),
    [
        ("2024 was about 1.5°C above pre-industrial", 2024),
        ("Since 2023 the oceans keep breaking records", 2023),
        ("2023 hottest year on record", 2023),
        ("Emissions had peaked by 2022", 2022),
        ("It warmed between 1990 and 2024", 2024),
        ("In 2009 they predicted no ice by 2030", 2009),
        ("In 2007 they said the ice would be gone by 2013", 2007),
        ("2024 broke the record, and 2090 will be worse", 2024),
        ("By 2050 seas will be higher", None),
        ("Emissions must peak before 2025", None),
        ("Ice-free summers in 2090", None),
        ("It is the warmest in 2000 years", None),
        ("Nobody did say that the world ends in 2090", None),
    ],
)
def test_observed_year(claim, year):
    assert observed_year(claim) == year
