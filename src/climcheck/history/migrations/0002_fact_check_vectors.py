"""An embedding for each imported fact-check. Those held already get theirs when next searched."""

import sqlalchemy as sa
from alembic import op

revision = "0002"
down_revision = "0001"


def upgrade() -> None:
    op.add_column("fact_checks", sa.Column("vector", sa.LargeBinary))
