import pytest

from climcheck.language import places
from climcheck.language.places import (
    country_code,
    country_of_code,
    find_places,
    lies_within,
    places_named,
)


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("Floods hit Burkina Faso and Côte d’Ivoire", {"Burkina Faso", "Ivory Coast"}),
        ("china emits more than the us and the uk", {"China", "United States", "United Kingdom"}),
        ("U.S. emissions fell", {"United States"}),
        ("Germans burn Polish coal", {"Germany", "Poland"}),
        ("Papua New Guinea is not New Mexico", {"Papua New Guinea", "New Mexico"}),
        ("São Paulo and Sao Paulo", {"Sao Paulo"}),
        ("Drought in Chad, floods in Georgia", {"Chad", "Georgia"}),
        ("It was 42°C in Paris", {"Paris"}),
        ("The Amazon is drying", {"Amazon"}),
        ("The West Antarctic ice sheet", {"West Antarctica"}),
        ("THE US IS WARMING", {"United States"}),
    ],
)
def test_places_are_found(text, expected):
    assert places_named(text) == expected


@pytest.mark.parametrize(
    "text",
    [
        "A turkey dinner",
        "Chad told Georgia so",
        "Reading about it is Nice",
        "They lie to us",
        "THEY LIE TO US ALL",
        "It costs US$40, or 40 US dollars",
        "In the Paris Agreement, the Kyoto Protocol and the Montreal Protocol",
        "We left Paris and polish our image",
        "The New York Times quotes the University of Alabama",
        "Amazon bought vans",
        "We are guinea pigs",
    ],
)
def test_words_that_only_look_like_places(text):
    assert places_named(text) == frozenset()


def test_a_mention_has_its_span():
    text = "So South Korea's rose"
    [mention] = find_places(text)
    assert text[mention.start : mention.end] == "South Korea"


@pytest.mark.parametrize(
    ("place", "region", "expected"),
    [
        ("Houston", "North America", True),
        ("Slovenia", "EU", True),
        ("Norway", "EU", False),
        ("Egypt", "Europe", False),
        ("Scotland", "United Kingdom", True),
        ("United Kingdom", "Scotland", False),
        ("Atlantis", "Atlantic", False),
    ],
)
def test_what_lies_within_what(place, region, expected):
    assert lies_within(place, region) is expected


def test_countries_have_codes():
    assert [country_code(name) for name in ("Netherlands", "Texas")] == ["NLD", None]
    assert country_of_code("KOR") == "South Korea"


def test_every_region_is_a_place_and_none_lies_within_itself():
    gazetteer = places._gazetteer()
    known = set(gazetteer.names.values())
    for place, areas in gazetteer.around.items():
        assert areas <= known
        assert not any(lies_within(area, place) for area in areas)
