"""Studies, the accounts that sit in them, and their records."""

import sqlalchemy as sa
from alembic import op

revision = "0001"
down_revision = None


def _study() -> sa.Column[str]:
    owner = sa.ForeignKey("studies.id", ondelete="CASCADE")
    return sa.Column("study", sa.Text, owner, nullable=False)


def upgrade() -> None:
    op.create_table(
        "studies",
        sa.Column("id", sa.Text, primary_key=True),
        sa.Column("owner", sa.Text, nullable=False, index=True),
    )
    op.create_table(
        "seats",
        _study(),
        sa.Column("user", sa.Text, nullable=False, index=True),
        sa.Column("member", sa.Text, nullable=False),
        sa.Column("active", sa.Boolean, nullable=False),
        sa.PrimaryKeyConstraint("study", "user"),
    )
    op.create_table(
        "entries",
        sa.Column("position", sa.Integer, primary_key=True),
        _study(),
        sa.Column("kind", sa.Text, nullable=False),
        sa.Column("key", sa.Text, nullable=False),
        sa.Column("parent", sa.Text, nullable=False),
        sa.Column("record", sa.Text, nullable=False),
        sa.UniqueConstraint("study", "kind", "key"),
    )
    op.create_index("entries_by_parent", "entries", ["study", "kind", "parent"])
