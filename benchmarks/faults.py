"""Runs `pager-live solve` again and again, each time with a random fault at a random moment.

    .venv/bin/python benchmarks/faults.py OUT [--runs N] [--workers N]

A run is wrong if it is verified and its figure is not the one worked out here. It is lost if it
gives no result, leaves a broken file, or does not keep the steps that it had verified. It needs
Linux, and resumes. A full disk is a limit on the size of the command's files.
"""

import argparse
import json
import os
import random
import re
import shutil
import signal
import socket
import subprocess
import sys
import time
import zipfile
from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from functools import partial
from pathlib import Path

import psutil
from PIL import Image

from pager_live.geogebra import bundle
from pager_live.geogebra.ggb_file import GgbFile
from pager_live.geometry.shapes import Circle

REQUEST = (
    "Draw triangle PQR with P(0, 0), Q(8, 0) and R(0, 6). Mark the midpoint M of QR. "
    "Draw a red circle about M through P."
)
POINTS = {"P": 0, "Q": 8, "R": 6j, "M": 4 + 3j}
ENTRIES = 66
"""About as many as its trajectory has."""
WEIGHTS = {
    "the browser dies": 4,
    "the tab dies": 3,
    "the driver dies": 2,
    "the browser hangs": 1,
    "Ctrl+C": 4,
    "SIGTERM": 1,
    "the disk fills": 4,
    "a bad download": 1,
    "two first runs": 1,
}
READERS = {
    ".json": lambda path: json.loads(path.read_bytes()),
    ".jsonl": lambda path: [*map(json.loads, path.read_bytes().splitlines())],
    ".ggb": GgbFile.open,
    ".png": lambda path: Image.open(path).load(),
    ".html": lambda path: path.read_text("utf-8").rindex("</html>"),
}


def strike(fault: str, command: psutil.Process, log: Path, rng: random.Random) -> bool:
    """False if it came too late."""
    due = rng.randrange(-ENTRIES // 8, ENTRIES)  # before the first entry, the browser is loading

    def having(words: str) -> list[psutil.Process]:
        return [p for p in command.children(recursive=True) if words in " ".join(p.cmdline())]

    while command.status() != psutil.STATUS_ZOMBIE:
        time.sleep(rng.random() / 10)
        if (log.read_bytes().count(b"\n") if log.exists() else 0) < due:
            continue
        with suppress(psutil.Error):
            if not (tabs := having("--type=renderer")):
                continue
            browser = having("--pager-live=")[0]
            doomed = {"the browser dies": [browser], "the driver dies": [browser.parent()]}
            for process in (doomed | {"the tab dies": tabs}).get(fault, []):
                process.kill()
            for process in [browser, *tabs] * (fault == "the browser hangs"):
                process.suspend()
            if fault == "Ctrl+C":
                os.killpg(command.pid, signal.SIGINT)
            if fault == "SIGTERM":
                command.terminate()
            if fault == "the disk fills":
                size = (log.stat().st_size if log.exists() else 0) + rng.randrange(400)
                command.rlimit(psutil.RLIMIT_FSIZE, (size, size))
            return True
    return False


def flaw(run: Path, printed: bytes) -> str:
    try:
        result = json.loads(printed)
        for path in run.iterdir():
            READERS[path.suffix](path)
    except Exception as error:
        return f"lost: {error!r}"
    if result["status"] == "verified":
        shown = [
            i for i in GgbFile.open(run / "construction.ggb").scene.items.values() if i.visible
        ]
        points = {item.label: item.shape for item in shown if item.type == "point"}
        circles = [(item.shape, item.colour) for item in shown if item.type == "conic"]
        is_right = points == POINTS and circles == [(Circle(4 + 3j, 5), (204, 0, 0))]
        return "" if is_right and len(shown) == 9 else "wrong"
    if result["reason"]["code"] == "internal":
        return f"lost: {result['reason']['message']}"
    log = run / "trajectory.jsonl"
    verified = log.read_bytes().count(b'"passed":true') if log.exists() else 0
    spare = re.findall(r"so far is in (.*)\.$", result["reason"]["message"])
    kept = [len(GgbFile.open(Path(path)).scene.items) for path in [*run.glob("*.ggb"), *spare]]
    return "lost: no figure" if max(kept, default=0) < verified else ""


def strays(mark: str) -> int:
    for _ in range(50):
        everyone = psutil.process_iter(["environ", "status"])
        own = [p for p in everyone if (p.info["environ"] or {}).get("FAULT_RUN") == mark]
        if not (left := [p for p in own if p.info["status"] != psutil.STATUS_ZOMBIE]):
            break
        time.sleep(0.1)
    for process in left:
        process.kill()
    return len(left)


def attempt(out: Path, closed_port: int, number: int) -> dict:
    rng, folder = random.Random(number), out / str(number)
    if (row := folder / "row.json").exists():
        return json.loads(row.read_bytes())
    [fault] = rng.choices([*WEIGHTS], [*WEIGHTS.values()])
    shutil.rmtree(folder, ignore_errors=True)
    (folder / "bin").mkdir(parents=True)
    variables = {"FAULT_RUN": str(folder)}
    if fault == "two first runs":
        variables |= {"PAGER_LIVE_CACHE": folder / "cache", "PAGER_LIVE_GEOGEBRA": out / "app.zip"}
    if fault == "a bad download":  # npm gives a part of another file, and the proxy is down
        npm = folder / "bin" / "npm"
        npm.write_text(f'#!/bin/sh\nhead -c {rng.randrange(10**6)} "{out}/app.zip" >app.tgz\n')
        npm.chmod(0o755)
        variables |= {"PAGER_LIVE_CACHE": folder / "cache", "PATH": f"{npm.parent}:{os.defpath}"}
        variables |= {"https_proxy": f"http://127.0.0.1:{closed_port}", "no_proxy": ""}
    runs = [folder / name for name in "ab"[: 1 + (fault == "two first runs")]]
    solve = [sys.executable, "-m", "pager_live", "solve", REQUEST, "--json", "--out"]
    pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE, "start_new_session": True}
    commands = [psutil.Popen([*solve, run], env=os.environ | variables, **pipes) for run in runs]
    struck = "PAGER_LIVE_CACHE" in variables or strike(
        fault, commands[0], runs[0] / "trajectory.jsonl", rng
    )
    printed = [command.communicate(timeout=600) for command in commands]
    flaws = [flaw(run, stdout) for run, (stdout, _) in zip(runs, printed, strict=True)]
    flaws += ["a traceback" for _, stderr in printed if b"Traceback" in stderr]
    flaws += ["a stray process"] * bool(strays(str(folder)))
    (folder / "printed.txt").write_bytes(b"".join(part for both in printed for part in both))
    shutil.rmtree(folder / "cache", ignore_errors=True)
    codes = [command.returncode for command in commands]
    found = {"fault": fault if struck else "too late", "exit": max(codes), "flaw": max(flaws)}
    row.write_text(json.dumps(found))
    return found


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__.partition("\n")[0])
    parser.add_argument("out", type=lambda name: Path(name).resolve())
    parser.add_argument("--runs", type=int, default=200)
    parser.add_argument("--workers", type=int, default=2)
    options = parser.parse_args()
    signal.signal(signal.SIGINT, signal.default_int_handler)  # a background job's would be ignored
    options.out.mkdir(parents=True, exist_ok=True)
    if not zipfile.is_zipfile(options.out / "app.zip"):
        shutil.make_archive(str(options.out / "app"), "zip", bundle.ensure())
    with socket.socket() as unheard, ThreadPoolExecutor(options.workers) as threads:
        unheard.bind(("127.0.0.1", 0))
        work = partial(attempt, options.out, unheard.getsockname()[1])
        rows = [*threads.map(work, range(options.runs))]
    for (fault, code, found), count in sorted(Counter((*row.values(),) for row in rows).items()):
        print(f"{count:4}  {fault}: exit {code} {found}")


if __name__ == "__main__":
    main()
