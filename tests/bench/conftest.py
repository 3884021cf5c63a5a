import json

import pytest
from chat_server import chat_server  # noqa: F401
from llama import llama_url  # noqa: F401
from net.loopback import site, waits  # noqa: F401
from samples import climcheck


class Bench:
    """Runs `climcheck bench` in a folder that has two questions."""

    def __init__(self, folder):
        self.folder = folder
        (folder / "questions.csv").write_text(
            "question_id,question,level,wg,topic\n"
            """q1,Why is the sea rising?,['High Confidence'],"['I', 'II']",['Detection']\n"""
            "q2,What warms the planet?,['Open'],['I'],['Scenarios']\n"
        )

    def __call__(self, *arguments, status=0):
        done = climcheck("bench", *arguments, cwd=self.folder)
        assert done.returncode == status, done.stderr
        return done

    def json(self, *arguments, status=0):
        return json.loads(self(*arguments, "--json", status=status).stdout)

    def lines(self, name, *rows):
        (self.folder / name).write_text("".join(f"{json.dumps(row)}\n" for row in rows))

    def settings(self, text):
        (self.folder / "trial.toml").write_text(f'questions = "questions.csv"\nrounds = 50\n{text}')


@pytest.fixture
def bench(tmp_path):
    return Bench(tmp_path)
