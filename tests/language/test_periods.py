import pytest

from climcheck.language.periods import observed_year, years_named


def test_years_are_told_from_amounts_and_citations():
    text = "In 2011–20 and the 1990s, 2000 years on, Lee et al. (2017) put it at 1900 ppb by 2050."
    assert years_named(text) == [2011, 2020, 1990, 2050]
    assert years_named("It was 2000 to 5000 ppm, and 280 in 1750 to 285 ppm.") == [1750]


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
