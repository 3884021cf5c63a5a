import json
import sqlite3
from contextlib import closing

import pytest
from picture_maker import COST_CAPTION, SEA_CAPTION, write_figures
from PIL import Image
from samples import SEAS, climcheck

from climcheck.desk.desk import Desk
from climcheck.settings import load_settings


@pytest.fixture
def folder(tmp_path):
    return write_figures(tmp_path / "figures", title="Ocean Report", year=2021)


def captions(library):
    return [figure.caption for figure in library.figures()]


def test_figures_are_listed_found_and_served(library, folder):
    assert not library.add("charts", [folder]).failures
    sea, cost = library.figures()
    assert (sea.caption, sea.credit) == (SEA_CAPTION, "Ocean Report (2021)")
    assert library.figures("How cheap is solar power?", limit=1) == [cost]
    assert library.gallery.picture(cost.id) == ((folder / "cost.jpg").read_bytes(), "image/jpeg")
    assert library.gallery.picture("no such id") is None

    copy = library.gallery.file_of(sea)
    library.remove("charts")
    assert library.gallery.picture(sea.id) is None and not copy.exists()


def test_an_image_or_its_table_can_be_named_alone(library, folder):
    library.add("charts", [folder / "sea.png"])
    assert captions(library) == [SEA_CAPTION]
    addition = library.add("charts", [folder / "captions.csv"])
    assert (addition.files_read, addition.files_unchanged) == (1, 1)
    assert captions(library) == [SEA_CAPTION, COST_CAPTION]


def test_a_new_picture_or_credit_replaces_the_old(library, folder):
    library.add("charts", [folder])
    old = library.figures()[0]
    write_figures(folder, credit="Tide Office")
    Image.new("RGB", (40, 30), "green").save(folder / "sea.png")
    library.add("charts", [folder])
    assert [figure.credit for figure in library.figures()] == ["Tide Office"] * 2
    assert library.gallery.picture(old.id) is None


def test_a_caption_takes_its_credit_from_the_passage_that_it_names(library, add_corpus, tmp_path):
    add_corpus("reports", SEAS, title="Tide Report", year=2020)
    library.add("charts", [write_figures(tmp_path / "figures", passage_id="r1")])
    assert library.figures()[0].credit == "Tide Report (2020)"


@pytest.mark.parametrize(
    ("spoil", "message"),
    [
        (lambda file: file.write_text("<html>Not found</html>"), "not a whole PNG"),
        (lambda file: file.write_bytes(file.read_bytes()[:50]), "not a whole PNG"),
        (lambda file: file.unlink(), "No such file"),
    ],
)
def test_a_bad_image_is_named_and_the_others_go_on(library, folder, spoil, message):
    spoil(folder / "sea.png")
    (failure,) = library.add("charts", [folder]).failures
    assert "sea.png" in failure and message in failure
    assert captions(library) == [COST_CAPTION]


def test_an_image_needs_a_caption(library, folder):
    (folder / "captions.csv").unlink()
    assert "has no caption" in library.add("charts", [folder / "sea.png"]).failures[0]


def test_a_table_reaches_no_file_outside_its_folder(library, folder, tmp_path, caplog):
    (other := tmp_path / "other").mkdir()
    (other / "captions.csv").write_text("file,caption\n../figures/sea.png,A chart\n")
    assert library.add("charts", [other]).failures
    assert "outside the table's folder" in caplog.text and not library.figures()


def test_a_library_from_before_figures_is_upgraded(add_corpus, home, folder):
    add_corpus("reports", SEAS)
    with closing(sqlite3.connect(home / "library.db")) as db:
        db.executescript("DROP TABLE pictures; UPDATE alembic_version SET version_num = '0001'")
    library = Desk(load_settings()).library
    library.add("reports", [folder])
    assert [(each.passages, each.figures) for each in library.describe()[1:]] == [(3, 2)]


def test_the_command_adds_and_lists_the_reference_figures(shared_data):
    assert climcheck("corpus", "add", "syr", shared_data / "figures", "--no-embed").returncode == 0
    figures = json.loads(climcheck("corpus", "figures", "--json").stdout)
    assert len(figures) == 7
    assert all("Synthesis Report" in each["credit"] and each["url"] for each in figures)
