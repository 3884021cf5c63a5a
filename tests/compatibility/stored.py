"""A home folder as text, and the two doors through which the tests read it."""

import io
import json
import shutil
import sqlite3
import sys
from contextlib import closing, redirect_stderr, redirect_stdout
from pathlib import Path
from unittest.mock import patch

from climcheck.cli import main
from climcheck.progress import log

RELEASES = Path(__file__).with_name("releases")


def dump(database):
    """Unlike `iterdump`, this keeps full-text indexes whole on every version of Python."""
    with closing(sqlite3.connect(database)) as db:
        kinds = {name: kind for _, name, kind, *_ in db.execute("PRAGMA main.table_list")}
        made = db.execute("SELECT name, sql FROM sqlite_master WHERE sql NOTNULL").fetchall()
        made = [(name, sql) for name, sql in made if not name.startswith("sqlite_")]
        lines = [" ".join(sql.split()) for name, sql in made if kinds.get(name) != "shadow"]
        for table in (name for name, _ in made if kinds.get(name) in ("table", "shadow")):
            columns = db.execute(f"PRAGMA table_info({table})")
            values = ", ".join(f'quote("{column[1]}")' for column in columns)
            rows = db.execute(f"SELECT {values} FROM {table}")
            lines += [f"REPLACE INTO {table} VALUES ({', '.join(row)})" for row in rows]
    return "".join(f"{line};\n" for line in lines)


def restore(release, home):
    shutil.copytree(release / "home", home)
    for script in list(home.rglob("*.db.sql")):
        with closing(sqlite3.connect(script.with_suffix(""))) as db:
            db.executescript(f"BEGIN; {script.read_text('utf-8')} COMMIT;")
        script.unlink()


def climcheck(*arguments, stdin=""):
    """What a command prints. It runs in this process, and must succeed."""
    with (
        patch.object(sys, "argv", ["climcheck", *map(str, arguments)]),
        patch.object(sys, "stdin", io.StringIO(stdin)),
        patch.object(log, "handlers", []),
        redirect_stdout(io.StringIO()) as out,
        redirect_stderr(io.StringIO()) as err,
    ):
        try:
            main()
        except SystemExit as ended:
            assert not ended.code, err.getvalue()
    return out.getvalue()


def read(request, clients):
    """The records given by a command, or by a user's request such as `ada GET /jobs`."""
    first, *rest = request.split()
    if first == "climcheck":
        return [json.loads(line) for line in climcheck(*rest).splitlines()]
    return clients[first].api(*rest)
