"""A corpus's files, and the library's own copies of them."""

import json
import shutil
import sys

import pytest
from picture_maker import write_figures
from samples import CORAL, GLACIERS, SEAS

from climcheck.cli import main
from climcheck.desk.desk import Desk
from climcheck.errors import InputError
from climcheck.progress import log
from climcheck.settings import load_settings

pytestmark = pytest.mark.usefixtures("words_only")


def written(path, text):
    path.parent.mkdir(exist_ok=True)
    path.write_text(text, "utf-8")
    return path


def copies(home):
    return {each.name: each.read_bytes() for each in home.glob("fetched/**/*") if each.is_file()}


def names(library):
    return [each.name for each in library.files("notes")]


@pytest.fixture
def upload(library, tmp_path):
    def send(text, name="a.txt", replace=False, standing=None):
        file = written(tmp_path / "sent" / name, text)
        return library.upload("notes", [file], standing, replace=replace)

    return send


def test_namesakes_are_both_kept_and_a_repeat_is_not(library, upload, home):
    assert [upload(text).files_read for text in (SEAS, GLACIERS, GLACIERS, SEAS)] == [1, 1, 0, 0]
    assert names(library) == ["a (2).txt", "a.txt"]
    assert copies(home) == {"a.txt": SEAS.encode(), "a (2).txt": GLACIERS.encode()}


def test_a_new_edition_replaces_the_old_only_if_it_can_be_read(library, upload, home):
    upload(SEAS)
    assert upload("", replace=True).failures
    assert copies(home) == {"a.txt": SEAS.encode()}
    assert upload(GLACIERS, replace=True).passages_removed == 1
    assert copies(home) == {"a.txt": GLACIERS.encode()}


def test_an_upload_that_is_stopped_leaves_the_corpus_as_it_was(library, upload, home, monkeypatch):
    def stop(*_):
        raise KeyboardInterrupt

    upload(SEAS)
    monkeypatch.setattr("climcheck.library.library.embed_corpus", stop)
    with pytest.raises(KeyboardInterrupt):
        upload(GLACIERS, "b.txt", standing="contrarian")
    assert names(library) == list(copies(home)) == ["a.txt"]
    assert library.stored()["notes"].standing == "literature"


def test_a_second_table_of_captions_keeps_its_own_images(library, home, tmp_path):
    for credit in ("One institute", "Another"):
        files = sorted(write_figures(tmp_path / credit, credit=credit).iterdir())
        assert library.upload("notes", files, None, replace=False).files_read == 2
    assert sorted(names(library)) == ["cost.jpg", "cost.jpg", "sea.png", "sea.png"]
    library.remove("notes")
    assert not copies(home)


def test_a_restored_home_still_knows_its_uploads(upload, home, tmp_path, monkeypatch):
    upload(SEAS)
    moved = shutil.copytree(home, tmp_path / "restored")
    monkeypatch.setenv("CLIMCHECK_HOME", str(moved))
    library = Desk(load_settings()).library
    library.upload("notes", [written(tmp_path / "b.txt", CORAL)], None, replace=False)
    assert set(copies(moved)) == {"a.txt", "b.txt"}
    library.remove_file("notes", "a.txt")
    assert (list(copies(moved)), list(copies(home))) == (["b.txt"], ["a.txt"])


def test_a_file_of_ones_own_is_never_deleted(library, upload, home):
    upload(SEAS)
    own = written(home / "fetched" / "notes" / "mine.txt", CORAL)
    library.add("notes", [own])
    library.remove("notes")
    assert list(copies(home)) == ["mine.txt"]


def test_the_commands_list_and_remove_files(library, tmp_path, monkeypatch, capsys):
    def corpus(*words):
        monkeypatch.setattr(sys, "argv", ["climcheck", "corpus", *map(str, words)])
        with pytest.raises(SystemExit) as stop:
            main()
        return stop.value.code, "".join(capsys.readouterr())

    monkeypatch.setattr(log, "handlers", [])
    seas, ice = written(tmp_path / "x/a.txt", SEAS), written(tmp_path / "y/a.txt", GLACIERS)
    library.add("notes", [seas, ice])
    newer, older = json.loads(corpus("files", "notes", "--json")[1])
    assert (older["path"], older["passages"]) == (str(seas), 1)
    assert f"{newer['id']}  {ice} (1 passage)" in corpus("files", "NOTES")[1]
    status, said = corpus("remove-file", "notes", "a.txt")
    assert status == 2 and "2 files are named" in said
    assert corpus("remove-file", "notes", newer["id"])[0] == 0
    assert [each.path for each in library.files("notes")] == [str(seas)]
    assert "the corpus is gone" in " ".join(corpus("remove-file", "notes", seas)[1].split())
    assert seas.exists() and ice.exists()
    with pytest.raises(InputError):
        library.files("notes")
