"""Gives each stored passage its sentence vectors, saving as it goes."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import partial
from itertools import islice, tee

import numpy as np

from climcheck.encoders.encoders import DIMENSIONS, Encoders, Vectors
from climcheck.library.estimating import WordVectors
from climcheck.library.passages import Prominence
from climcheck.library.store import Store, StoredCorpus, batches
from climcheck.progress import Progress, log

PASSAGES_A_SAVE = 64
LARGE = 10_000  # Passages of a corpus's body, past which a quick embedding estimates most of them.
SAMPLE = 1500  # Of those, the embedder reads this many, besides every summary.
FITTED_ON = 8000  # passages

# Gives the vectors of each batch of texts, in order. It may read ahead.
EmbedEach = Callable[[Iterable[Sequence[str]]], Iterator[Vectors]]


def embed_corpus(
    store: Store,
    corpus: StoredCorpus,
    encoders: Encoders,
    progress: Progress,
    elsewhere: EmbedEach | None = None,
    quickly: bool = False,
) -> int:
    """Embed the passages that lack vectors from the current model, and return their number.

    An estimate counts as a vector only if the work is to be done `quickly`.
    """
    model = encoders.embedder_name
    waiting = store.unembedded(corpus.id, model, exactly=not quickly)
    if not waiting:
        return 0
    body = [key for key, prominence in waiting.items() if prominence < Prominence.DIGEST]
    is_large = quickly and len(body) > LARGE
    estimated = set(body) - set(_spread(body, SAMPLE)) if is_large else set()
    if elsewhere is None:
        encoders.embed(["Load the model before the progress bar starts."])

    def save(title: str, ids: list[int], embed_each: EmbedEach, exact: bool) -> None:
        with progress(f"{title} {corpus.name}", len(ids)) as advance:
            for size, vectors in _vectors_by_text(store, ids, embed_each):
                store.put_vectors(model, vectors, exact=exact)
                advance(size)

    read = [key for key in waiting if key not in estimated]
    save("Embedding", read, elsewhere or partial(map, encoders.embed), exact=True)
    if estimated:
        estimate_each = partial(map, _fitted(store, corpus, model, read).estimate)
        rest = list(store.unembedded(corpus.id, model, exactly=False))
        save("Estimating the rest of", rest, estimate_each, exact=False)
        log.info(
            "To save time, the meaning of %s passages was estimated from their words. "
            "For a better search, which takes several times as long: climcheck corpus embed %s",
            f"{len(rest):,}",
            corpus.name,
        )
    store.mark_changed(corpus.id)
    return len(waiting)


def _fitted(store: Store, corpus: StoredCorpus, model: str, read: Sequence[int]) -> WordVectors:
    passages = store.passages(_spread(read, FITTED_ON))
    vectors = {key: rows for key, _, rows in store.vectors(corpus.id, model) if key in passages}
    sentences = [text for key in vectors for text in passages[key].plain_sentences()]
    matrix = np.frombuffer(b"".join(vectors.values()), np.int8).reshape(-1, DIMENSIONS)
    return WordVectors(sentences, matrix)


def _spread(ids: Sequence[int], most: int) -> Sequence[int]:
    return ids[:: -(-len(ids) // most)]


def _vectors_by_text(
    store: Store, ids: Sequence[int], embed_each: EmbedEach
) -> Iterator[tuple[int, dict[str, bytes]]]:
    saving, sending = tee(_new_sentences(store, ids))
    texts = ([text for each in sentences.values() for text in each] for _, sentences in sending)
    for (size, sentences), rows in zip(saving, map(iter, embed_each(texts)), strict=True):
        vectors = {
            text_digest: b"".join(row.tobytes() for row in islice(rows, len(each)))
            for text_digest, each in sentences.items()
        }
        yield size, vectors


def _new_sentences(store: Store, ids: Sequence[int]) -> Iterator[tuple[int, dict[str, list[str]]]]:
    """Each batch's size, and the sentences of its texts that no earlier batch had."""
    seen: set[str] = set()
    for batch in batches(ids, PASSAGES_A_SAVE):
        texts = {passage.text_digest: passage for passage in store.passages(batch).values()}
        new = {key: passage.plain_sentences() for key, passage in texts.items() if key not in seen}
        seen.update(new)
        yield len(batch), new
