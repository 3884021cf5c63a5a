"""The history's tables as they are today. A test holds them equal to the migrations."""

from sqlalchemy import (
    Column,
    ForeignKey,
    Integer,
    LargeBinary,
    MetaData,
    Table,
    Text,
    column,
    table,
)

metadata = MetaData()

checks = Table(
    "checks",
    metadata,
    Column("id", Integer, primary_key=True),
    Column("key", Text, nullable=False, unique=True),
    # Of the owner and the content, so that a check made again is kept once.
    Column("digest", Text, nullable=False, unique=True),
    Column("owner", Text, index=True),
    Column("checked_at", Text, nullable=False),
    Column("asked_at", Text, nullable=False, index=True),
    Column("content", Text, nullable=False),
)

# What checks are found by. It stands apart so that a search need not read their content.
check_index = Table(
    "check_index",
    metadata,
    Column("check_id", Integer, ForeignKey("checks.id", ondelete="CASCADE"), primary_key=True),
    Column("subject", Text, nullable=False, index=True),
    Column("verdict", Text),
    Column("words", Text, nullable=False),
)

rulings = Table(
    "rulings",
    metadata,
    Column("subject", Text, primary_key=True),
    Column("version", Integer, primary_key=True),
    # The check that the editor had open. It is never shown to anyone else.
    Column("check_id", Integer, ForeignKey("checks.id", ondelete="SET NULL"), index=True),
    Column("editor", Text, index=True),
    Column("verdict", Text),
    Column("words", Text, nullable=False),
    Column("content", Text, nullable=False),
)

fact_checks = Table(
    "fact_checks",
    metadata,
    Column("id", Integer, primary_key=True),
    Column("digest", Text, nullable=False, unique=True),
    Column("wording", Text, nullable=False, index=True),
    Column("content", Text, nullable=False),
    # Of the wording. A change of embedder needs a migration that empties it.
    Column("vector", LargeBinary),
)

# A full-text index. A row's `rowid` is its `id` in the table above.
fact_check_words = table("fact_check_words", column("rowid"), column("words"), column("rank"))
