import pytest
from samples import GLACIERS, SEAS

from climcheck.chat.client import Chat
from climcheck.desk.review import review
from climcheck.errors import ClimcheckError
from climcheck.progress import no_progress
from climcheck.reviewing.extracting import ChatExtractor
from climcheck.reviewing.inputs import from_text
from climcheck.reviewing.sentences import sentences_of
from climcheck.settings import load_settings

ICE = "It’s lost 40% of its\narea since 1979."
TEXT = f"Good evening. Arctic ice is in trouble. {ICE} {SEAS}"


def claims(*rows):
    return {
        "claims": [{"quote": quote, "claim": claim, "reported": False} for quote, claim in rows]
    }


@pytest.fixture
def extract(chat_server, library):
    def extract(reply, text=TEXT):
        chat_server.script = reply if callable(reply) else [reply]
        settings = load_settings(model="m", base_url=chat_server.url)
        extractor = ChatExtractor(settings, library, Chat(settings))
        warnings = []
        found = extractor.find_claims(
            text, sentences_of(from_text(text)), no_progress, warnings.append
        )
        return [(text[each.start : each.end], each.claim) for each in found], warnings

    return extract


def test_a_quote_is_anchored_though_its_case_and_marks_differ(extract):
    alone = "Arctic ice has lost 40% of its area since 1979."
    reply = claims((SEAS, SEAS), ("it's lost 40% of its area since 1979", alone), (SEAS, SEAS))
    assert extract(reply) == ([(ICE, alone), (SEAS, SEAS)], [])


@pytest.mark.parametrize("quote", [GLACIERS, SEAS.replace("0.20", "2.0"), "", "1979"])
def test_a_quote_that_is_not_in_the_text_is_left_out_with_a_warning(extract, quote):
    found, (warning,) = extract(claims((quote, GLACIERS)))
    assert found == [] and "not in the text" in warning


@pytest.mark.parametrize(
    "claim", [SEAS.replace("0.20", "3"), SEAS.replace("rose", "never rose"), GLACIERS, ""]
)
def test_an_unfaithful_rewording_gives_way_to_the_original(extract, claim):
    assert extract(claims((SEAS, claim)))[0] == [(SEAS, SEAS)]


def test_a_long_text_is_read_whole_in_parts(extract, chat_server):
    paragraphs = [f"Seas rose by {number} mm in that year alone." for number in range(150)]

    def echo(request):
        return claims(*((each["paragraph"],) * 2 for each in request.data["passages"]))

    found, _ = extract(echo, "\n\n".join(paragraphs))
    assert [original for original, _ in found] == paragraphs
    assert len(chat_server.requests) == 3 and chat_server.requests[1].data["before"]
    assert "Seas rose" not in chat_server.requests[0].system


def test_the_embedded_finder_reads_a_part_that_the_model_fails_on(extract):
    found, (warning,) = extract("I cannot help.")
    assert (SEAS, SEAS) in found and "embedded finder" in warning


def test_finding_and_checking_share_the_limit_on_calls(chat_server):
    chat_server.script = [claims((SEAS, SEAS))]
    with pytest.raises(ClimcheckError, match="max-calls"):
        review(text=SEAS, model="m", base_url=chat_server.url, max_calls=1)
    assert len(chat_server.requests) == 1


def test_a_real_server_answers_in_the_schema(llama_url, library):
    """The model is far too small to be right, so only the protocol is tested."""
    settings = load_settings(model="smollm", base_url=llama_url, max_tokens=300)
    extractor = ChatExtractor(settings, library, Chat(settings))
    warnings = []
    found = extractor.find_claims(SEAS, sentences_of(from_text(SEAS)), no_progress, warnings.append)
    assert not any("embedded finder" in warning for warning in warnings)
    assert all(0 <= each.start < each.end <= len(SEAS) for each in found)
