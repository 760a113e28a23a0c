"""What the benchmarks share: measuring a process, and a row of the table."""

import os
import statistics
import subprocess
import sys
from typing import IO, NamedTuple

import click

# A child starts with the peak memory of the process that forks it, so a small one stands between.
_METER = """
import os, subprocess, sys, time
started = time.perf_counter()
child = subprocess.Popen(sys.argv[1:], stdout=subprocess.DEVNULL)
_, status, usage = os.wait4(child.pid, 0)
child.returncode = os.waitstatus_to_exitcode(status)
print(child.returncode, time.perf_counter() - started, usage.ru_maxrss * (1 if sys.platform == "darwin" else 1024))
"""
# An installed package has its bytecode.
ENVIRONMENT = {name: value for name, value in os.environ.items() if name != "PYTHONDONTWRITEBYTECODE"}
JSON_LOAD = "import json, sys; data = json.load(open(sys.argv[1]))"


class Cost(NamedTuple):
    seconds: float
    megabytes: float

    def __str__(self) -> str:
        return f"{self.seconds:.2f} s, {self.megabytes:.0f} MB"


class Row(NamedTuple):
    work: str
    measured: str
    target: str = ""
    # None if there is nothing to compare with.
    met: bool | None = None

    def __str__(self) -> str:
        return f"| {self.work} | {self.measured} | {self.target}{': **missed**' * (self.met is False)} |"


def once(*arguments: str, stdin: IO[bytes] | None = None) -> tuple[int, Cost, str]:
    """The exit code, the cost and the standard error of `python` with these arguments."""
    command = [sys.executable, "-S", "-c", _METER, sys.executable, *arguments]
    done = subprocess.run(
        command, stdin=stdin or subprocess.DEVNULL, capture_output=True, text=True, check=True, env=ENVIRONMENT
    )
    status, seconds, peak = done.stdout.split()
    return int(status), Cost(float(seconds), int(peak) / 10**6), done.stderr


def costs(*commands: tuple[str, ...], runs: int) -> list[Cost]:
    """The medians for each command. They take turns, so that a slow minute of the machine falls on all alike."""

    def cost(command: tuple[str, ...]) -> Cost:
        status, found, errors = once(*command)
        if status:
            raise click.ClickException(f"`python {' '.join(command)}` ended with {status}\n{errors}")
        return found

    rounds = [list(map(cost, commands)) for _ in range(runs)]
    return [Cost(*map(statistics.median, zip(*own, strict=True))) for own in zip(*rounds, strict=True)]
