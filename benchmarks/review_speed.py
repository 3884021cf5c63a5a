"""How long `climcheck review` takes over a 1,500-word article, from start to exit.

    python benchmarks/review_speed.py [--ipcc]

It uses the primer alone or, with --ipcc, a copy of the benchmarks' library too.
"""

import json
import os
import shutil
import subprocess
import sys
import time
from pathlib import Path
from tempfile import TemporaryDirectory

from common import WORK, benchmark_settings, open_library

from climcheck.reviewing.inputs import from_file

WORDS = 1500
ARTICLES = Path(__file__).with_name("articles") / "tuning"


def article():
    text = "\n\n".join(from_file(ARTICLES / name).text for name in ("op-ed.md", "news.html"))
    return " ".join(text.split(" ")[:WORDS])


def main():
    text = article()
    with TemporaryDirectory() as home:
        command = [sys.executable, "-m", "climcheck", "review", "--json", "--corpus", "primer"]
        if "--ipcc" in sys.argv:
            if not (WORK / "home").exists():
                open_library(benchmark_settings())
            shutil.copytree(WORK / "home", home, dirs_exist_ok=True)
            command += ["--corpus", "ipcc"]
        started, before = time.monotonic(), os.times()
        printed = subprocess.check_output(
            command, input=text.encode(), env=os.environ | {"CLIMCHECK_HOME": home}
        )
        seconds, after = time.monotonic() - started, os.times()
    processor = sum(after[2:4]) - sum(before[2:4])
    print(
        f"{len(text.split()):,} words, {len(json.loads(printed)['claims'])} claims: "
        f"{seconds:.0f} s, and {processor:.0f} s of processor time."
    )


if __name__ == "__main__":
    main()
