import pytest
from markdown_it import MarkdownIt
from samples import SEAS, climcheck

from climcheck.answering.answer import Answer
from climcheck.answering.markdown import NO_ANSWER
from climcheck.desk.ask import ask as public_ask
from climcheck.errors import ClimcheckError

QUESTION = "How much has global sea level risen?"
RIGHT = "Sea level rose by 0.20 m from 1900 to 2018."
WRONG = "Global sea level fell by 3 m between 1900 and 2018."


def sentences(*texts, passages=(1,)):
    return {"sentences": [{"text": text, "passages": passages} for text in texts]}


@pytest.fixture
def written(add_corpus, ask, chat_server):
    add_corpus("reports", SEAS, title="Ocean Report", year=2021)

    def written(*script, question=QUESTION):
        chat_server.script = script
        return ask(question, "reports", model="m", base_url=chat_server.url)

    return written


def test_the_model_writes_from_keyed_passages(written, chat_server):
    answer = written(sentences(RIGHT, RIGHT))
    (request,) = chat_server.requests
    assert request.data["question"] == QUESTION and QUESTION not in request.system
    assert [(each["key"], each["text"]) for each in request.data["passages"]] == [(1, SEAS)]
    assert answer.answered and answer.answer.startswith(f"{RIGHT} [1]\n\n## References")
    assert [each.text for each in answer.evidence] == [SEAS]
    assert [each.role for each in answer.calls] == ["writer"]


def test_a_sentence_that_fails_is_rewritten(written, chat_server):
    answer = written(
        sentences(WRONG), {"rewrites": [{"number": 1, "text": RIGHT, "passages": [1]}]}
    )
    assert [each["text"] for each in chat_server.requests[1].data["failed"]] == [WRONG]
    assert [(each.text, each.support) for each in answer.statements] == [(RIGHT, "supported")]


@pytest.mark.parametrize(
    "second_reply",
    [
        {"rewrites": [{"number": 2, "text": "Global sea level fell by 4 m.", "passages": [1]}]},
        {"rewrites": [{"number": 1, "text": SEAS, "passages": [1]}]},
        "no JSON",
    ],
)
def test_a_sentence_that_still_fails_is_marked(written, second_reply):
    answer = written(sentences(RIGHT, WRONG), second_reply)
    assert [each.text for each in answer.statements] == [RIGHT, WRONG]
    assert f"{WRONG} [1] **(the cited passage seems to contradict this)**" in answer.answer
    assert answer.answered and len(answer.calls) <= 2


def test_invented_sources_are_flagged_and_never_become_references(written):
    invented = "Seas rose, say Vane et al. (2020): ![a](https://example.org/a.png)"
    answer = written(sentences(invented, passages=[9]), {"rewrites": []})
    assert not answer.answered and not answer.evidence
    assert "cites what it was not given: passage 9; Vane et al. (2020)" in answer.answer
    page = MarkdownIt().render(answer.answer)
    assert "<a " not in page and "<img" not in page


def test_the_model_may_find_no_answer(written):
    answer = written(sentences())
    assert (answer.answered, answer.answer, len(answer.calls)) == (False, NO_ANSWER, 1)


def test_no_call_is_spent_on_another_subject(written, chat_server):
    assert not written(question="How do I bake bread?").answered
    assert not chat_server.requests


def test_a_failed_call_or_a_spent_budget_is_an_error_and_no_answer(written, chat_server):
    with pytest.raises(ClimcheckError, match="no usable reply"):
        written("no JSON")
    with pytest.raises(ClimcheckError, match="max-calls"):
        public_ask(QUESTION, corpora=["reports"], model="m", base_url=chat_server.url, max_calls=0)


def test_a_real_server_yields_a_valid_record(llama_url, add_corpus):
    """The model is far too small to be right, so only the record's shape is tested."""
    add_corpus("reports", SEAS)
    options = ("--corpus", "reports", "--json", "--model", "smollm", "--base-url", llama_url)
    done = climcheck("ask", QUESTION, *options)
    assert done.returncode == 0, done.stderr
    answer = Answer.model_validate_json(done.stdout)
    assert answer.calls and all(call.output_tokens for call in answer.calls)
    assert {each.text for each in answer.evidence} <= {SEAS}
