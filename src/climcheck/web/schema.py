"""The web app's tables as they are today. A test holds them equal to the migrations."""

from pathlib import Path

from sqlalchemy import Boolean, Column, Engine, ForeignKey, Integer, MetaData, Table, Text

from climcheck.storage.database import open_database

metadata = MetaData()

users = Table(
    "users",
    metadata,
    Column("name", Text, primary_key=True),
    Column("password_hash", Text, nullable=False),
    Column("admin", Boolean, nullable=False),
    Column("created_at", Text, nullable=False),
    Column("editor", Boolean, nullable=False, server_default="0"),
)

# Sessions and tokens are kept as digests, so a copy of this file signs nobody in.
sessions = Table(
    "sessions",
    metadata,
    Column("digest", Text, primary_key=True),
    Column("user", ForeignKey("users.name", ondelete="CASCADE"), nullable=False, index=True),
    Column("expires_at", Text, nullable=False),
)

tokens = Table(
    "tokens",
    metadata,
    Column("id", Text, primary_key=True),
    Column("digest", Text, nullable=False, unique=True),
    Column("user", ForeignKey("users.name", ondelete="CASCADE"), nullable=False, index=True),
    Column("label", Text, nullable=False),
    Column("created_at", Text, nullable=False),
)

jobs = Table(
    "jobs",
    metadata,
    Column("number", Integer, primary_key=True),
    Column("id", Text, nullable=False, unique=True),
    Column("kind", Text, nullable=False),
    Column("lane", Text, nullable=False),
    Column("owner", Text, index=True),
    Column("title", Text, nullable=False),
    Column("state", Text, nullable=False, index=True),
    # How often it was begun and neither finished nor put back: the server died under it.
    Column("attempts", Integer, nullable=False),
    Column("created_at", Text, nullable=False),
    Column("finished_at", Text),
    Column("error", Text),
    Column("bad_input", Boolean, nullable=False),
    Column("warnings", Text, nullable=False),
    Column("task", Text, nullable=False),
    Column("result", Text),
)


def open_web_database(home: Path) -> Engine:
    path = home / "web.db"
    engine = open_database(path, Path(__file__).parent / "migrations")
    for file in home.glob("web.db*"):
        file.chmod(0o600)
    return engine
