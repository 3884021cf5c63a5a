import os
from pathlib import Path

import psutil
import pytest

from climcheck.bench.store import Runs
from climcheck.errors import ClimcheckError


def test_a_run_is_removed_where_an_open_file_cannot_be_deleted(home, monkeypatch):
    def as_on_windows(path, unlink=os.unlink, **named):
        held = [Path(file.path) for file in psutil.Process().open_files()]
        assert Path(path).name not in [file.name for file in held if file.is_relative_to(home)]
        unlink(path, **named)

    runs = Runs.at_home(home)
    with runs.open_or_create("trial") as run, run.working():
        with pytest.raises(ClimcheckError, match="another process"):
            runs.remove("trial")
        assert runs.names() == ["trial"]
    monkeypatch.setattr(os, "unlink", as_on_windows)
    runs.remove("trial")
    assert not run.folder.exists()
