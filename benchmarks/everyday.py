"""What a user waits for every day: start-up, and the shipped suite without a cluster."""

import json
from collections.abc import Iterator
from importlib.metadata import entry_points
from pathlib import Path

from measuring import Row, costs, once

_PLUGIN = next(each for each in entry_points(group="pytest11") if each.value.startswith("pytest_placecheck"))
# Short runs vary more, and cost little.
_MORE = 4


def _pytest(folder: Path) -> tuple[str, ...]:
    """A project with one empty test."""
    (folder / "project").mkdir(exist_ok=True)
    (folder / "project/pytest.ini").write_text("[pytest]\n")
    (folder / "project/test_one.py").write_text("def test_one(): pass\n")
    return "-m", "pytest", "-q", str(folder / "project")


def start_up(folder: Path, runs: int) -> Iterator[Row]:
    (helped,) = costs(("-m", "placecheck", "--help"), runs=runs * _MORE)
    yield Row("`placecheck --help`", f"{helped.seconds:.2f} s", "0.3 s", helped.seconds <= 0.3)
    alone = *_pytest(folder), "--disable-plugin-autoload"
    bare, plugged = costs(alone, (*alone, "-p", _PLUGIN.name), runs=runs * _MORE)
    added = (plugged.seconds - bare.seconds) * 1000
    yield Row("The plugin, in a project without scenarios", f"{added:.0f} ms added", "30 ms", added <= 30)


def suite(folder: Path, runs: int) -> Iterator[Row]:
    for target in ("reference", "trace"):
        command = "-m", "placecheck", "run", "-q", f"--target={target}"
        once(*command, f"--report={folder / 'report.json'}")
        results = json.loads((folder / "report.json").read_text())["results"]
        count = sum(each["result"] != "unsupported" for each in results)
        bare, whole = costs(_pytest(folder), command, runs=runs)
        each = (whole.seconds - bare.seconds) / count * 1000
        measured = f"{whole.seconds:.1f} s, which is {each:.0f} ms a scenario"
        yield Row(f"The suite on `{target}`, {count} scenarios", measured, "20 ms", each <= 20)
