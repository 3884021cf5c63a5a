"""Checks by their claim and the fingerprint of their checker."""

import sqlalchemy as sa
from alembic import op

revision = "0001"
down_revision = None


def upgrade() -> None:
    op.create_table(
        "saved_checks",
        sa.Column("claim", sa.Text, primary_key=True),
        sa.Column("fingerprint", sa.Text, primary_key=True),
        sa.Column("saved_at", sa.Float, nullable=False, index=True),
        sa.Column("content", sa.Text, nullable=False),
    )
