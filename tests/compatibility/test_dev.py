"""`python dev` installs an extra when a command first needs it."""

import subprocess
import sys
from pathlib import Path
from types import ModuleType

import pytest

SCRIPT = Path(__file__).parents[2] / "dev"
PRODUCT = """
import sys

def main():
    print(sys.argv[-1], file=sys.stderr)
    sys.exit(int(sys.argv[-2]))
"""


@pytest.fixture
def dev(tmp_path, monkeypatch):
    """The script, which here notes what it would install, and runs a made-up product."""
    script = ModuleType("dev")
    script.__file__ = str(SCRIPT)
    exec(SCRIPT.read_text(), vars(script))
    (tmp_path / "climcheck").mkdir()
    (tmp_path / "climcheck/__init__.py").touch()
    (tmp_path / "climcheck/cli.py").write_text(PRODUCT)
    monkeypatch.setenv("PYTHONPATH", str(tmp_path))
    script.ENVIRONMENT, script.installed = tmp_path, []
    script.set_up = script.installed.append
    script.run = lambda program, *arguments, cwd=None: (
        subprocess.call([sys.executable, *arguments]) if program == "python" else 0
    )
    return script


@pytest.mark.parametrize(
    ("arguments", "extra"),
    [("mcp", "[mcp]"), ("review Post.PNG", "[ocr]"), ("review mcp", ""), ("test a.png", "[dev]")],
)
def test_a_command_gets_the_extra_that_it_needs(dev, arguments, extra):
    command, *rest = arguments.split()
    assert dev.extra_for(command, rest) == extra


def test_a_command_that_fails_for_want_of_ocr_runs_again_with_it(dev):
    assert dev.main("review", "2", 'Install "climcheck[ocr]".') == 0
    assert dev.installed == ["", "[ocr]"]


def test_another_failure_installs_nothing_more(dev):
    assert dev.main("review", "2", "No such file.") == 2
    assert dev.installed == [""]
