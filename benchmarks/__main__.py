"""Run the benchmarks that have a target, and print them as a Markdown table: `python benchmarks [PART]...`.

The parts from `kept` on need a Kueue build, and etcd, kube-apiserver and kube-scheduler on PATH.
"""

import os
import platform
import tempfile
from collections.abc import Callable, Iterator
from pathlib import Path

import click
import commands
import decision
import earlier_suite
import everyday
import kept_plane
import large_gang
import live_suite
import quick_run
import refusals
import timelines
from checkouts import THIS, Checkout
from measuring import Bench, Row, cost_of

from placecheck.errors import InputError, TargetError

OFFLINE = ("decision", "place", "yaml", "growth", "capture", "run", "fill", "suite", "start-up", "refusals")
LIVE = ("kept", "live", "earlier-suite", "quick", "gang")


def _checkout(_context: click.Context, _option: click.Parameter, root: Path | None) -> Checkout | None:
    try:
        return Checkout(root) if root else None
    except (OSError, KeyError, ValueError) as error:
        raise click.BadParameter(f"{root} is no checkout of placecheck: {error}") from None


def _line(cells: list[str]) -> str:
    return f"| {' | '.join(cells)} |"


@click.command(help=__doc__)
@click.argument("parts", nargs=-1, type=click.Choice(OFFLINE + LIVE))
@click.option("--nodes", type=click.IntRange(200), default=100_000, show_default=True, help="Of the largest cluster.")
@click.option(
    "--jobs", type=click.IntRange(50), default=500, show_default=True, help="For `capture`, `run` and `fill`."
)
@click.option("--runs", type=click.IntRange(1), default=5, show_default=True, help="Each figure is their median.")
@click.option(
    "--beside",
    type=click.Path(exists=True, file_okay=False, path_type=Path),
    callback=_checkout,
    metavar="CHECKOUT",
    help="Also measure this checkout of an earlier release, in turns, and print the ratio.",
)
@click.option("--kueue-seconds", type=click.FloatRange(0, min_open=True), help="Kueue's own time for `decision`.")
@click.option("--kueue-bin", type=click.Path(exists=True))
@click.option("--kueue-manifests", type=click.Path(exists=True))
@click.option("-n", "--workers", type=click.IntRange(0), default=3 * (os.cpu_count() or 1), help="For whole suites.")
@click.option("--keep", type=click.Path(file_okay=False, path_type=Path), help="A folder for the reports of `live`.")
def main(
    parts: tuple[str, ...],
    nodes: int,
    jobs: int,
    runs: int,
    beside: Checkout | None,
    kueue_seconds: float | None,
    kueue_bin: str | None,
    kueue_manifests: str | None,
    workers: int,
    keep: Path | None,
) -> None:
    build = (kueue_bin, kueue_manifests) if kueue_bin and kueue_manifests else None
    if build is None and (kueue_bin or kueue_manifests or set(parts) & set(LIVE)):
        raise click.UsageError("a live benchmark needs both --kueue-bin and --kueue-manifests")
    with tempfile.TemporaryDirectory() as scratch:
        bench = Bench(Path(scratch), runs, (THIS, beside) if beside else (THIS,))
        known: dict[str, Callable[[], Iterator[Row]]] = {
            "decision": lambda: decision.rows(bench, nodes, kueue_seconds),
            "place": lambda: commands.beside_json_load(bench, nodes),
            "yaml": lambda: commands.as_yaml(bench, nodes),
            "growth": lambda: commands.growth(bench, nodes),
            "capture": lambda: timelines.capture(bench, jobs),
            "run": lambda: timelines.run(bench, jobs),
            "fill": lambda: timelines.fill(bench, jobs),
            "suite": lambda: everyday.suite(bench),
            "start-up": lambda: everyday.start_up(bench),
            "refusals": lambda: refusals.rows(bench),
        }
        if build:
            known["kept"] = lambda: kept_plane.rows(bench, *build)
            known["live"] = lambda: live_suite.rows(*build, workers, runs, keep or bench.folder)
            if beside or "earlier-suite" in parts:
                known["earlier-suite"] = lambda: earlier_suite.rows(bench, *build, workers)
            known["quick"] = lambda: quick_run.rows(bench, *build)
            known["gang"] = lambda: large_gang.rows(*build, runs)
        click.echo(f"Python {platform.python_version()}, {os.cpu_count()} cores, {platform.machine()}\n")
        heads = ["Work", "Measured", "At most", *([f"In {beside.root.name}"] if beside else [])]
        click.echo(f"{_line(heads)}\n{_line(['---'] * len(heads))}")
        for checkout in bench.checkouts:
            # Otherwise the first run would pay for that.
            cost_of(checkout.python("-m", "compileall", "-q", *checkout.sources))
        try:
            for part in parts or known:
                for row in known[part]():
                    click.echo(_line(row.cells()[: len(heads)]))
        except (InputError, TargetError) as error:
            raise click.ClickException(str(error)) from None
    if not parts and not build:
        click.echo(f"\nSkipped, for lack of --kueue-bin and --kueue-manifests: {', '.join(LIVE)}")


main()
