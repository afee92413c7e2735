"""Times the command's refusal of input past each limit, under a cap on its memory.

.venv/bin/python -m benchmarks.limits
"""

import resource
import subprocess
import sys
import tempfile
import time
from pathlib import Path

from tests.oversized import OVERSIZED

CAP = 1_000_000_000


def capped() -> None:
    resource.setrlimit(resource.RLIMIT_DATA, (CAP, CAP))


def main() -> None:
    for name, (make, says) in OVERSIZED.items():
        with tempfile.TemporaryDirectory() as folder:
            arguments = [*make(Path(folder, "input")), "--out", Path(folder, "run")]
            started, command = time.perf_counter(), [sys.executable, "-m", "pager_live", "solve"]
            done = subprocess.run([*command, *arguments], capture_output=True, preexec_fn=capped)
        is_right = done.returncode == 2 and says in done.stderr.decode()
        print(f"{time.perf_counter() - started:.2f} s  {name}{'' if is_right else ': NOT REFUSED'}")


if __name__ == "__main__":
    main()
