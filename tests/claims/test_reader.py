import pytest
from hypothesis import given
from hypothesis import strategies as st

from climcheck.claims.clauses import ClauseRole
from climcheck.claims.cleaning import as_model_reads, clean_claim
from climcheck.claims.reader import parse_claim

PIECES = ["Ice", "so", "is", "it", "and", "but", "that", "false", "said", ". ", ", ", "?", "(", '"']
TEXTS = st.text() | st.lists(st.sampled_from(PIECES), max_size=60).map(" ".join)
LAKES = "lakes are warming fast"
AFFIRMING = [
    "a new study finds that ",
    "it is true that ",
    "nobody doubts that ",
    "they won't tell you that ",
    "there is no doubt that ",
    "it is not a myth that ",
    "it would be a mistake to deny that ",
]
DENYING = [
    "it is false that ",
    "they lied that ",
    "zero studies show that ",
    "scientists wrongly concluded that ",
    "there is no evidence that ",
    "researchers have found no sign that ",
    "neither buoys nor satellites show that ",
    "I don't believe that ",
]


def test_a_citys_initials_are_not_taken_for_shouting():
    assert clean_claim("The LA floods were HUGE") == "The Los Angeles floods were huge"
    assert "Angeles" not in clean_claim("LA NINA COOLS LA PAZ")


def read(claim):
    return [(as_model_reads(part.in_full), part.denied) for part in parse_claim(claim).parts]


@pytest.mark.parametrize(
    ("claim", "parts"),
    [
        ("Rivers are drying; lakes are shrinking", ["Rivers are drying.", "Lakes are shrinking."]),
        ("Soil is drying, but it will recover.", ["Soil is drying.", "Soil will recover."]),
        ("Wheat and maize are both at risk.", ["Wheat and maize are both at risk."]),
        ("If rains fail and wells are dry, we move", ["If rains fail and wells are dry, we move."]),
        ("They say lakes are stable, but lakes are shrinking.", ["Lakes are shrinking."]),
        ("The lake is so warm that fish die.", ["The lake is so warm that fish die."]),
        ("97% of experts agree that ice melts", ["97% of experts agree that ice melts."]),
    ],
)
def test_compound_claims_are_split_into_what_they_assert(claim, parts):
    assert [part.text for part in parse_claim(claim).parts] == parts


@pytest.mark.parametrize(
    ("claim", "role"),
    [
        ("May was cold here, so the world is cooling.", ClauseRole.CONCLUSION),
        ("May was cold here so warming has ended", ClauseRole.CONCLUSION),
        ("Lakes are warming, mostly because of boats.", ClauseRole.CAUSE),
    ],
)
def test_a_conclusion_or_a_cause_is_told_from_its_premise(claim, role):
    assert [part.role for part in parse_claim(claim).parts] == [ClauseRole.STATEMENT, role]


@given(st.lists(st.sampled_from(AFFIRMING + DENYING), max_size=4))
def test_denials_are_counted_at_any_depth(frames):
    denials = sum(frame in DENYING for frame in frames)
    assert read("".join(frames) + LAKES) == [("Lakes are warming fast.", denials % 2 == 1)]


@pytest.mark.parametrize(
    "claim",
    [
        f"The idea that {LAKES} is nonsense",
        f"Those who say {LAKES} are wrong",
        f"{LAKES}. That is a lie.",
        f"Myth: {LAKES}",
    ],
)
def test_a_denial_may_come_last(claim):
    assert read(claim) == [("Lakes are warming fast.", True)]


def test_cleaning_keeps_a_negation_in_brackets():
    assert "no evidence" in parse_claim("Lakes are warming (no evidence of it)").statement


@given(
    st.sampled_from([str, str.upper, str.lower, str.title]),
    st.sampled_from(["{}", "“{}”", "'{}'", "🔥 {} 🌍‼️", "{} #climate https://example.org/a"]),
    st.sampled_from(["CO2 in the UK is up 2 ppm, so EVs are useless", "The US warmed by 1.5°C"]),
)
def test_case_quotation_marks_and_emoji_change_nothing(case, dress, claim):
    assert read(dress.format(case(claim))) == read(claim)


@pytest.mark.parametrize(
    ("claim", "reason"),
    [
        ("https://example.org/sea-level-is-rising", "no words"),
        ("Is the sea rising?", "question"),
        ("Der Meeresspiegel steigt immer schneller.", "English"),
        ("Rising sea levels", "fragment"),
        (f"The mayor believes that {LAKES}", "who said"),
        (f"They say {LAKES}", "who said"),
    ],
)
def test_what_is_not_ours_to_judge_is_set_aside(claim, reason):
    assert reason in parse_claim(claim).set_aside


def test_a_named_study_cannot_be_confirmed_by_a_general_finding():
    assert parse_claim(f"A study by the Vellerby Institute found that {LAKES}").quotes_someone


@given(TEXTS)
def test_any_text_is_set_aside_or_has_distinct_parts(text):
    claim = parse_claim(text)
    assert claim.set_aside or (claim.statement and len(set(claim.parts)) == len(claim.parts))
