import json
import sys
from types import SimpleNamespace

import pytest
from chat_server import chat_server  # noqa: F401
from llama import llama_url  # noqa: F401
from net.loopback import site, waits  # noqa: F401

from climcheck.cli import main
from climcheck.progress import log


class Bench:
    """Runs `climcheck bench` in this process, in a folder that has two questions."""

    def __init__(self, folder, capsys):
        self.folder, self._capsys = folder, capsys
        (folder / "questions.csv").write_text(
            "question_id,question,level,wg,topic\n"
            """q1,Why is the sea rising?,['High Confidence'],"['I', 'II']",['Detection']\n"""
            "q2,What warms the planet?,['Open'],['I'],['Scenarios']\n"
        )

    def __call__(self, *arguments, status=0):
        with pytest.MonkeyPatch.context() as patch, pytest.raises(SystemExit) as ended:
            patch.chdir(self.folder)
            patch.setattr(sys, "argv", ["climcheck", "bench", *map(str, arguments)])
            patch.setattr(log, "handlers", [])
            main()
        stdout, stderr = self._capsys.readouterr()
        assert ended.value.code == status, stderr
        return SimpleNamespace(stdout=stdout, stderr=stderr)

    def json(self, *arguments, status=0):
        return json.loads(self(*arguments, "--json", status=status).stdout)

    def lines(self, name, *rows):
        (self.folder / name).write_text("".join(f"{json.dumps(row)}\n" for row in rows))

    def settings(self, text):
        (self.folder / "trial.toml").write_text(f'questions = "questions.csv"\nrounds = 50\n{text}')


@pytest.fixture
def bench(tmp_path, capsys):
    return Bench(tmp_path, capsys)
