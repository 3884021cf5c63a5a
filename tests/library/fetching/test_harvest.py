from datetime import date

import pytest
from library.fetching.made_up import Index, author_id, stored, work
from net.loopback import Answer

from climcheck.library.fetching import authors
from climcheck.library.fetching.harvest import Harvest
from climcheck.library.sources import SourceStore
from climcheck.net.openalex import BudgetSpentError, OpenAlex
from climcheck.progress import no_progress
from climcheck.settings import load_settings

SCOPE = "topics.id:T10001"


@pytest.fixture
def index(site):
    site.routes["/works"] = Index(map(work, range(250)))
    return site.routes["/works"]


@pytest.fixture
def store(home):
    return SourceStore(home)


@pytest.fixture
def openalex(http):
    return OpenAlex(http, load_settings())


@pytest.fixture
def harvest(store, openalex):
    def run(room=None, by=None, scope=SCOPE, corpus="lakes"):
        return Harvest(store, openalex, corpus, [scope], by).run(room, 0, no_progress)

    return run


def ids(store):
    return [passage.source_id for passage in stored(store, "lakes")]


def test_a_cap_inside_a_page_loses_nothing(harvest, index, store):
    assert [harvest(room).added for room in (30, 100, None)] == [30, 100, 120]
    assert ids(store) == [f"W{number}" for number in range(250)]


def test_a_spent_budget_stops_and_the_next_run_goes_on(harvest, index):
    index.credits = 2
    first = harvest()
    assert (first.added, type(first.stopped_by)) == (200, BudgetSpentError)
    index.credits = 100
    assert (harvest().added, index.abstracts_sent) == (50, 250)


@pytest.mark.parametrize("page_stored", [False, True])
def test_a_run_killed_around_a_write_keeps_its_count(
    harvest, index, store, openalex, monkeypatch, page_stored
):
    def killed(*arguments):
        if page_stored:
            SourceStore.add_texts(store, *arguments)
        raise KeyboardInterrupt

    harvest(100)
    with monkeypatch.context() as patch, pytest.raises(KeyboardInterrupt):
        patch.setattr(store, "add_texts", killed)
        harvest()
    assert Harvest(store, openalex, "lakes", [SCOPE]).held == len(ids(store))
    harvest()
    assert len(ids(store)) == 250


def test_a_rerun_asks_only_for_what_is_new(harvest, index):
    harvest()
    index.works.append(work(900, publication_date=str(date.today())))
    assert (harvest().added, index.abstracts_sent) == (1, 251)


def test_a_work_retracted_later_goes_whatever_is_fetched_next(harvest, index, store):
    harvest()
    index.works[7]["is_retracted"] = True
    assert harvest(0, scope="topics.id:T10002").retracted == 1
    assert len(ids(store)) == 249
    assert "W7" not in ids(store)


def test_copies_notes_and_retractions_are_left_out(harvest, index, store):
    index.works = [
        work(1, "Abstract The ice is thinner."),
        work(2, "The ice is thinner."),
        work(3, doi="https://doi.org/10.5555/LAKE.3"),
        work(4, doi="https://doi.org/10.5555/lake.3"),
        work(5, title="RETRACTED: Lake 5"),
        work(6, "File: 12.pdf (closed)"),
        work(7, abstract_inverted_index=None),
        work(8, doi=None, title=None),
    ]
    assert [harvest().added, harvest(scope="topics.id:T10002").added] == [3, 0]
    assert harvest(corpus="other").added == 3
    ice, _, untitled = stored(store, "lakes")
    assert (ice.text, untitled.url) == ("The ice is thinner.", "https://openalex.org/W8")


@pytest.mark.parametrize(("old", "new"), [('"cursor":"100"', '"cursor":"stale"'), ("{", "")])
def test_a_lost_place_starts_from_the_top(harvest, index, store, old, new):
    harvest(100)
    saved = store.fetched_folder("lakes") / "harvest.json"
    assert old in saved.read_text()
    saved.write_text(saved.read_text().replace(old, new))
    assert harvest().added == 150


def test_groups_of_authors_share_the_cap_and_keep_their_places(harvest, index, store):
    index.works = [work(number, author=number) for number in range(250)]
    by = {author_id(number) for number in range(1, 250)}
    assert harvest(3, by).added == 3
    assert ids(store) == ["W1", "W101", "W201"]
    harvest(None, by)
    index.abstracts_sent = 0
    assert (harvest(None, by | {author_id(0)}).added, index.abstracts_sent) == (1, 1)


def test_authors_are_ranked_by_citations_and_the_ranking_resumes(
    openalex, index, tmp_path, monkeypatch
):
    monkeypatch.setattr(authors, "MOST_CITED", 2)
    index.works = [work(n, author=n % 5, cited_by_count=n % 5) for n in range(250)]
    index.credits = 2
    with pytest.raises(BudgetSpentError):
        authors.most_cited_authors(openalex, [SCOPE], tmp_path, no_progress)
    index.credits = 1
    found = authors.most_cited_authors(openalex, [SCOPE], tmp_path, no_progress)
    assert found == {author_id(3), author_id(4)}


def test_recorded_replies(harvest, site, store, shared_data):
    folder = shared_data / "references" / "recorded"
    names = ("openalex_list_cursor_first.json", "openalex_list_cursor_last.json")
    site.routes["/works"] = [Answer((folder / name).read_bytes()) for name in names]
    assert harvest().added == 21  # Of 25 works, three have no abstract and one has a note.
    assert all(each.year and each.title and each.url for each in stored(store, "lakes"))
