"""Gives each stored passage its sentence vectors, saving as it goes."""

from itertools import islice

from climcheck.encoders.encoders import Encoders
from climcheck.library.store import Store, StoredCorpus, batches
from climcheck.progress import Progress

PASSAGES_A_SAVE = 64


def embed_corpus(store: Store, corpus: StoredCorpus, encoders: Encoders, progress: Progress) -> int:
    """Embed the passages that lack vectors from the current model, and return their number."""
    waiting = store.unembedded_ids(corpus.id, encoders.embedder_name)
    if not waiting:
        return 0
    encoders.embed(["Load the model before the progress bar starts."])
    done: set[str] = set()
    with progress(f"Embedding {corpus.name}", len(waiting)) as advance:
        for ids in batches(waiting, PASSAGES_A_SAVE):
            sentences = {
                passage.text_digest: passage.plain_sentences()
                for passage in store.passages(ids).values()
                if passage.text_digest not in done
            }
            if sentences:
                rows = iter(encoders.embed([text for each in sentences.values() for text in each]))
                vectors = {
                    text_digest: b"".join(row.tobytes() for row in islice(rows, len(each)))
                    for text_digest, each in sentences.items()
                }
                store.put_vectors(encoders.embedder_name, vectors)
                done.update(vectors)
            advance(len(ids))
    store.mark_changed(corpus.id)
    return len(waiting)
