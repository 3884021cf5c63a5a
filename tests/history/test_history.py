import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor

import pytest

from climcheck.desk.check import recorder
from climcheck.desk.desk import Desk
from climcheck.errors import InputError
from climcheck.history.history import UnknownCheck
from climcheck.records import Check, Evidence
from climcheck.settings import load_settings
from climcheck.storage.checks.saved import SavedChecks
from climcheck.verdicts import Verdict


def made(claim, **fields):
    return Check(claim=claim, verdict="accurate", **fields)


def claims(checks):
    return [check.claim for check in checks]


def test_a_check_is_reopened_whole(history):
    evidence = Evidence(corpus="removed", kind="quotation", text="Ice melts.", page=3)
    kept = history.save(made("Ice melts.", id="row 1", evidence=[evidence]))
    assert (kept.id, kept.evidence) == ("row 1", (evidence,))
    assert Desk(load_settings()).history.get(kept.key) == kept.model_copy(update={"id": None})


def test_a_key_cannot_be_worked_out_from_its_check(history, tmp_path):
    keys = {
        each.save(made("A")).key for each in (history, Desk(load_settings(home=tmp_path)).history)
    }
    assert [len(key) for key in keys] == [24, 24]


def test_the_same_result_is_kept_once_and_another_result_apart(history):
    first = history.save(made("A"))
    history.set_verdict(first.key, Verdict.MISLEADING)
    history.save(made("B"))
    again = history.save(made("A"))
    assert (again.key, again.editor.verdict) == (first.key, "misleading")
    assert claims(history.search()) == ["A", "B"]
    assert history.save(made("A", summary="New sources.")).key != first.key


def test_owners_have_their_own_checks(history):
    keys = [history.save(made("A"), owner).key for owner in ("one", "two")]
    assert [check.key for check in history.search(owner="one")] == keys[:1]
    assert [check.key for check in history.search(limit=1, offset=1)] == keys[:1]


@pytest.mark.parametrize(
    ("query", "found"),
    [
        ("glacier SHRINK", ["Glaciers are shrinking."]),
        ("carbon dioxide", ["CO₂ is plant food."]),
        ('co2: "plant (food*', ["CO₂ is plant food."]),
        ("lacier", ["Glaciers are shrinking."]),
        ("gla", ["Glaciers are shrinking."]),
        ("Why do glaciers shrink?", ["Glaciers are shrinking."]),
        ("ant", []),
        ("glaciers OR food", []),
        ("%", []),
        ("\udcff\0", []),
    ],
)
def test_a_search_is_for_plain_words(history, query, found):
    for claim in ("Glaciers are shrinking.", "CO₂ is plant food."):
        history.save(made(claim))
    assert claims(history.search(query)) == found


@pytest.mark.parametrize("claim", ["CO2 warms.", "co2 warms", "Carbon dioxide warms."])
@pytest.mark.parametrize("query", ["CO2", "co2", "co₂", "Carbon Dioxide"])
def test_an_abbreviation_and_its_words_find_each_other(history, claim, query):
    history.save(made(claim))
    assert claims(history.search(query)) == [claim]


def test_an_editors_verdict_stands_beside_the_machines_until_it_is_withdrawn(history):
    key = history.save(made("A")).key
    history.set_verdict(key, Verdict.MISLEADING, " Cherry-picked. ", "The desk")
    (found,) = history.search("cherry")
    assert (found.verdict, found.editor.verdict) == ("accurate", "misleading")
    assert (found.editor.note, found.editor.name) == ("Cherry-picked.", "The desk")
    assert history.set_verdict(key, None).editor is None
    assert not history.search("cherry")


def test_bad_requests_change_nothing(history):
    key = history.save(made("A")).key
    with pytest.raises(UnknownCheck):
        history.delete([key, key[:-1]])
    with pytest.raises(InputError, match="at most"):
        history.set_verdict(key, Verdict.MISLEADING, "x" * 20_000)
    with pytest.raises(InputError, match="limit"):
        history.search(limit=-1)
    assert history.get(key).editor is None


def test_deleting_also_erases_the_copy_for_resuming(history, home):
    saved = SavedChecks(home)
    keys = {}
    for claim in "AB":
        keys[claim] = history.save(made(claim)).key
        saved.put("one", claim, made(claim))
    assert history.delete([keys["A"]]) == 1
    assert claims(history.search()) == ["B"]
    assert [bool(saved.get("one", claim)) for claim in "AB"] == [False, True]
    assert (history.delete([]), history.delete(None)) == (0, 1)
    assert not saved.get("one", "B")


def test_threads_and_processes_write_at_once(history):
    script = """if True:
        from climcheck.history.history import Check
        from climcheck.desk.desk import Desk, Settings
        history = Desk(Settings()).history
        print(flush=True)
        for number in range(40):
            history.save(Check(claim=f"theirs {number}", verdict="accurate"))
    """

    def work(number):
        history.set_verdict(history.save(made(f"ours {number % 30}")).key, Verdict.CORRECT)

    with subprocess.Popen([sys.executable, "-c", script], stdout=subprocess.PIPE) as other:
        other.stdout.readline()
        with ThreadPoolExecutor(6) as pool:
            list(pool.map(work, range(60)))
    assert [len(history.search(word, limit=99)) for word in ("ours", "theirs")] == [30, 40]


def test_opting_out_writes_nothing(home, monkeypatch):
    monkeypatch.setenv("CLIMCHECK_HISTORY", "off")
    assert recorder(Desk(load_settings()))(made("A")).key is None
    assert not home.exists()


def test_a_damaged_history_does_not_cost_the_verdict(home, caplog):
    home.mkdir()
    (home / "history.db").write_text("not a database" * 100)
    assert recorder(Desk(load_settings()))(made("A")) == made("A")
    assert "history.db" in caplog.text
