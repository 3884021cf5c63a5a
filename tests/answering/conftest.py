import pytest
from chat_server import chat_server
from llama import llama_url

from climcheck.answering.answerer import Answerer
from climcheck.settings import load_settings

__all__ = ["chat_server", "llama_url"]


@pytest.fixture
def ask():
    def ask(question, *corpora, **settings):
        return Answerer(load_settings(**settings), corpora).ask(question)

    return ask
