import shutil
import sqlite3
import subprocess
import time
from contextlib import closing

import pytest
from filelock import FileLock
from samples import CORAL, GLACIERS, SEAS, climcheck, command, write_records

from climcheck.desk.desk import Desk
from climcheck.errors import ClimcheckError, InputError
from climcheck.settings import load_settings


def texts(library, query, name="notes"):
    return [each.text for each in library.search(query, [name])]


def info(library, name="notes"):
    return next(each for each in library.describe() if each.name == name)


def execute(home, statement):
    with closing(sqlite3.connect(home / "library.db", timeout=30)) as database, database:
        return database.execute(statement).fetchall()


def test_evidence_keeps_its_provenance(library, add_corpus):
    place = {"title": "Coasts", "year": 2021, "section": "A.1.1", "page": 4, "doi": "10.1234/x"}
    add_corpus("notes", GLACIERS, f"{CORAL} {SEAS[:-1]} (high confidence).", **place)
    best = library.search("how much have the oceans risen", ["NOTES"])[0]
    assert best.text == f"{SEAS[:-1]} (high confidence)."
    assert (best.source_id, best.title, best.year) == ("r2", "Coasts", 2021)
    assert (best.section, best.page, best.url) == ("A.1.1", 4, "https://doi.org/10.1234/x")
    assert (best.kind, best.source_confidence) == ("quotation", "high confidence")


def test_words_are_searchable_before_embedding_and_meaning_after(library, tmp_path):
    library.add("notes", [write_records(tmp_path / "a.jsonl", SEAS, GLACIERS)])
    assert (info(library).unembedded, info(library).standing) == (2, "literature")
    assert texts(library, "glacier") == [GLACIERS]
    assert texts(library, "alpine ice retreat") == []
    assert library.embed("notes") == 2
    assert texts(library, "alpine ice retreat")[0] == GLACIERS


def test_a_query_is_only_words(library, add_corpus):
    add_corpus("notes", "Some call CO2 a plant food.", SEAS)
    assert "plant food" in texts(library, 'CO2: "plant food (NOT 1.5°C) - {0}*')[0]


def test_adding_again_changes_only_what_changed(library, add_corpus, tmp_path):
    add_corpus("notes", GLACIERS, SEAS)
    assert library.add("notes", [tmp_path / "notes.jsonl"]).files_unchanged == 1
    assert library.embed("notes") == 0
    change = library.add("notes", [write_records(tmp_path / "notes.jsonl", GLACIERS, CORAL)])
    assert (change.passages_added, change.passages_removed, library.embed("notes")) == (1, 1, 1)
    assert sorted(texts(library, "sea level")) == sorted([GLACIERS, CORAL])
    assert info(library).standing == "assessment"


def test_a_moved_file_is_neither_doubled_nor_embedded_again(library, add_corpus, tmp_path):
    add_corpus("notes", GLACIERS, SEAS)
    moved = (tmp_path / "notes.jsonl").rename(tmp_path / "moved.jsonl")
    library.add("notes", [moved])
    assert (info(library).passages, info(library).unembedded) == (2, 0)


def test_a_new_embedding_model_is_noticed(library, add_corpus, monkeypatch):
    add_corpus("notes", GLACIERS, SEAS)
    monkeypatch.setattr(library.encoders, "embedder_name", "another-model")
    assert info(library).unembedded == 2
    assert library.embed("notes") == 2


def test_a_bad_file_is_named_and_the_others_go_on(library, tmp_path):
    folder = tmp_path / "files"
    folder.mkdir()
    (folder / "bad.pdf").write_bytes(b"%PDF-1.7 and nothing more")
    (folder / "good.txt").write_text(SEAS)
    addition = library.add("notes", [folder])
    assert addition.files_read == 1 and "bad.pdf" in addition.failures[0]
    assert texts(library, "sea") == [SEAS]


def test_a_file_that_went_bad_keeps_its_stored_passages(library, add_corpus, tmp_path):
    add_corpus("notes", SEAS)
    (tmp_path / "notes.jsonl").write_text("{broken")
    assert library.add("notes", [tmp_path / "notes.jsonl"]).failures
    assert texts(library, "sea") == [SEAS]


@pytest.mark.parametrize("damage", ["delete", "garble"])
def test_the_index_is_rebuilt_from_the_store(add_corpus, home, damage):
    add_corpus("notes", SEAS)
    if damage == "delete":
        shutil.rmtree(home / "index")
    else:
        next(home.rglob("meta.json")).write_text("nonsense")
    (corpus,) = Desk(load_settings()).library.corpora(["notes"])
    assert len(corpus.lexical.search("sea", 5, prominent=False)) == 1


def test_removing_leaves_other_corpora_whole(library, add_corpus, home):
    add_corpus("notes", SEAS, GLACIERS)
    add_corpus("other", SEAS)
    library.remove("notes")
    assert [each.name for each in library.describe()] == ["primer", "other"]
    assert info(library, "other").unembedded == 0
    assert execute(home, "SELECT count(*) FROM embeddings") == [(1,)]
    with pytest.raises(InputError, match=r"no corpus named 'notes'.*primer, other"):
        library.search("sea", ["notes"])


@pytest.mark.parametrize("name", ["primer", "Primer", "../up", "", "two words"])
def test_names_that_cannot_be_used(library, tmp_path, name):
    with pytest.raises(InputError):
        library.add(name, [write_records(tmp_path / "a.jsonl", SEAS)])


def test_a_second_writer_is_refused_and_readers_go_on(library, add_corpus, home, tmp_path):
    add_corpus("notes", SEAS)
    with FileLock(home / "writer.lock"):
        refused = climcheck("corpus", "remove", "notes")
        assert texts(library, "sea") == [SEAS]
    assert refused.returncode == 1 and "Another climcheck process" in refused.stderr


def test_a_killed_embedding_resumes(library, home, tmp_path):
    count = 1500
    path = write_records(tmp_path / "a.jsonl", *(f"Station {n} is warming." for n in range(count)))
    with subprocess.Popen(command("corpus", "add", "notes", path)) as adding:
        while adding.poll() is None and not execute(home, "SELECT 1 FROM embeddings LIMIT 1"):
            time.sleep(0.01)
        adding.kill()
    left = info(library).unembedded
    assert info(library).passages == count and 0 < left < count
    assert library.embed("notes") == left
    assert texts(library, "Station 1234")[0] == "Station 1234 is warming."


def test_a_library_from_a_newer_release_is_left_alone(library, home):
    execute(home, "UPDATE alembic_version SET version_num = '9999'")
    with pytest.raises(ClimcheckError, match="newer climcheck"):
        _ = Desk(load_settings()).library


@pytest.mark.parametrize(("is_gone", "passages"), [(True, 3), (False, 6)])
def test_a_renamed_and_edited_file_replaces_its_former_self(library, tmp_path, is_gone, passages):
    old = write_records(tmp_path / "draft 1.jsonl", SEAS, GLACIERS, CORAL)
    library.add("notes", [old])
    if is_gone:
        old.unlink()
    new = write_records(tmp_path / "final.jsonl", SEAS, GLACIERS, "Lakes now freeze later.")
    addition = library.add("notes", [new])
    assert info(library).passages == passages
    assert addition.passages_added - addition.passages_removed == passages - 3


def test_a_vanished_file_stays_if_a_new_one_only_quotes_it(library, tmp_path):
    old = write_records(tmp_path / "a.jsonl", SEAS, GLACIERS, CORAL)
    library.add("notes", [old])
    old.unlink()
    library.add("notes", [write_records(tmp_path / "b.jsonl", SEAS)])
    assert info(library).passages == 4
