"""Measures the batch runner on `generated test --reference-plan`. It is for Linux.

    python benchmarks/batches.py memory OUT       all 463, on one worker
    python benchmarks/batches.py throughput OUT   one worker against two
    python benchmarks/batches.py kills OUT        kill -9 of a browser, a worker and the command
    python benchmarks/batches.py ray OUT          two nodes on this machine, one of which is lost

The last two compare their statuses with an undisturbed run's. Noise makes some of their problems
fail, and one is refused, so that the statuses differ.
"""

import json
import os
import subprocess
import sys
import tempfile
import time
from collections import Counter
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from statistics import median

import psutil

PROGRAM = Path(sys.executable).with_name("pager-live")
SUITE = ["generated", "test", "--reference-plan"]
SAMPLE = 46


def start(out: Path, *arguments: object) -> psutil.Popen:
    command = [PROGRAM, "bench", *map(str, arguments), "--out", out]
    return psutil.Popen(command, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL)


def rows(out: Path) -> list[dict]:
    with suppress(FileNotFoundError):
        return [json.loads(line) for line in (out / "results.jsonl").read_bytes().split(b"\n")[:-1]]
    return []


def megabytes(command: psutil.Process) -> float:
    """The proportional set size of the command, its workers and their browsers."""
    total = 0
    for process in (command, *command.children(recursive=True)):
        with suppress(psutil.Error):
            total += process.memory_full_info().pss
    return total / 1e6


def memory(out: Path) -> None:
    command, samples = start(out, *SUITE, "--overwrite"), {}
    while command.poll() is None:
        with suppress(psutil.Error):
            samples.setdefault(len(rows(out)), []).append(megabytes(command))
        time.sleep(1)
    last = len(rows(out))

    def around(count: int) -> float:
        return median([mb for k in range(count - 10, count) for mb in samples.get(k, ())])

    print({count: round(around(count)) for count in range(SAMPLE, last, SAMPLE)})
    peaks = [
        max(mb for k in samples if k <= count for mb in samples[k]) for count in (SAMPLE, last)
    ]
    for how, (early, late) in {"median": (around(SAMPLE), around(last)), "peak": peaks}.items():
        print(f"{how}: {early:.0f} MB at {SAMPLE}, {late:.0f} at {last}: {late / early:.2f}")
    print(Counter(row["status"] for row in rows(out)))


def throughput(out: Path) -> None:
    """From the first row to the last, so that start-up is left out."""
    for workers in (1, 2):
        folder = out / str(workers)
        command = start(folder, *SUITE, "--limit", SAMPLE, "--workers", workers)
        _until(lambda folder=folder, workers=workers: len(rows(folder)) >= workers)
        began, done, _ = time.monotonic(), len(rows(folder)), psutil.cpu_percent()
        _until(lambda folder=folder: len(rows(folder)) == SAMPLE)
        rate, busy = (SAMPLE - done) / (time.monotonic() - began), psutil.cpu_percent()
        command.wait()
        cores = busy / 100 * psutil.cpu_count()
        print(f"{workers}: {60 * rate:.1f} problems a minute, with {cores:.2f} cores busy")


def _until(condition: Callable[[], object], seconds: float = 900) -> None:
    end = time.monotonic() + seconds
    while not condition():
        assert time.monotonic() < end
        time.sleep(0.1)


def _mixed(out: Path) -> list[object]:
    """The arguments of a run with all three statuses, which is made once."""
    arguments = ["page", out / "data", "--reference-plan", "--open-loop", "--noise", 1.5]
    if not (out / "data").exists():
        subprocess.run([PROGRAM, "generate", "test", "--out", out / "data", "--limit", "24"])
        with (out / "data" / "test.jsonl").open("a", encoding="utf-8") as file:
            file.write('{"id": "broken", "tasks": [{"function": "draw_star", "args": {}}]}\n')
    start(out / "calm", *arguments, "--workers", 2).wait()
    return arguments


def _compare(out: Path, name: str) -> None:
    calm, other = ([(row["id"], row["status"]) for row in rows(out / n)] for n in ("calm", name))
    print(f"{name}: {len(other)} rows, {dict(Counter(status for _, status in other))}")
    print("the same as undisturbed" if calm == other else f"DIFFERENT: {set(calm) ^ set(other)}")


def kills(out: Path) -> None:
    arguments, folder = [*_mixed(out), "--workers", 2], out / "killed"
    command = start(folder, *arguments)
    for count, sign in ((3, "--remote-debugging-pipe"), (8, "spawn_main")):
        _until(lambda count=count: len(rows(folder)) >= count)
        time.sleep(1)
        next(p for p in command.children(recursive=True) if sign in " ".join(p.cmdline())).kill()
    _until(lambda: len(rows(folder)) >= 14)
    family = command.children(recursive=True)
    command.kill()
    print(f"killed at {len(rows(folder))} rows; processes left: {_left(family)}")
    start(folder, *arguments).wait()
    _compare(out, "killed")


def _left(family: list[psutil.Process]) -> int:
    return sum(p.status() != psutil.STATUS_ZOMBIE for p in psutil.wait_procs(family, 15)[1])


def ray(out: Path) -> None:
    from ray.cluster_utils import Cluster

    arguments, folder = _mixed(out), out / "ray"
    os.environ["RAY_USAGE_STATS_ENABLED"] = "0"
    os.chdir(tempfile.mkdtemp())  # the nodes must not find the data by its relative path
    cluster = Cluster(
        initialize_head=True, head_node_args={"num_cpus": 1, "include_dashboard": False}
    )
    try:
        second = cluster.add_node(num_cpus=1)
        command = start(folder, *arguments, "--ray", cluster.address)
        _until(lambda: len(rows(folder)) >= 8)
        time.sleep(1)
        family = psutil.Process(second.all_processes["raylet"][0].process.pid).children(True)
        print(f"browsers on the second node: {any('chrom' in p.name() for p in family)}")
        cluster.remove_node(second, allow_graceful=False)
        print(f"lost it at {len(rows(folder))} rows; exit {command.wait()}; left: {_left(family)}")
    finally:
        cluster.shutdown()
    _compare(out, "ray")


if __name__ == "__main__":
    measures = {measure.__name__: measure for measure in (memory, throughput, kills, ray)}
    measures[sys.argv[1]](Path(sys.argv[2]).resolve())
