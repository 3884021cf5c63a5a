"""Time ratings from a million simulated battles, beside evalica's bootstrap on the same ones.

    python benchmarks/rank_speed.py

Each case runs in a process of its own, so that its peak memory is its own.
"""

import csv
import json
import os
import subprocess
import sys
import tempfile
import time
from concurrent.futures import ProcessPoolExecutor
from pathlib import Path

import numpy as np

BATTLES, SYSTEMS, ROUNDS, EVALICA_ROUNDS = 1_000_000, 100, 1000, 5


def simulate(path, questions=0):
    random = np.random.default_rng(0)
    strengths = random.normal(0, 0.8, SYSTEMS)
    left = random.integers(SYSTEMS, size=BATTLES)
    right = (left + random.integers(1, SYSTEMS, BATTLES)) % SYSTEMS
    margins = strengths[left] - strengths[right] + random.logistic(size=BATTLES)
    names = np.array([f"system-{number}" for number in range(SYSTEMS)], object)
    words = np.array(["model_b", "tie", "model_a"], object)
    columns = {
        "model_a": names[left],
        "model_b": names[right],
        "winner": words[np.digitize(margins, [-0.4, 0.4])],
    }
    if questions:
        columns["question_id"] = (random.permutation(BATTLES) % questions).tolist()
    rows = zip(*columns.values(), strict=True)
    with path.open("w", newline="") as file:
        if path.suffix == ".csv":
            csv.writer(file).writerow(columns)
            csv.writer(file).writerows(rows)
        else:
            file.writelines(json.dumps(dict(zip(columns, row, strict=True))) + "\n" for row in rows)


def clocked(work):
    wall, cpu = time.perf_counter(), time.process_time()
    work()
    return time.perf_counter() - wall, time.process_time() - cpu


def race(path):
    """Both start from votes in memory."""
    import evalica

    from climcheck.ranking.rating import rank_votes
    from climcheck.ranking.votes import read_votes

    battles = read_votes(path)
    ours = clocked(lambda: rank_votes(battles, rounds=ROUNDS))
    left, right = np.array(battles.systems.names, object)[battles.systems.codes].T.tolist()
    words = {1: evalica.Winner.X, 0: evalica.Winner.Draw, -1: evalica.Winner.Y}
    winners = [words[outcome] for outcome in battles.outcomes.tolist()]
    theirs = clocked(
        lambda: evalica.bootstrap(
            evalica.bradley_terry,
            left,
            right,
            winners,
            n_resamples=EVALICA_ROUNDS,
            bootstrap_method="percentile",
            random_state=0,
        )
    )
    for clock, own, other in zip(("wall", "CPU"), ours, theirs, strict=True):
        print(
            f"In memory, {clock}: {own:.2f} s for {ROUNDS} rounds. evalica: {other:.2f} s for "
            f"{EVALICA_ROUNDS}. {other / EVALICA_ROUNDS / (own / ROUNDS):.0f} times as fast."
        )


def command(label, path):
    arguments = [sys.executable, "-m", "climcheck", "rank", path, "--json", f"--rounds={ROUNDS}"]
    started = time.perf_counter()
    process = subprocess.Popen(arguments, stdout=subprocess.DEVNULL)
    _, status, usage = os.wait4(process.pid, 0)
    wall, cpu = time.perf_counter() - started, usage.ru_utime + usage.ru_stime
    if status:
        sys.exit(f"{label}: the command failed.")
    print(f"Whole command, {label}: {wall:.2f} s, {cpu:.2f} CPU s, {usage.ru_maxrss >> 10} MB")


def main():
    with tempfile.TemporaryDirectory() as folder:
        plain = Path(folder, "plain.csv")
        cases = [("CSV", plain, 0), ("JSON Lines", Path(folder, "plain.jsonl"), 0)]
        for questions in (1000, 100_000, BATTLES):
            cases.append((f"CSV, {questions:,} questions", Path(folder, "asked.csv"), questions))
        for label, path, questions in cases:
            # A child's peak memory starts from its parent's, so the parent stays small.
            with ProcessPoolExecutor(1) as pool:
                pool.submit(simulate, path, questions).result()
            command(label, path)
        race(plain)


if __name__ == "__main__":
    main()
