"""What the benchmarks share: measuring a process, taking turns with an earlier release, and a row of the table."""

import os
import statistics
import subprocess
import sys
from collections.abc import Callable, Sequence
from pathlib import Path
from typing import IO, NamedTuple, TypeVar

import click
from checkouts import THIS, Checkout

T = TypeVar("T")

# A child starts with the peak memory of the process that forks it, so a small one stands between.
_METER = """
import os, subprocess, sys, time
started = time.perf_counter()
child = subprocess.Popen(sys.argv[1:], stdout=subprocess.DEVNULL)
_, status, usage = os.wait4(child.pid, 0)
child.returncode = os.waitstatus_to_exitcode(status)
peak = usage.ru_maxrss * (1 if sys.platform == "darwin" else 1024)
print(child.returncode, usage.ru_utime + usage.ru_stime, peak, time.perf_counter() - started)
"""
# An installed package has its bytecode.
ENVIRONMENT = {name: value for name, value in os.environ.items() if name != "PYTHONDONTWRITEBYTECODE"}
# No figure may owe anything to a control plane that the user keeps.
ENVIRONMENT["PLACECHECK_KEPT_DIR"] = str(Path(__file__).with_name("no-kept-plane"))
JSON_LOAD = "import json, sys; data = json.load(open(sys.argv[1]))"


class Cost(NamedTuple):
    # Seconds of CPU time, which other work on the machine changes less than it does `wall`.
    cpu: float
    megabytes: float
    wall: float

    def __str__(self) -> str:
        return f"{self.cpu:.2f} s, {self.megabytes:.0f} MB"


class Row(NamedTuple):
    work: str
    measured: str
    target: str = ""
    # None if there is nothing to compare with.
    met: bool | None = None
    # What the checkout of `--beside` took: see `beside`.
    earlier: str = ""

    def cells(self) -> list[str]:
        return [self.work, self.measured, self.target + ": **missed**" * (self.met is False), self.earlier]


def beside(seconds: Sequence[float]) -> str:
    """`Row.earlier`, from the time of each of `Bench.checkouts`. It is empty if there is only this one."""
    ours, *earlier = seconds
    return "".join(f"{theirs:.3g} s, so now {ours / theirs:.2f} of that" for theirs in earlier)


def base_row(work: str, costs: Sequence[Cost]) -> Row:
    """The row of the smaller input, from its cost in each checkout."""
    return Row(work, str(costs[0]), earlier=beside([cost.cpu for cost in costs]))


def tenfold_row(what: str, base: Sequence[Cost], larger: Sequence[Cost]) -> Row:
    """The row of ten times the input, from the cost of both sizes in each checkout."""
    time, memory = larger[0].cpu / base[0].cpu, larger[0].megabytes / base[0].megabytes
    measured = f"{larger[0].cpu:.2f} s: {time:.1f} times the time, {memory:.1f} times the memory"
    earlier = beside([cost.cpu for cost in larger])
    if earlier:
        earlier = f"{larger[1].cpu / base[1].cpu:.1f} times the time: {earlier}"
    return Row(f"... with ten times the {what}", measured, "12", max(time, memory) <= 12, earlier)


def once(command: Sequence[str], stdin: IO[bytes] | None = None) -> tuple[int, Cost, str]:
    """The exit code, the cost and the standard error of a command."""
    metered = [sys.executable, "-S", "-c", _METER, *command]
    done = subprocess.run(
        metered, stdin=stdin or subprocess.DEVNULL, capture_output=True, text=True, check=True, env=ENVIRONMENT
    )
    status, cpu, peak, wall = done.stdout.split()
    return int(status), Cost(float(cpu), int(peak) / 10**6, float(wall)), done.stderr


def cost_of(command: Sequence[str]) -> Cost:
    """The cost of a command that has to succeed."""
    status, cost, errors = once(command)
    if status:
        raise click.ClickException(f"`{' '.join(command)}` ended with {status}\n{errors}")
    return cost


def median(costs: Sequence[Cost]) -> Cost:
    return Cost(*map(statistics.median, zip(*costs, strict=True)))


class Bench(NamedTuple):
    """What every part is given."""

    # For scratch files.
    folder: Path
    runs: int
    # This one, and then that of `--beside`, if any.
    checkouts: tuple[Checkout, ...] = (THIS,)

    def in_turns(self, measure: Callable[[Checkout], T]) -> list[list[T]]:
        """For each checkout, what each run gave. They take turns, so that a slow minute falls on all alike."""
        rounds = [[measure(checkout) for checkout in self.checkouts] for _ in range(self.runs)]
        return [list(own) for own in zip(*rounds, strict=True)]

    def costs(self, *commands: Sequence[str], before: Callable[[], object] = lambda: None) -> list[list[Cost]]:
        """For each list of arguments to `python`, the median cost in each checkout. `before` precedes each round."""

        def one_round(checkout: Checkout) -> list[Cost]:
            before()
            return [cost_of(checkout.python(*command)) for command in commands]

        measured = self.in_turns(one_round)
        return [[median([run[at] for run in runs]) for runs in measured] for at in range(len(commands))]
