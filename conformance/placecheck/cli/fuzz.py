"""placecheck fuzz"""

import math
import secrets
import sys
from contextlib import closing, suppress
from dataclasses import replace
from pathlib import Path
from typing import Any

import click

from placecheck.cli.common import INTERRUPTED, JUDGED_WRONG, flags, progress
from placecheck.errors import InputError
from pytest_placecheck.flags import FLAGS

_ONLY_FOR_RUN = ("strict", "fill", "record", "traces", "report", "artifacts", "quick", "shard")


@click.command()
@flags(*(flag.name for flag in FLAGS if flag.name not in (*_ONLY_FOR_RUN, "own-manager", "leave-standing")))
@click.option("--minutes", type=click.FloatRange(0, min_open=True), default=5, help="How long to run. Default: 5.")
@click.option("--cases", type=click.IntRange(1), help="Stop each process after this many cases, if that is sooner.")
@click.option("--no-shrink", is_flag=True, help="Only confirm findings. A later run with the same --out shrinks them.")
@click.option("--seed", type=click.IntRange(0), help="Default: a random one. With the same --out, a seed resumes.")
@click.option("-n", "--processes", type=click.IntRange(1), default=1, help="Each has its own target. Default: 1.")
@click.option(
    "--out", type=click.Path(path_type=Path), default="placecheck-fuzz", help="For findings. Default: placecheck-fuzz."
)
def fuzz(
    minutes: float, cases: int | None, no_shrink: bool, seed: int | None, processes: int, out: Path, **words: Any
) -> None:
    """Run generated scenarios, and shrink those that fail.

    Exits with 1 if a failure repeats and is no known issue.
    """
    from placecheck.files import Output
    from placecheck.formats import FUZZ_REPORT
    from placecheck.fuzz.campaign import Budget
    from placecheck.fuzz.crew import run_streams
    from placecheck.fuzz.store import Store
    from placecheck.fuzz.summary import Summary
    from placecheck.runner.options import one_system, options_from
    from placecheck.runner.runner import Runner

    # It is made anew from the folder's state, and the old one must not outlive a run that is refused or killed.
    report = Output(out / "report.json", FUZZ_REPORT)
    report.discard()
    options = replace(options_from(one_system(words)), lean=True)
    if options.target == "trace":
        raise InputError("generated scenarios have no traces; fuzz the reference or a live target")
    if not math.isfinite(minutes):
        raise InputError("--minutes must be a finite number")
    runner = Runner(options)
    seed = secrets.randbelow(10**9) if seed is None else seed
    store, streams = Store(out), [f"{seed}.{number}" for number in range(processes)]
    budget = Budget(minutes * 60, cases, shrinks=not no_shrink)
    # A damaged folder is refused before anything starts.
    Summary(store)
    click.echo(f"Fuzzing {options.target} with --seed {seed}, into {out}", err=True)
    status = INTERRUPTED
    try:
        with suppress(KeyboardInterrupt), closing(runner), progress() as tell:
            run_streams(runner.shared(), out, streams, budget, lambda: tell(Summary(store, streams).line()))
            status = 0
    finally:
        Summary(store).write(report, options)
    summary = Summary(store, streams)
    click.echo("\n".join(summary.lines()))
    sys.exit(status or (JUDGED_WRONG if summary.findings else 0))
