import pytest
from samples import write_records

from climcheck.library import embedding

SUBJECTS = ("The sea rose at the coast", "Glaciers lost ice", "Coral reefs bleached")
NOTES = [f"{SUBJECTS[year % 3]} in {year}." for year in range(1950, 1990)]


@pytest.fixture
def large(library, tmp_path, monkeypatch):
    monkeypatch.setattr(embedding, "LARGE", 30)
    monkeypatch.setattr(embedding, "SAMPLE", 10)
    library.add("notes", [write_records(tmp_path / "a.jsonl", *NOTES, "Zzz qqq xxx.")])
    return library


def waiting(library):
    notes = library.describe()[-1]
    return notes.unembedded, notes.estimated


def found(library):
    return {hit.plain: hit.similarity for hit in library.hits("oceans higher", ["notes"], 14)}


def test_a_large_corpus_is_found_by_meaning_from_estimates_that_can_be_made_exact(large):
    assert large.embed("notes", quickly=True) == 41
    assert waiting(large) == (0, 32)
    assert large.embed("notes", quickly=True) == 0
    estimated = found(large)
    assert all(text.startswith("The sea") for text in estimated)

    assert large.embed("notes") == 32
    assert waiting(large) == (0, 0)
    assert found(large) == pytest.approx(estimated)  # No score rests on an estimate.


def test_a_small_corpus_is_never_estimated(large, monkeypatch):
    monkeypatch.setattr(embedding, "LARGE", 41)
    large.embed("notes", quickly=True)
    assert waiting(large) == (0, 0)


def test_an_estimate_points_to_its_own_subject(large):
    large.embed("notes", quickly=True)
    (corpus,) = large.corpora(["notes"])
    nearest = corpus.dense.search(large.encoders.embed(["oceans higher"])[0], 13, prominent=False)
    texts = [corpus.around(key)[key].text for key, _ in nearest]
    assert all(text.startswith("The sea") for text in texts)
