"""Kept checks and imported fact-checks, each with an index of its words."""

import sqlalchemy as sa
from alembic import op

revision = "0001"
down_revision = None


def upgrade() -> None:
    op.create_table(
        "checks",
        sa.Column("id", sa.Integer, primary_key=True),
        sa.Column("key", sa.Text, nullable=False, unique=True),
        sa.Column("digest", sa.Text, nullable=False, unique=True),
        sa.Column("owner", sa.Text, index=True),
        sa.Column("checked_at", sa.Text, nullable=False),
        sa.Column("asked_at", sa.Text, nullable=False, index=True),
        sa.Column("editor", sa.Text),
        sa.Column("content", sa.Text, nullable=False),
    )
    op.create_table(
        "fact_checks",
        sa.Column("id", sa.Integer, primary_key=True),
        sa.Column("digest", sa.Text, nullable=False, unique=True),
        sa.Column("wording", sa.Text, nullable=False, index=True),
        sa.Column("content", sa.Text, nullable=False),
    )
    for name in ("check_words", "fact_check_words"):
        op.execute(f"CREATE VIRTUAL TABLE {name} USING fts5(words, tokenize='porter unicode61')")
