import pytest
from hypothesis import given
from hypothesis import strategies as st

from climcheck.answering.fitting import has_the_form
from climcheck.answering.questions import Wants, read_question


@pytest.mark.parametrize(
    ("question", "wants", "statement"),
    [
        ("Is the ocean warming?", Wants.VERDICT, "The ocean is warming."),
        ("is global warming real", Wants.VERDICT, "Global warming is real."),
        ("Isn't wind power too costly?", Wants.VERDICT, "Wind power is too costly."),
        ("Can't forests absorb it all?", Wants.VERDICT, "Forests can absorb it all."),
        ("Won't the ice come back?", Wants.VERDICT, "The ice will come back."),
        ("Do clouds cool the Earth?", Wants.VERDICT, "Clouds cool the Earth."),
        ("Is it true that seas are rising?", Wants.VERDICT, "Seas are rising."),
        ("Seas are rising?", Wants.VERDICT, "Seas are rising."),
        ("Seas are rising. Is that true?", Wants.VERDICT, "Seas are rising."),
        ("Since 1990, has Peru warmed?", Wants.VERDICT, "Peru has warmed since 1990."),
        ("Is sea ice growing or shrinking?", Wants.NAME, "Sea ice is growing or shrinking."),
        ("Why hasn't the Arctic melted?", Wants.CAUSE, "The Arctic has not melted."),
        ("Hi, can you tell me why seas are rising, please?", Wants.CAUSE, "Seas are rising."),
        ("What drives drought?", Wants.CAUSE, "Something drives drought."),
        ("How do farmers adapt?", Wants.WAY, "Farmers adapt."),
        ("How much coal is China burning?", Wants.FIGURE, "China is burning some coal."),
        ("How much carbon is in the soil?", Wants.FIGURE, "Some carbon is in the soil."),
        ("How hot will Spain get by 2050?", Wants.FIGURE, "Spain will get hot by 2050."),
        ("When did coal use peak?", Wants.TIME, "Coal use did peak."),
        ("Which gas traps the most heat?", Wants.NAME, "Some gas traps the most heat."),
        ("What will melting ice release?", Wants.NAME, "Melting ice will release something."),
        ("What is melting the ice?", Wants.NAME, "Something is melting the ice."),
        ("What's a heat dome?", Wants.DEFINITION, ""),
        ("Tell me about coral reefs", Wants.ANYTHING, ""),
    ],
)
def test_a_question_is_turned_into_a_statement(question, wants, statement):
    read = read_question(question)
    assert (read.wants, read.statement) == (wants, statement)


@pytest.mark.parametrize(
    ("question", "premise"),
    [
        ("Why is Greenland growing?", "Greenland is growing."),
        ("Given that seas are falling, what should ports do?", "Seas are falling."),
        ("If the Earth is cooling, why is ice melting?", "The Earth is cooling."),
        ("Seas are falling. Is that bad?", "Seas are falling."),
        ("If all the ice melted, how high would seas rise?", ""),
        ("Is Greenland growing?", ""),
    ],
)
def test_what_is_taken_for_granted_is_told_from_what_is_supposed(question, premise):
    assert read_question(question).premise == premise


@pytest.mark.parametrize(
    "question",
    ["What is albedo?", "albedo", "Define albedo.", 'What does "albedo" mean?', "what albedo is"],
)
def test_a_term_is_found_however_it_is_asked_about(question):
    assert read_question(question).term.lower() == "albedo"


@pytest.mark.parametrize(
    ("question", "answer", "beside_the_point"),
    [
        ("How much has it warmed?", "It warmed by 1.1°C.", "It warmed fast from 1970 to 2020."),
        ("How long does soot last?", "Soot lasts 5 days.", "Soot caused 5% of warming."),
        ("What share is from ships?", "Ships emit 2% of it.", "Shipping grew by 2% a year."),
        ("Why do seas rise?", "Seas rise because ice melts.", "Seas are rising fast."),
        ("Why are seas rising?", "Melting ice causes seas to rise.", "Rising seas cause floods."),
        ("What is firn?", "Firn is a kind of old snow.", "Firn is melting in Greenland."),
    ],
)
def test_an_answer_has_the_form_that_was_asked_for(question, answer, beside_the_point):
    read = read_question(question)
    assert has_the_form(read, answer) and not has_the_form(read, beside_the_point)


WORDS = ["why", "how", "much", "what", "is", "do", "isn't", "if", "the", ",", "?", ".", "\\1", "("]


@given(st.lists(st.sampled_from([*WORDS, "be", "ice", "🌍"]), min_size=1, max_size=7))
def test_any_words_can_be_read(words):
    read = read_question(" ".join(words))
    assert read.statement or read.wants is not Wants.VERDICT
    has_the_form(read, "Ice melts.")
