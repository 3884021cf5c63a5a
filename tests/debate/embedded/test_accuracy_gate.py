"""A fixed sample of this project's model-labelled claims, as a fresh install judges them."""

import json
from pathlib import Path

from climcheck.desk.check import open_checker
from climcheck.verdicts import Verdict

CLAIMS = Path(__file__).parents[3] / "benchmarks" / "claims"
STEPS = {"close_calls": 8, "viral": 20}
LEAST_RIGHT = 16  # Three below the measured count, since processors round differently.


def test_no_verdict_is_wrong_and_the_right_ones_stay(desk):
    checker, right, wrong = open_checker(desk), [], []
    for name, step in STEPS.items():
        lines = (CLAIMS / f"{name}.jsonl").read_text("utf-8").splitlines()
        for row in map(json.loads, lines[::step]):
            if side := checker.check(row["claim"]).verdict.at_level(4):
                (right if side == Verdict(row["verdict"]).at_level(4) else wrong).append(
                    row["claim"]
                )
    assert not wrong
    assert len(right) >= LEAST_RIGHT
