"""The works that the user's corpora hold, so that a reference can be looked up among them."""

from collections.abc import Iterator
from dataclasses import dataclass

from sqlalchemy import func, select

from climcheck.library.passages import Passage
from climcheck.library.schema import corpora, passages
from climcheck.library.store import Store


@dataclass(frozen=True)
class Work:
    corpus: str
    title: str
    year: int | None
    authors: str | None
    url: str | None
    passage_ids: tuple[int, ...]


class Works(Store):
    def works(self) -> Iterator[Work]:
        title, authors, url = (
            func.json_extract(passages.c.content, f"$.{name}")
            for name in ("title", "authors", "url")
        )
        fields = (corpora.c.name, func.coalesce(title, ""), passages.c.year, authors, url)
        query = (
            select(*fields, func.group_concat(passages.c.id))
            .join(corpora, corpora.c.id == passages.c.corpus_id)
            .group_by(*fields)
        )
        with self._engine.connect() as db:
            for name, words, year, people, address, ids in db.execute(query):
                yield Work(name, words, year, people, address, tuple(map(int, ids.split(","))))

    def text_of(self, work: Work) -> list[Passage]:
        return [passage for _, passage in sorted(self.passages(work.passage_ids).items())]
