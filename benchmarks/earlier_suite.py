"""The Kueue scenarios of an earlier release on the local target, run by that release and by this checkout."""

import statistics
from collections.abc import Iterator

import click
from checkouts import Checkout
from measuring import Bench, Row, beside, cost_of

TARGET_SHARE = 0.5


def rows(bench: Bench, kueue_bin: str, kueue_manifests: str, workers: int) -> Iterator[Row]:
    """A run in which a scenario fails ends the benchmark."""
    if len(bench.checkouts) < 2:
        raise click.UsageError("`earlier-suite` needs --beside")
    suite = bench.checkouts[1].root / "scenarios" / "placecheck_scenarios"
    options = [f"--kueue-bin={kueue_bin}", f"--kueue-manifests={kueue_manifests}", f"-n{workers}"]
    options += ["--system=kueue", "--target=local", f"--artifacts={bench.folder / 'failed'}"]

    def wall_time(checkout: Checkout) -> float:
        return cost_of(checkout.placecheck("run", str(suite), "-c", str(suite / "pytest.ini"), *options)).wall

    seconds = [statistics.median(runs) for runs in bench.in_turns(wall_time)]
    work, is_met = f"The earlier release's Kueue suite, with `-n {workers}`", seconds[0] <= TARGET_SHARE * seconds[1]
    yield Row(work, f"{seconds[0]:.0f} s", "half of its time", is_met, beside(seconds))
