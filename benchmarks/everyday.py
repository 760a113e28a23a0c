"""What a user waits for every day: start-up, and the shipped suite without a cluster."""

import json
from collections.abc import Iterator
from importlib.metadata import entry_points
from pathlib import Path

from checkouts import Checkout
from measuring import Bench, Row, beside, once

_PLUGIN = next(each for each in entry_points(group="pytest11") if each.value.startswith("pytest_placecheck"))
# Short runs vary more, and cost little.
_MORE = 4


def _pytest(folder: Path) -> tuple[str, ...]:
    """A project with one empty test."""
    (folder / "project").mkdir(exist_ok=True)
    (folder / "project/pytest.ini").write_text("[pytest]\n")
    (folder / "project/test_one.py").write_text("def test_one(): pass\n")
    return "-m", "pytest", "-q", str(folder / "project")


def start_up(bench: Bench) -> Iterator[Row]:
    bench = bench._replace(runs=bench.runs * _MORE)
    (helping,) = bench.costs(("-m", "placecheck", "--help"))
    seconds = [cost.cpu for cost in helping]
    yield Row("`placecheck --help`", f"{seconds[0]:.2f} s", "0.3 s", seconds[0] <= 0.3, beside(seconds))
    alone = *_pytest(bench.folder), "--disable-plugin-autoload"
    bare, plugged = bench.costs(alone, (*alone, "-p", _PLUGIN.name))
    added = [(with_it.cpu - without.cpu) * 1000 for without, with_it in zip(bare, plugged, strict=True)]
    ours, *earlier = (f"{each:.0f} ms added" for each in added)
    yield Row("The plugin, in a project without scenarios", ours, "30 ms", added[0] <= 30, "".join(earlier))


def _judged(checkout: Checkout, command: tuple[str, ...], report: Path) -> int:
    """How many scenarios of the checkout's own suite the command judges."""
    once(checkout.python(*command, f"--report={report}"))
    return sum(each["result"] != "unsupported" for each in json.loads(report.read_text())["results"])


def suite(bench: Bench) -> Iterator[Row]:
    for target in ("reference", "trace"):
        command = "-m", "placecheck", "run", "-q", f"--target={target}"
        counts = [_judged(checkout, command, bench.folder / "report.json") for checkout in bench.checkouts]
        bare, whole = bench.costs(_pytest(bench.folder), command)
        each = [(run.cpu - start.cpu) / count for start, run, count in zip(bare, whole, counts, strict=True)]
        measured = f"{whole[0].cpu:.1f} s, which is {each[0] * 1000:.0f} ms a scenario"
        yield Row(f"The suite on `{target}`, {counts[0]} scenarios", measured, "20 ms", each[0] <= 0.02, beside(each))
