import errno
import sys

import pytest

from climcheck import cli
from climcheck.cli import check


def test_a_read_only_home_is_named_with_its_cure(monkeypatch, capsys):
    def open_desk(**options):
        raise OSError(errno.EROFS, "Read-only file system", "/books/home")

    monkeypatch.setattr(check, "open_desk", open_desk)
    monkeypatch.setattr(cli.log, "handlers", [])
    monkeypatch.setattr(cli.log, "level", cli.log.level)
    monkeypatch.setattr(sys, "argv", ["climcheck", "check", "Seas are rising."])
    with pytest.raises(SystemExit):
        cli.main()
    message = capsys.readouterr().err
    assert "/books/home: The disk is read-only" in message and "CLIMCHECK_HOME" in message
