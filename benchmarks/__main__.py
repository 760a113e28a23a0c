"""Run the benchmarks that have a target, and print them as a Markdown table: `python benchmarks [PART]...`.

The parts `live` and `gang` need a Kueue build, and etcd, kube-apiserver and kube-scheduler on PATH.
"""

import os
import platform
import tempfile
from collections.abc import Callable, Iterator
from pathlib import Path

import click
import commands
import decision
import everyday
import large_gang
import live_suite
import refusals
from measuring import Row

from placecheck.errors import InputError, TargetError

OFFLINE = ("decision", "place", "growth", "suite", "start-up", "refusals")
LIVE = ("live", "gang")


@click.command(help=__doc__)
@click.argument("parts", nargs=-1, type=click.Choice(OFFLINE + LIVE))
@click.option("--nodes", type=click.IntRange(200), default=100_000, show_default=True, help="Of the largest cluster.")
@click.option("--runs", type=click.IntRange(1), default=5, show_default=True, help="Each figure is their median.")
@click.option("--kueue-seconds", type=click.FloatRange(0, min_open=True), help="Kueue's own time for `decision`.")
@click.option("--kueue-bin", type=click.Path(exists=True))
@click.option("--kueue-manifests", type=click.Path(exists=True))
@click.option("-n", "--workers", type=click.IntRange(0), default=3 * (os.cpu_count() or 1), help="For `live`.")
@click.option("--keep", type=click.Path(file_okay=False, path_type=Path), help="A folder for the reports of `live`.")
def main(
    parts: tuple[str, ...],
    nodes: int,
    runs: int,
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
        folder = Path(scratch)
        known: dict[str, Callable[[], Iterator[Row]]] = {
            "decision": lambda: decision.rows(nodes, runs, kueue_seconds),
            "place": lambda: commands.beside_json_load(folder, nodes, runs),
            "growth": lambda: commands.growth(folder, nodes, runs),
            "suite": lambda: everyday.suite(folder, runs),
            "start-up": lambda: everyday.start_up(folder, runs),
            "refusals": lambda: refusals.rows(folder),
        }
        if build:
            known["live"] = lambda: live_suite.rows(*build, workers, runs, keep or folder)
            known["gang"] = lambda: large_gang.rows(*build, runs)
        click.echo(f"Python {platform.python_version()}, {os.cpu_count()} cores, {platform.machine()}\n")
        click.echo("| Work | Measured | At most |\n|---|---|---|")
        try:
            for part in parts or known:
                for row in known[part]():
                    click.echo(row)
        except (InputError, TargetError) as error:
            raise click.ClickException(str(error)) from None
    if not parts and not build:
        click.echo(f"\nSkipped, for lack of --kueue-bin and --kueue-manifests: {', '.join(LIVE)}")


main()
