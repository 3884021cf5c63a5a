"""Time and memory to store, index and search 30,000 and 300,000 passages, and to check a claim
against them, the series and a tenth as many fact-checks.

A passage is an IPCC paragraph with each sentence swapped for one drawn at random, so that all
differ. The vectors are synthetic: they time a search, and say nothing of what it finds.
Each step runs in a process of its own, so that its peak memory is its own.
"""

import json
import random
import resource
import shutil
import subprocess
import sys
import time
from itertools import cycle, islice
from statistics import median, quantiles

import numpy as np
from common import DATA, WORK, read_claims

from climcheck.desk.check import open_checker, recorder
from climcheck.desk.desk import Desk
from climcheck.encoders.encoders import DIMENSIONS, Encoders
from climcheck.language.plain import plain_words
from climcheck.language.sentences import split_sentences
from climcheck.library.adding import add_files
from climcheck.library.lexical import LexicalIndex
from climcheck.library.sources import SourceStore
from climcheck.progress import no_progress
from climcheck.records import FactCheck
from climcheck.settings import load_settings

SIZES = (30_000, 300_000)
NAME = "scale"
DEPTH = 40


def write(home, size):
    files = sorted((DATA / "corpora" / "ipcc").rglob("*.jsonl"))
    rows = [json.loads(line) for file in files for line in file.read_bytes().splitlines()]
    paragraphs = [split_sentences(row["text"]) for row in rows]
    sentences = [sentence for paragraph in paragraphs for sentence in paragraph]
    generator = random.Random(0)
    shutil.rmtree(home, ignore_errors=True)
    home.mkdir(parents=True)
    with (home / "passages.jsonl").open("w", encoding="utf-8") as file:
        for number, model in enumerate(islice(cycle(range(len(rows))), size)):
            text = " ".join(generator.choices(sentences, k=len(paragraphs[model])))
            print(json.dumps(rows[model] | {"id": str(number), "text": text}), file=file)


def store(home, size):
    added = add_files(SourceStore(home), NAME, "literature", [home / "passages.jsonl"], no_progress)
    return f"{added.passages_added:,} stored"


def index(home, size):
    held = SourceStore(home)
    LexicalIndex(held, held.corpora()[NAME])


def desk_with_random_vectors(home):
    generator = np.random.default_rng(0)
    Encoders.embed = lambda self, texts: generator.integers(
        -127, 128, (len(texts), DIMENSIONS), np.int8
    )
    return Desk(load_settings(home=home))


def embed(home, size):
    """All the work of embedding but the model's own."""
    desk_with_random_vectors(home).library.embed(NAME)


def feed(home, size):
    desk = desk_with_random_vectors(home)
    published = islice(cycle(read_claims("published_fact_checks")), size // 10)
    desk.history.fact_checks.add(
        FactCheck(claim=f"{row['claim']} ({number})", rating="False", url=f"{row['url']}{number}")
        for number, row in enumerate(published)
    )
    desk.history.fact_checks.embed()


def check(home, size):
    desk = Desk(load_settings(home=home))
    desk.series.add([DATA / "series"])
    checker, record, seconds = open_checker(desk), recorder(desk), []
    for row in read_claims("measured")[::8]:
        start = time.process_time()
        record(checker.check(row["claim"]))
        seconds.append(time.process_time() - start)
    return f"median {median(seconds):.2f} s of CPU"


def search(home, size):
    library = Desk(load_settings(home=home)).library
    queries = [plain_words(row["claim"]) for row in read_claims("everyday")[::2]]
    vectors = library.encoders.embed(queries)
    (corpus,) = library.corpora([NAME])
    walls, cpus = [], []
    for query, vector in zip(queries, vectors, strict=True):
        wall, cpu = time.perf_counter(), time.process_time()
        corpus._candidates([query], vector[None], DEPTH)
        walls.append(1000 * (time.perf_counter() - wall))
        cpus.append(1000 * (time.process_time() - cpu))
    return "; ".join(
        f"{kind}: first {times[0]:.0f} ms, median {median(times):.0f} ms, "
        f"95th centile {quantiles(times, n=20)[-1]:.0f} ms"
        for kind, times in (("wall", walls), ("CPU", cpus))
    )


STEPS = {step.__name__: step for step in (write, store, index, embed, search, feed, check)}


def run_step(name, size):
    wall, cpu = time.perf_counter(), time.process_time()
    note = STEPS[name](WORK / "scale" / str(size), size)
    wall, cpu = time.perf_counter() - wall, time.process_time() - cpu
    peak = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / 1e6  # kB on Linux
    print(f"{size:>7,} {name:<6} {wall:6.1f} s wall {cpu:6.1f} s CPU {peak:.2f} GB  {note or ''}")


def main():
    for size in SIZES:
        for name in STEPS:
            subprocess.run([sys.executable, __file__, name, str(size)], check=True)
    shutil.rmtree(WORK / "scale")


if __name__ == "__main__":
    run_step(sys.argv[1], int(sys.argv[2])) if sys.argv[1:] else main()
