import pytest
from hypothesis import given
from hypothesis import strategies as st

from climcheck.language.quantities import Bound, find_quantities, find_warming_levels


@pytest.mark.parametrize(
    ("text", "dimension", "low", "high"),
    [
        ("eight inches", "length", 0.2032, 0.2032),
        ("Three feet", "length", 0.9144, 0.9144),
        ("a metre", "length", 1, 1),
        ("twenty-five centimetres", "length", 0.25, 0.25),
        ("0.20 [0.15 to 0.25] m", "length", 0.15, 0.25),
        ("0.20 m (0.15–0.25 m)", "length", 0.15, 0.25),
        ("50 cm to 1 m", "length", 0.5, 1),
        ("between 3 and 5 km", "length", 3000, 5000),
        ("half a degree", "temperature", 0.5, 0.5),
        ("two-tenths of a degree", "temperature", 0.2, 0.2),
        ("one and a half degrees", "temperature", 1.5, 1.5),
        ("1.8°F", "temperature", 1, 1),
        ("nine degrees Fahrenheit", "temperature", 5, 5),
        ("1.09 [0.95 to 1.20] °C", "temperature", 0.95, 1.2),
        ("0.8°C to 1.3°C", "temperature", 0.8, 1.3),
        ("-0.5 to 0.2°C", "temperature", -0.5, 0.2),
        ("a third", "share", 1 / 3, 1 / 3),
        ("two-thirds", "share", 2 / 3, 2 / 3),
        ("one in five", "share", 0.2, 0.2),
        ("halved", "share", 0.5, 0.5),
        ("70 to 90%", "share", 0.7, 0.9),
        ("70–90%", "share", 0.7, 0.9),
        ("70%-90%", "share", 0.7, 0.9),
        ("forty per cent", "share", 0.4, 0.4),
        ("a 67% chance", "chance", 0.67, 0.67),
        ("twice as fast", "multiple", 2, 2),
        ("three times higher", "multiple", 3, 3),
        ("doubled", "multiple", 2, 2),
        ("tenfold", "multiple", 10, 10),
        ("a factor of four", "multiple", 4, 4),
        ("410 parts per million", "concentration", 410, 410),
        ("1866 ppb", "concentration", 1.866, 1.866),
        ("5.9 ± 4.1 Gt", "mass", 1.8e9, 1e10),
        ("2400 billion tonnes", "mass", 2.4e12, 2.4e12),
        ("3 GtC", "mass", 1.1e10, 1.1e10),
        ("two million hectares", "area", 20_000, 20_000),
        ("800,000 years", "duration", 800_000, 800_000),
        ("2000 years", "duration", 2000, 2000),
        ("two million years", "duration", 2e6, 2e6),
        ("$100bn", "money", 1e11, 1e11),
        ("USD 2–4 trillion", "money", 2e12, 4e12),
        ("3.3 to 3.6 billion people", "people", 3.3e9, 3.6e9),
        ("half a million people", "people", 5e5, 5e5),
        ("900 million to 1.1 billion city residents", "people", 9e8, 1.1e9),
        ("two hundred and fifty weather stations", "count of stations", 250, 250),
        ("2.7 W m–2", "power per area", 2.7, 2.7),
        ("3.7 mm per year", "length per year", 0.0037, 0.0037),
        ("37 cm a century", "length per year", 0.0037, 0.0037),
        ("0.2°C/decade", "temperature per year", 0.02, 0.02),
        ("40 billion tonnes of carbon dioxide a year", "mass per year", 4e10, 4e10),
        ("$50 per tonne", "money per tonne", 50, 50),
    ],
)
def test_reads_a_figure_in_base_units(text, dimension, low, high):
    [quantity] = find_quantities(text)
    assert quantity.dimension == dimension
    assert (quantity.low, quantity.high) == pytest.approx((low, high))


@pytest.mark.parametrize(
    ("words", "bound"),
    [
        ("40%", Bound.EXACT),
        ("roughly 40%", Bound.ABOUT),
        ("just over 40%", Bound.ABOUT),
        ("more than 40%", Bound.AT_LEAST),
        ("no less than 40%", Bound.AT_LEAST),
        ("40% or more", Bound.AT_LEAST),
        ("no more than 40%", Bound.AT_MOST),
        ("under 40%", Bound.AT_MOST),
        ("up to 40%", Bound.UP_TO),
    ],
)
def test_a_hedge_sets_the_bound_and_is_part_of_the_span(words, bound):
    text = f"Yields fell by {words} in the drought."
    [quantity] = find_quantities(text)
    assert (text[slice(*quantity.span)], quantity.bound) == (words, bound)


@pytest.mark.parametrize(
    "text",
    [
        "From 1850 to 1900, in 2011–2020 and since the 1990s",
        "In 2019 people flew more",
        "SSP5-8.5 and RCP2.6 scenarios, CO2, PM2.5 and COVID-19 cases",
        "Section 2.3.1 lists prices in 2015 dollars",
        "the second half of the 20th century",
        "a third option, with a degree of doubt",
        "a few tenths of a degree",
        "north of 60°N",
        "two mıllion",
        "over the past 50 years",
        "the cellar flooded three times in May",
        "a doubling of carbon dioxide",
        "for each degree, or for every 1°C",
        "",
    ],
)
def test_dates_codes_and_turns_of_phrase_are_not_figures(text):
    assert find_quantities(text) == []


@pytest.mark.parametrize(
    ("text", "levels"),
    [
        ("Reefs suffer at 1.5°C", [1.5]),
        ("With 2°C of warming, crops fail", [2]),
        ("We can limit warming to 1.5°C", [1.5]),
        ("If the world warms by three degrees, crops fail", [3]),
        ("Risks are lower at 1.5°C than 2°C", [1.5, 2]),
        ("Both 1.5°C and 2°C pathways need cuts", [1.5, 2]),
        ("Four degrees of warming would be ruinous", [4]),
    ],
)
def test_a_warming_level_is_a_condition(text, levels):
    assert find_quantities(text) == []
    assert [level.low for level in find_warming_levels(text)] == levels


@pytest.mark.parametrize(
    "text",
    [
        "People have caused 1.1°C of warming",
        "People are responsible for 1.1°C of warming",
        "Sensitivity is estimated at 3°C",
        "We are on track for 3°C",
        "Summers are warming at 1°C per century",
        "Sensitivity below 2°C is unlikely",
    ],
)
def test_a_reported_temperature_is_a_figure(text):
    assert len(find_quantities(text)) == 1


def test_a_change_is_two_figures_and_a_spread_is_one():
    change = find_quantities("The pace rose from 2 to 4 mm a year.")
    assert [(q.dimension, q.low) for q in change] == [
        ("length per year", 0.002),
        ("length per year", 0.004),
    ]
    assert len(find_quantities("Estimates range from 2 to 4 mm a year.")) == 1


def test_more_digits_mean_a_finer_tolerance():
    tolerances = [find_quantities(f"{n} m")[0].tolerance for n in ("3", "3.0", "3.00")]
    assert tolerances == pytest.approx([0.5, 0.05, 0.005])


@given(st.text("0123456789 .,-–±[]%°Cm$/ato"))
def test_spans_are_in_order_and_ranges_run_upwards(text):
    position = 0
    for quantity in find_quantities(text):
        assert position <= quantity.span[0] < quantity.span[1] <= len(text)
        assert quantity.low <= quantity.high
        position = quantity.span[1]
