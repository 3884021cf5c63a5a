"""Rulings move from checks to their claims, and the words of checks are indexed anew.

Where several checks of one claim had a ruling, each becomes a version, in order of time.
"""

import json
from collections import Counter
from datetime import date

import sqlalchemy as sa
from alembic import op

from climcheck.history.searching import searchable
from climcheck.history.subjects import subject_of

revision = "0003"
down_revision = "0002"


def upgrade() -> None:
    index = op.create_table(
        "check_index",
        sa.Column(
            "check_id", sa.Integer, sa.ForeignKey("checks.id", ondelete="CASCADE"), primary_key=True
        ),
        sa.Column("subject", sa.Text, nullable=False, index=True),
        sa.Column("verdict", sa.Text),
        sa.Column("words", sa.Text, nullable=False),
    )
    rulings = op.create_table(
        "rulings",
        sa.Column("subject", sa.Text, primary_key=True),
        sa.Column("version", sa.Integer, primary_key=True),
        sa.Column(
            "check_id", sa.Integer, sa.ForeignKey("checks.id", ondelete="SET NULL"), index=True
        ),
        sa.Column("editor", sa.Text, index=True),
        sa.Column("verdict", sa.Text),
        sa.Column("words", sa.Text, nullable=False),
        sa.Column("content", sa.Text, nullable=False),
    )
    db = op.get_bind()
    db.exec_driver_sql("PRAGMA secure_delete = ON")
    ruled = []
    for row in db.exec_driver_sql("SELECT id, asked_at, editor, content FROM checks"):
        check = json.loads(row.content)
        as_of = check.get("as_of")
        asked = date.fromisoformat(row.asked_at[:10])
        subject = subject_of(check["claim"], as_of and date.fromisoformat(as_of), asked)
        words = searchable(f"{check['claim']} {check['summary']}")
        entry = {"check_id": row.id, "subject": subject}
        db.execute(index.insert(), entry | {"verdict": check["verdict"], "words": words})
        if row.editor:
            ruled.append((entry, json.loads(row.editor) | {"as_of": as_of}))
    count: Counter[str] = Counter()
    for entry, ruling in sorted(ruled, key=lambda pair: pair[1]["decided_at"]):
        count[entry["subject"]] += 1
        ruling["version"] = count[entry["subject"]]
        kept = rulings.insert().values(
            **entry,
            version=ruling["version"],
            editor=ruling["name"] and ruling["name"].casefold(),
            verdict=ruling["verdict"],
            words=searchable(ruling["note"]),
            content=json.dumps(ruling),
        )
        db.execute(kept)
    op.drop_table("check_words")
    op.drop_column("checks", "editor")
