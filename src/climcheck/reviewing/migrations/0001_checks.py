"""The checks that reviews have finished."""

import sqlalchemy as sa
from alembic import op

revision = "0001"
down_revision = None


def upgrade() -> None:
    op.create_table(
        "checks",
        sa.Column("fingerprint", sa.Text, primary_key=True),
        sa.Column("claim", sa.Text, primary_key=True),
        sa.Column("record", sa.Text, nullable=False),
        sa.Column("saved_at", sa.Float, nullable=False, index=True),
    )
