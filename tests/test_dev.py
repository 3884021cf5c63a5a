"""`python dev` installs an extra when a command first needs it. Here pip is a script."""

import runpy
import shutil
import subprocess
import sys
import tomllib
from pathlib import Path

import pytest

from climcheck.errors import InputError, needs_extra

ROOT = Path(__file__).parents[1]
PYTHON = f"""#!/bin/sh
if [ "$2" != pip ]; then exec {sys.executable} "$@"; fi
for wanted; do :; done
echo "$wanted" | tee -a asked
cat > /dev/null
if [ -e "broken$wanted" ]; then echo "No wheel fits." >&2; exit 1; fi
if [ "$wanted" = ".[ocr]" ]; then touch packages/made_up_engine.py; fi
"""
PRODUCT = """
import sys
from climcheck.errors import needs_extra

given = sys.stdin.read()
if "scan" in given:
    with needs_extra("ocr", "A scan"):
        import made_up_engine
print(*sys.argv[1:], given)
"""


@pytest.fixture
def clone(tmp_path, monkeypatch):
    programs, product = tmp_path / ".venv/bin", tmp_path / "packages/climcheck"
    for folder in (programs, product):
        folder.mkdir(parents=True)
    for name in ("dev", "pyproject.toml", "constraints.txt"):
        shutil.copy(ROOT / name, tmp_path)
    (programs / "pip").touch()
    (programs / "python").write_text(PYTHON)
    (programs / "python").chmod(0o755)
    shutil.copy(ROOT / "src/climcheck/errors.py", product)
    (product / "__init__.py").touch()
    (product / "__main__.py").write_text(PRODUCT)
    monkeypatch.setenv("PYTHONPATH", str(product.parent))
    return tmp_path


def dev(clone, *arguments, given=""):
    command = [sys.executable, clone / "dev", *arguments]
    return subprocess.run(command, input=given, capture_output=True, text=True)


def asked(clone):
    return (clone / "asked").read_text().split()


def test_installing_for_an_assistant_touches_neither_stdin_nor_stdout(clone):
    done = dev(clone, "mcp", given="initialize")
    assert done.stdout == "mcp initialize\n"
    assert "Installing climcheck[mcp]" in done.stderr
    assert dev(clone, "mcp").stderr == dev(clone, "check").stderr == ""
    assert asked(clone) == [".[mcp]"]


def test_an_extra_is_installed_in_the_middle_of_a_command_and_piped_input_is_not_lost(clone):
    dev(clone, "review", given="words")
    assert asked(clone) == ["."]
    for _ in range(2):
        assert dev(clone, "review", given="a scan").stdout == "review a scan\n"
    assert asked(clone) == [".", ".[ocr]"]


def test_the_web_app_starts_even_if_ocr_cannot_be_installed(clone):
    (clone / "broken.[ocr]").touch()
    done = dev(clone, "serve")
    assert (done.stdout, asked(clone)) == ("serve \n", [".[ocr]", "."])
    assert "No wheel fits." in done.stderr


def test_a_failed_installation_stops_the_command_and_is_tried_again(clone):
    (clone / "broken.[mcp]").touch()
    done = dev(clone, "mcp")
    assert (done.returncode, done.stdout) == (1, "")
    assert dev(clone, "install", "mcp").returncode == 1
    assert asked(clone) == [".[mcp]", ".[mcp]"]


def test_the_dev_extra_includes_every_extra_of_the_product():
    project = tomllib.loads((ROOT / "pyproject.toml").read_text())["project"]
    extras = project["optional-dependencies"]
    own = " ".join(each for each in extras["dev"] if each.startswith("climcheck["))
    assert [name for name in extras if name not in own] == ["dev", "benchmarks"]


def test_elsewhere_the_message_says_how_to_install_the_extra():
    advice = r'Reading needs the extra climcheck\[ocr\].* -m pip install "climcheck\[ocr\]"'
    with pytest.raises(InputError, match=advice), needs_extra("ocr", "Reading"):
        import made_up_engine  # noqa: F401


@pytest.mark.parametrize("version", [(3, 10, 9), (3, 15, 0)])
def test_a_python_with_no_wheels_is_refused_before_installing(clone, monkeypatch, version):
    main = runpy.run_path(str(clone / "dev"))["main"]
    with monkeypatch.context() as patch, pytest.raises(SystemExit, match=r"3\.11 to 3\.14"):
        patch.setattr(sys, "version_info", version)
        main("check")
