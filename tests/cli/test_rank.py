import json
import sys

import pytest
from lxml import html

from climcheck.cli import main
from climcheck.progress import log

MARKUP = "<script>[red]x\x1b[2J"
VOTES = "question_id,model_a,model_b,winner,judge,length_a,length_b\n" + "".join(
    f"{n},good,{other},{'model_a' if n % 5 else 'model_b'},{judge},{100 + n},{150 - n}\n"
    for n in range(40)
    for other in ("poor", MARKUP)
    for judge in ("good", "ann")
)


@pytest.fixture
def rank(tmp_path, monkeypatch, capsys):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr(log, "handlers", [])
    (tmp_path / "votes.csv").write_text(VOTES)

    def run(arguments):
        monkeypatch.setattr(sys, "argv", ["climcheck", "rank", "--rounds=100", *arguments.split()])
        with pytest.raises(SystemExit) as stop:
            main()
        return stop.value.code, *capsys.readouterr()

    return run


def test_json_holds_the_ratings_and_matches_the_saved_file(rank, tmp_path):
    status, out, err = rank("votes.csv --json --seed 3 --resample battles --out saved.json")
    ranking = json.loads(out)
    assert (status, err) == (0, "Saved saved.json.\n")
    assert ranking == json.loads((tmp_path / "saved.json").read_text())
    assert (ranking["schema_version"], ranking["seed"], ranking["resampled"]) == (1, 3, "battles")
    best = ranking["ratings"][0]
    assert best["system"] == "good"
    assert best["low"] < best["rating"] < best["high"]


def test_the_terminal_shows_every_part(rank):
    status, out, err = rank("votes.csv --by-question --control-length --against votes.csv")
    assert status == 0, err
    for text in ("Precision@1", "Krippendorff", "The longer answer wins", "twice as long"):
        assert text in out
    assert out.endswith("good is rated highest, and its lead is clear.\n")
    assert "\x1b" not in out


def test_the_page_draws_the_ratings_and_keeps_names_as_text(rank, tmp_path):
    assert rank("votes.csv --by-question --out page.html")[0] == 0
    page = html.fromstring((tmp_path / "page.html").read_text("utf-8"))
    assert not page.xpath("//script | //*[@style] | //*[@src]")
    places = [float(x.rstrip("%")) for x in page.xpath("//circle/@cx")]
    assert 100 > places[0] > places[1] == places[2] > 0
    assert page.xpath("//figure[@class='wins']//tbody/tr[1]/td/text()") == ["80", "80"]
    assert "<script>" in page.text_content()


def test_caveats_reach_stderr_and_the_page(rank, tmp_path):
    (tmp_path / "split.csv").write_text("left,right,winner\na,b,left\nc,d,tie\n")
    status, out, err = rank("split.csv --out page.html")
    assert status == 0
    assert "No system can be called the best" in out
    for text in (err, (tmp_path / "page.html").read_text("utf-8")):
        assert "2 groups that never meet" in text
        assert "Undefeated: a." in text


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ("missing.csv", "cannot be read"),
        ("votes.csv --out page.pdf", ".html"),
        ("votes.csv --out nowhere/page.html", "folder"),
        ("other.json --out other.json", "Choose another name"),
        ("other.json --by-question", "question_id"),
        ("votes.csv --against other.json", "no system in common"),
    ],
)
def test_a_mistake_has_status_2(rank, tmp_path, arguments, message):
    (tmp_path / "other.json").write_text('[{"left": "x", "right": "y", "winner": "tie"}]')
    status, out, err = rank(arguments)
    assert (status, out) == (2, "")
    assert message in err
