"""Today's speed against an earlier commit's, taking turns on the same work.

With --ipcc, both also search the IPCC's text. The earlier commit can take most of an hour to
embed that, so its time is scaled up from a sample, and it is lent today's vectors.
"""

import argparse
import json
import os
import shutil
import sqlite3
import subprocess
import sys
import time
from dataclasses import dataclass
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory

from common import CORPORA, ROOT, WORK, read_claims

from climcheck.encoders.encoders import Encoders
from climcheck.library.passages import Passage
from climcheck.library.store import DATABASE
from climcheck.reviewing.inputs import from_file

WORKS = ("table", "cold", "warm", "review")
ROWS, SINGLES, WORDS = 24, 6, 1500
SAMPLED = 100  # One passage in so many.

# These run under either commit.
WARM = """
import json, sys, time
from climcheck.settings import load_settings
try:
    from climcheck.desk.check import open_checker
    from climcheck.desk.desk import Desk
    checker = open_checker(Desk(load_settings()))
except ImportError:
    from climcheck.debate.checker import Checker
    checker = Checker(load_settings())
checker.check("Glaciers are melting.")
for claim in json.load(sys.stdin):
    start = time.perf_counter()
    checker.check(claim)
    print(time.perf_counter() - start)
"""
EMBED = """
import json, sys, time
from climcheck.encoders.encoders import Encoders
from climcheck.settings import load_settings
encoders, sentences = Encoders(load_settings()), json.load(sys.stdin)
encoders.embed(sentences[:2])
start = time.perf_counter()
encoders.embed(sentences)
print(time.perf_counter() - start)
"""


@dataclass
class Side:
    source: Path
    home: Path
    cache: Path
    peak: float = 0.0  # GB

    def python(self, *arguments, given=""):
        """The seconds that it took, and what it printed."""
        names = {"PYTHONPATH": self.source, "CLIMCHECK_HOME": self.home}
        environment = os.environ | names | {"CLIMCHECK_CACHE": self.cache}
        environment.pop("PYTHONDONTWRITEBYTECODE", None)
        pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "text": True}
        start = time.perf_counter()
        with subprocess.Popen([sys.executable, *arguments], env=environment, **pipes) as process:
            process.stdin.write(given)
            process.stdin.close()
            printed = process.stdout.read()
            _, status, usage = os.wait4(process.pid, 0)
        if status:
            sys.exit(f"Failed under {self.source}: {arguments}")
        self.peak = usage.ru_maxrss / 1e6  # kB on Linux
        return time.perf_counter() - start, printed

    def command(self, *arguments, given=""):
        return self.python("-m", "climcheck", *arguments, given=given)[0]


def claims(count):
    """Half everyday claims, and half that circulate, which have more parts."""
    sets = [read_claims(name) for name in ("everyday", "circulating")]
    return [row["claim"] for rows in sets for row in rows[:: 2 * len(rows) // count][: count // 2]]


def table(sides):
    path = sides[0].home.parent / "claims.txt"
    path.write_text("\n".join(claims(ROWS)), "utf-8")
    return [side.command("check", "--json", "--file", path) for side in sides]


def cold(sides):
    runs = [[side.command("check", claim) for side in sides] for claim in claims(SINGLES)]
    return map(median, zip(*runs, strict=True))


def warm(sides):
    printed = [side.python("-c", WARM, given=json.dumps(claims(ROWS)))[1] for side in sides]
    return [median(map(float, each.split())) for each in printed]


def review(sides):
    folder = ROOT / "benchmarks" / "articles" / "tuning"
    text = "\n\n".join(from_file(folder / name).text for name in ("op-ed.md", "news.html"))
    text = " ".join(text.split(" ")[:WORDS])
    return [side.command("review", "--json", given=text) for side in sides]


def add(sides):
    earlier, today = sides
    path, standing = CORPORA["ipcc"]
    adding = ("corpus", "add", "ipcc", path, "--standing", standing)
    storing, ours = earlier.command(*adding, "--no-embed"), today.command(*adding)
    with sqlite3.connect(earlier.home / DATABASE) as database:
        database.execute("ATTACH ? AS today", [str(today.home / DATABASE)])
        database.execute(
            "INSERT INTO embeddings SELECT text_digest, ?, vectors FROM today.embeddings",
            [Encoders.embedder_name],
        )
        rows = database.execute(f"SELECT content FROM passages WHERE id % {SAMPLED} = 0").fetchall()
    sample = [
        text for (row,) in rows for text in Passage.model_validate_json(row).plain_sentences()
    ]
    embedding = float(earlier.python("-c", EMBED, given=json.dumps(sample))[1])
    return storing + SAMPLED * embedding, ours


def checked_out(commit):
    folder = WORK / commit
    if not (folder / "src").exists():
        folder.mkdir(parents=True, exist_ok=True)
        archive = folder / "source.tar"
        subprocess.run(["git", "archive", "-o", archive, commit, "src"], cwd=ROOT, check=True)
        shutil.unpack_archive(archive, folder)
    return folder


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("works", nargs="*", default=WORKS, help=", ".join(WORKS))
    parser.add_argument("--ipcc", action="store_true", help="add the IPCC's text first")
    parser.add_argument("--against", default="fb24e25", metavar="COMMIT")
    options = parser.parse_args()
    earlier = checked_out(options.against)
    works = {work.__name__: work for work in (add, table, cold, warm, review)}
    with TemporaryDirectory() as scratch:
        sides = [
            Side(earlier / "src", Path(scratch) / "earlier", earlier / "cache"),
            Side(ROOT / "src", Path(scratch) / "today", WORK.parent),
        ]
        for side in sides:
            side.command("check", "Glaciers are melting.")  # Builds the models and the primer.
        for name in ["add"] * options.ipcc + list(options.works):
            before, now = works[name](sides)
            peaks = " and ".join(f"{side.peak:.2f}" for side in sides)
            print(f"{name}: {before:.2f} s, now {now:.2f} s: {before / now:.2f} times as fast.")
            print(f"  Peak memory of the last run: {peaks} GB.", flush=True)


if __name__ == "__main__":
    main()
