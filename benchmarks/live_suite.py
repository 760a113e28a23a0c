"""The whole Kueue suite on the local target, start-up included, and whether its results repeat.

etcd, kube-apiserver and kube-scheduler are looked for on PATH.
"""

import json
import os
import subprocess
import sys
import tempfile
import time
from collections import Counter
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path

import click


@contextmanager
def busy_core(wanted: bool) -> Iterator[None]:
    spinner = subprocess.Popen([sys.executable, "-c", "while True: pass"]) if wanted else None
    try:
        yield
    finally:
        if spinner:
            spinner.kill()
            spinner.wait()


def run(options: Sequence[str], report: Path) -> tuple[float, float, dict[str, str]]:
    """The seconds to the first verdict and to the end, and each scenario's result."""
    command = [sys.executable, "-m", "placecheck", "run", "--system=kueue", "--target=local", *options]
    started, first = time.monotonic(), None
    with subprocess.Popen(
        [*command, "-v", f"--report={report}"],
        stdout=subprocess.PIPE,
        text=True,
        env=os.environ | {"PYTHONUNBUFFERED": "1"},
    ) as process:
        for line in process.stdout or ():
            if first is None and any(word in line for word in (" PASSED", " FAILED", " KNOWN ISSUE")):
                first = time.monotonic() - started
    if first is None:
        raise click.ClickException(f"the run gave no verdict, and exit code {process.returncode}")
    results = json.loads(report.read_text())["results"]
    return first, time.monotonic() - started, {each["scenario"]: each["result"] for each in results}


@click.command(help=__doc__)
@click.option("--kueue-bin", type=click.Path(exists=True), required=True)
@click.option("--kueue-manifests", type=click.Path(exists=True), required=True)
@click.option("-n", "--workers", type=click.IntRange(0), default=4 * (os.cpu_count() or 1), show_default=True)
@click.option("--runs", type=click.IntRange(1), default=1, show_default=True)
@click.option("--busy", is_flag=True, help="Keep one core busy meanwhile.")
@click.option("--keep", type=click.Path(file_okay=False, path_type=Path), help="A folder for the reports.")
def main(kueue_bin: str, kueue_manifests: str, workers: int, runs: int, busy: bool, keep: Path | None) -> None:
    options = [f"--kueue-bin={kueue_bin}", f"--kueue-manifests={kueue_manifests}", f"-n{workers}"]
    seen: dict[str, set[str]] = {}
    with tempfile.TemporaryDirectory() as scratch, busy_core(busy):
        for number in range(1, runs + 1):
            first, whole, results = run(options, (keep or Path(scratch)) / f"{number}.json")
            counts = ", ".join(f"{count} {result}" for result, count in Counter(results.values()).most_common())
            click.echo(f"Run {number}: {whole:.0f} s, the first verdict after {first:.1f} s; {counts}")
            for scenario, result in results.items():
                seen.setdefault(scenario, set()).add(result)
    if varied := sorted(scenario for scenario, results in seen.items() if len(results) > 1):
        raise click.ClickException(f"these results differ between runs: {', '.join(varied)}")


if __name__ == "__main__":
    main()
