"""The library's tables as they are today. A test holds them equal to the migrations."""

from sqlalchemy import (
    Column,
    ForeignKey,
    Integer,
    LargeBinary,
    MetaData,
    Table,
    Text,
    UniqueConstraint,
)

metadata = MetaData()

corpora = Table(
    "corpora",
    metadata,
    Column("id", Integer, primary_key=True),
    Column("name", Text, nullable=False, unique=True),
    Column("standing", Text, nullable=False),
    # A new random value at each change, by which indexes notice that they are behind.
    Column("revision", Text, nullable=False),
)

sources = Table(
    "sources",
    metadata,
    Column("id", Integer, primary_key=True),
    Column("corpus_id", ForeignKey("corpora.id", ondelete="CASCADE"), nullable=False),
    Column("origin", Text, nullable=False),
    Column("digest", Text, nullable=False, index=True),
    UniqueConstraint("corpus_id", "origin"),
)

# A passage's content never changes and its id is never used again.
passages = Table(
    "passages",
    metadata,
    Column("id", Integer, primary_key=True),
    Column("corpus_id", Integer, nullable=False, index=True),
    Column("file_id", ForeignKey("sources.id", ondelete="CASCADE"), nullable=False, index=True),
    Column("position", Integer, nullable=False),
    Column("fingerprint", Text, nullable=False),
    Column("text_digest", Text, nullable=False, index=True),
    Column("year", Integer),
    Column("prominence", Integer, nullable=False),
    Column("content", Text, nullable=False),
)

pictures = Table(
    "pictures",
    metadata,
    Column("passage_id", ForeignKey("passages.id", ondelete="CASCADE"), primary_key=True),
    Column("digest", Text, nullable=False, index=True),
    Column("data", LargeBinary, nullable=False),
)

# Keyed by text, so that a moved file or a second corpus needs no new embedding.
embeddings = Table(
    "embeddings",
    metadata,
    Column("text_digest", Text, primary_key=True),
    Column("model", Text, primary_key=True),
    Column("vectors", LargeBinary, nullable=False),
)
