"""The contributor's loop: one small scenario on a kept control plane, from the start of the command to its end."""

import shutil
import statistics
import tempfile
from collections.abc import Iterator
from pathlib import Path

from checkouts import THIS, Checkout
from measuring import Bench, Row, beside, cost_of

SCENARIO = "required-one-rack"


def _rebuild(binary: Path, built: str) -> None:
    """As the linker does, it leaves a new file under the old name."""
    Path(shutil.copy(built, binary.with_suffix(".new"))).replace(binary)


def rows(bench: Bench, kueue_bin: str, kueue_manifests: str) -> Iterator[Row]:
    """A checkout of other code does not use this one's control plane. It starts its own, as every run once did."""
    binary = bench.folder / "manager"
    _rebuild(binary, kueue_bin)
    build = [f"--kueue-bin={binary}", f"--kueue-manifests={kueue_manifests}"]
    with tempfile.TemporaryDirectory(prefix="kept-") as kept:

        def seconds(checkout: Checkout, *arguments: str) -> float:
            return cost_of(["env", f"PLACECHECK_KEPT_DIR={kept}", *checkout.placecheck(*arguments)]).wall

        def run(checkout: Checkout) -> float:
            if checkout is THIS:
                # This waits until the last run has been cleaned up after, as an edit would.
                seconds(THIS, "up")
            return seconds(checkout, "run", "--target=local", *build, "-k", f"[{SCENARIO}]")

        def run_after_rebuild(checkout: Checkout) -> float:
            _rebuild(binary, kueue_bin)
            return run(checkout)

        try:
            yield Row("`placecheck up` with a build of Kueue", f"{seconds(THIS, 'up', *build):.1f} s")
            for work, measure, limit in (
                ("One small scenario on that control plane", run, 2),
                ("... after a rebuild", run_after_rebuild, 5),
            ):
                medians = list(map(statistics.median, bench.in_turns(measure)))
                yield Row(work, f"{medians[0]:.2f} s", f"{limit} s", medians[0] <= limit, beside(medians))
        finally:
            seconds(THIS, "down", "--force")
