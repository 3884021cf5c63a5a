"""Ruling on claims becomes a role. Every account could rule until now, and so has it."""

import sqlalchemy as sa
from alembic import op

revision = "0002"
down_revision = "0001"


def upgrade() -> None:
    op.add_column("users", sa.Column("editor", sa.Boolean, nullable=False, server_default="0"))
    op.execute("UPDATE users SET editor = 1")
