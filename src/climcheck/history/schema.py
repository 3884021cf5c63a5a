"""The history's tables as they are today. A test holds them equal to the migrations."""

from sqlalchemy import Column, Integer, LargeBinary, MetaData, Table, Text, column, table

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
    Column("editor", Text),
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

# Full-text indexes. A row's `rowid` is its `id` in the table above.
check_words = table("check_words", column("rowid"), column("words"), column("rank"))
fact_check_words = table("fact_check_words", column("rowid"), column("words"), column("rank"))
