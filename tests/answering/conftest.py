import pytest
from chat_server import chat_server
from llama import llama_url

from climcheck.desk.ask import open_answerer
from climcheck.desk.desk import Desk
from climcheck.settings import load_settings

__all__ = ["chat_server", "llama_url"]


@pytest.fixture
def ask():
    def ask(question, *corpora, **settings):
        return open_answerer(Desk(load_settings(**settings)), corpora).ask(question)

    return ask
