"""Peak memory of `check --file` for a short table and a long one.

The rows are questions, which are set aside unread, so that no model hides the table's own cost.
"""

import os
import subprocess
import sys
from pathlib import Path
from tempfile import TemporaryDirectory

SIZES = (500, 5000)
NOTE = "x" * 20_000  # Wide rows would show at once if they were held.


def main():
    for size in SIZES:
        with TemporaryDirectory() as scratch:
            table, out = Path(scratch, "claims.csv"), Path(scratch, "checked.csv")
            with table.open("w") as file:
                file.write("claim,note\n")
                file.writelines(f"Is the glacier {n} melting?,{NOTE}\n" for n in range(size))
            command = [sys.executable, "-m", "climcheck", "check", "--file", table, "--out", out]
            environment = os.environ | {"CLIMCHECK_HOME": scratch}
            process = subprocess.Popen(command, env=environment, stderr=subprocess.DEVNULL)
            _, _, usage = os.wait4(process.pid, 0)
            print(
                f"{size:,} rows ({out.stat().st_size / 1e6:.0f} MB written): peak "
                f"{usage.ru_maxrss / 1e3:.0f} MB, {usage.ru_utime + usage.ru_stime:.0f} s CPU"
            )


if __name__ == "__main__":
    main()
