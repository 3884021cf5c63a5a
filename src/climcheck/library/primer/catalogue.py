"""The primer as a corpus, with its catalogue of known misconceptions."""

from dataclasses import dataclass
from pathlib import Path

from filelock import FileLock

from climcheck.encoders.encoders import Encoders
from climcheck.language.plain import plain_words
from climcheck.library.corpus import Corpus, Hit
from climcheck.library.embedding import embed_corpus
from climcheck.library.passages import Passage
from climcheck.library.primer.files import findings, primer_digest
from climcheck.library.sources import SourceStore
from climcheck.progress import Progress

PRIMER = "primer"
_MISCONCEPTIONS = "misconceptions"


@dataclass(frozen=True)
class Misconception:
    """A false statement near to a query, and the finding that answers it."""

    statement: Hit
    rebuttal: Passage


class Primer(Corpus):
    def __init__(self, store: SourceStore, encoders: Encoders) -> None:
        stored = store.corpora()
        super().__init__(store, stored[PRIMER], encoders)
        # Kept apart from the findings, so that no search can return a false statement.
        self.statements = Corpus(store, stored[_MISCONCEPTIONS], encoders)

    def misconceptions(
        self, query: str, depth: int, least_similarity: float = -1.0
    ) -> list[Misconception]:
        return [
            Misconception(hit, rebuttal_of(hit.passage))
            for hit in self.statements.search(query, depth, least_similarity=least_similarity)
        ]


def primer_folder(cache: Path) -> Path:
    return cache / "primer" / f"{primer_digest()[:16]}-{Encoders.embedder_name}"


def open_primer(cache: Path, encoders: Encoders, progress: Progress) -> Primer:
    """Index the primer in the cache folder, once for each edition of it."""
    edition = primer_digest()
    folder = primer_folder(cache)
    store = SourceStore(folder)
    ready = folder / "ready"
    with FileLock(f"{ready}.lock"):
        if not ready.exists():
            # After an upgrade or a correction, only the changed findings are embedded.
            if earlier := list(folder.parent.glob(f"*-{encoders.embedder_name}/{ready.name}")):
                store.copy_vectors(
                    SourceStore(max(earlier, key=lambda f: f.stat().st_mtime).parent)
                )
            passages = list(findings())
            statements = [_statement(text, each) for each in passages for text in each.corrects]
            for name, content in ((PRIMER, passages), (_MISCONCEPTIONS, statements)):
                store.put_source(name, "assessment", name, edition, content)
                embed_corpus(store, store.corpora()[name], encoders, progress)
            store.drop_unused_vectors(encoders.embedder_name)
            ready.touch()
    return Primer(store, encoders)


def _statement(text: str, rebuttal: Passage) -> Passage:
    """The rebuttal with the false statement put first, as the one sentence that is indexed."""
    text = plain_words(text)
    return rebuttal.model_copy(
        update={"text": f"{text}\n{rebuttal.text}", "spans": ((0, len(text)),), "corrects": ()}
    )


def rebuttal_of(statement: Passage) -> Passage:
    text = statement.text.partition("\n")[2]
    return statement.model_copy(update={"text": text, "spans": ((0, len(text)),)})
