"""What a row of a table costs, beside the same claim checked by itself against the primer."""

import os
import resource
import subprocess
import sys
import time
from pathlib import Path
from tempfile import TemporaryDirectory

from common import read_claims

ROWS = 24
SINGLES = 3


def cost(folder, *arguments):
    """Wall and CPU seconds of one command, with its home in `folder`."""
    before, start = resource.getrusage(resource.RUSAGE_CHILDREN), time.perf_counter()
    command = [sys.executable, "-m", "climcheck", "check", "--json", *arguments]
    environment = os.environ | {"CLIMCHECK_HOME": str(folder / "home")}
    subprocess.run(command, env=environment, check=True, capture_output=True)
    after = resource.getrusage(resource.RUSAGE_CHILDREN)
    cpu = after.ru_utime + after.ru_stime - before.ru_utime - before.ru_stime
    return time.perf_counter() - start, cpu


def show(name, costs, rows):
    wall, cpu = (sum(column) / rows for column in zip(*costs, strict=True))
    print(f"{name}: {wall:.2f} s wall and {cpu:.2f} s CPU a claim; load {os.getloadavg()[0]:.0f}")


def main():
    claims = [row["claim"] for row in read_claims("everyday")[::10]][:ROWS]
    with TemporaryDirectory() as scratch:
        folder = Path(scratch)
        table = folder / "claims.txt"
        table.write_text("\n".join(claims), "utf-8")
        show(f"A table of {ROWS}", [cost(folder, "--file", table)], ROWS)
        show("The same table again", [cost(folder, "--file", table)], ROWS)
        singles = claims[:: ROWS // SINGLES]
        show("One command each", [cost(folder, claim) for claim in singles], SINGLES)


if __name__ == "__main__":
    main()
