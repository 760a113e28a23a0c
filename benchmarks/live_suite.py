"""The whole Kueue suite on the local target, start-up included, and whether its results repeat."""

import json
import os
import statistics
import subprocess
import sys
import time
from collections import Counter
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path

import click
from measuring import ENVIRONMENT, Row


@contextmanager
def busy_core(wanted: bool) -> Iterator[None]:
    spinner = subprocess.Popen([sys.executable, "-c", "while True: pass"]) if wanted else None
    try:
        yield
    finally:
        if spinner:
            spinner.kill()
            spinner.wait()


def _start(options: Sequence[str]) -> "subprocess.Popen[bytes]":
    command = [sys.executable, "-m", "placecheck", "run", "--system=kueue", "--target=local", "-v", *options]
    return subprocess.Popen(command, stdout=subprocess.PIPE, env=ENVIRONMENT | {"PYTHONUNBUFFERED": "1"})


def _await_verdict(process: "subprocess.Popen[bytes]") -> None:
    """pytest ends a verdict's line only when it has the next to print."""
    printed = b""
    while process.stdout and (piece := os.read(process.stdout.fileno(), 2**16)):
        printed = printed[-20:] + piece
        if any(word in printed for word in (b" PASSED", b" FAILED", b" KNOWN ISSUE")):
            return
    raise click.ClickException(f"the run gave no verdict, and exit code {process.wait()}")


def first_verdict(options: Sequence[str]) -> float:
    started = time.monotonic()
    with _start(options) as process:
        _await_verdict(process)
        seconds = time.monotonic() - started
        process.terminate()
        process.communicate()
    return seconds


def run(options: Sequence[str], report: Path) -> tuple[float, float, dict[str, str]]:
    """The seconds to the first verdict and to the end, and each scenario's result."""
    started = time.monotonic()
    with _start([*options, f"--report={report}"]) as process:
        _await_verdict(process)
        first = time.monotonic() - started
        process.communicate()
    whole = time.monotonic() - started
    return first, whole, {each["scenario"]: each["result"] for each in json.loads(report.read_text())["results"]}


def rows(kueue_bin: str, kueue_manifests: str, workers: int, runs: int, reports: Path) -> Iterator[Row]:
    options = [f"--kueue-bin={kueue_bin}", f"--kueue-manifests={kueue_manifests}", f"-n{workers}"]
    seen: dict[str, set[str]] = {}
    for load in ("idle", "busy"):
        with busy_core(load == "busy"):
            done = [run(options, reports / f"{load}-{number + 1}.json") for number in range(runs)]
        for _, _, results in done:
            for scenario, result in results.items():
                seen.setdefault(scenario, set()).add(result)
        first, whole = (statistics.median(each[at] for each in done) for at in (0, 1))
        if load == "idle":
            yield Row(f"The Kueue suite on `local`, with `-n {workers}`", f"{whole:.0f} s", "180 s", whole <= 180)
            yield Row("... its first verdict", f"{first:.1f} s", "12 s", first <= 12)
            alone = statistics.median(first_verdict([*options[:2], "-n0"]) for _ in range(runs))
            yield Row("... its first verdict without `-n`", f"{alone:.1f} s", "12 s", alone <= 12)
        else:
            yield Row("... while another process keeps one core busy", f"{whole:.0f} s")
    varied = sorted(scenario for scenario, results in seen.items() if len(results) > 1)
    counts = ", ".join(f"{count} {result}" for result, count in Counter(done[0][2].values()).most_common())
    measured = ", ".join(varied) or f"none; each run has {counts}"
    yield Row(f"... scenarios whose result differs between those {2 * runs} runs", measured, "none", not varied)
