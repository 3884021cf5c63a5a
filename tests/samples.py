"""Small made-up corpora, and a way to run the real command line."""

import json
import subprocess
import sys

GLACIERS = "Mountain glaciers on every continent have been shrinking since the 1990s."
SEAS = "Global sea level rose by 0.20 m between 1900 and 2018."
CORAL = "Coral reefs are projected to decline by 70 to 90% at 1.5°C of global warming."


def write_records(path, *texts, **fields):
    rows = ({"id": f"r{number}", "text": text, **fields} for number, text in enumerate(texts, 1))
    path.write_text("".join(f"{json.dumps(row)}\n" for row in rows), "utf-8")
    return path


def command(*arguments):
    return [sys.executable, "-m", "climcheck", *map(str, arguments)]


def climcheck(*arguments, **options):
    done = subprocess.run(command(*arguments), capture_output=True, encoding="utf-8", **options)
    assert "Traceback" not in done.stderr, done.stderr
    return done
