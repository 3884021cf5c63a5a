"""A study may be shown under a title of its own, and a seat knows whether its holder has worked."""

import sqlalchemy as sa
from alembic import op

revision = "0002"
down_revision = "0001"


def upgrade() -> None:
    op.add_column("studies", sa.Column("title", sa.Text))
    op.add_column("seats", sa.Column("worked", sa.Boolean, nullable=False, server_default="0"))
    op.execute(
        "UPDATE seats SET worked = 1 WHERE (study, member) IN ("
        "SELECT study, json_extract(record, '$.member') FROM entries "
        "WHERE kind IN ('Draft', 'Ballot'))"
    )
