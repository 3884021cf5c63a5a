"""Gives each stored passage its sentence vectors, saving as it goes."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from itertools import islice, tee

from climcheck.encoders.encoders import Encoders, Vectors
from climcheck.library.store import Store, StoredCorpus, batches
from climcheck.progress import Progress

PASSAGES_A_SAVE = 64

# Gives the vectors of each batch of texts, in order. It may read ahead.
EmbedEach = Callable[[Iterable[Sequence[str]]], Iterator[Vectors]]


def embed_corpus(
    store: Store,
    corpus: StoredCorpus,
    encoders: Encoders,
    progress: Progress,
    elsewhere: EmbedEach | None = None,
) -> int:
    """Embed the passages that lack vectors from the current model, and return their number."""
    waiting = store.unembedded_ids(corpus.id, encoders.embedder_name)
    if not waiting:
        return 0
    if elsewhere is None:
        encoders.embed(["Load the model before the progress bar starts."])
    saving, sending = tee(_new_sentences(store, waiting))
    texts = ([text for each in sentences.values() for text in each] for _, sentences in sending)
    embedded = elsewhere(texts) if elsewhere else map(encoders.embed, texts)
    with progress(f"Embedding {corpus.name}", len(waiting)) as advance:
        for (size, sentences), rows in zip(saving, map(iter, embedded), strict=True):
            vectors = {
                text_digest: b"".join(row.tobytes() for row in islice(rows, len(each)))
                for text_digest, each in sentences.items()
            }
            if vectors:
                store.put_vectors(encoders.embedder_name, vectors)
            advance(size)
    store.mark_changed(corpus.id)
    return len(waiting)


def _new_sentences(store: Store, ids: Sequence[int]) -> Iterator[tuple[int, dict[str, list[str]]]]:
    """Each batch's size, and the sentences of its texts that no earlier batch had."""
    seen: set[str] = set()
    for batch in batches(ids, PASSAGES_A_SAVE):
        texts = {passage.text_digest: passage for passage in store.passages(batch).values()}
        new = {key: passage.plain_sentences() for key, passage in texts.items() if key not in seen}
        seen.update(new)
        yield len(batch), new
