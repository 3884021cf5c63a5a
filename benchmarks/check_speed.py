"""Seconds and memory for a check with the primer and the IPCC text, warm and in a new process."""

import os
import resource
import subprocess
import sys
import time
from statistics import median, quantiles

from common import benchmark_settings, open_library, read_claims

from climcheck.desk.check import open_checker
from climcheck.desk.desk import Desk

CORPORA = ["primer", "ipcc"]


def seconds(work, claim):
    start = time.perf_counter()
    work(claim)
    return time.perf_counter() - start


def main():
    settings = benchmark_settings()
    open_library(settings).corpora(CORPORA)
    everyday = [row["claim"] for row in read_claims("everyday")[::8]]
    real = [row["claim"] for row in read_claims("climate_feedback")[::5]]

    def new_process(claim):
        command = [sys.executable, "-m", "climcheck", "check", claim]
        command += [f"--corpus={name}" for name in CORPORA]
        environment = os.environ | {"CLIMCHECK_HOME": str(settings.home)}
        subprocess.run(command, env=environment, check=True, capture_output=True)

    cold = [seconds(new_process, claim) for claim in everyday[::4]]
    peak = resource.getrusage(resource.RUSAGE_CHILDREN).ru_maxrss / 1e6  # kB on Linux
    print(f"New process: median {median(cold):.1f} s of {len(cold)}; peak memory {peak:.2f} GB.")

    checker = open_checker(Desk(settings), CORPORA)
    checker.check("Glaciers are melting.")
    for name, claims in (("everyday", everyday), ("Climate Feedback", real)):
        warm = [seconds(checker.check, claim) for claim in claims]
        print(f"Warm, {len(warm)} {name} claims: median {median(warm):.1f} s,", end=" ")
        print(f"nine in ten under {quantiles(warm, n=10)[-1]:.1f} s.")


if __name__ == "__main__":
    main()
