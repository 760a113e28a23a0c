"""The benchmarks reach into the reference, so they must follow it."""

import subprocess
import sys
from pathlib import Path

BENCHMARKS = Path(__file__).parents[1] / "benchmarks"


def test_the_benchmark_of_one_decision_places_its_gang():
    command = [sys.executable, "-c", "import decision; decision.seconds(nodes=200, pods=120)"]
    done = subprocess.run(command, cwd=BENCHMARKS, capture_output=True, text=True, check=False)
    assert done.returncode == 0, done.stderr


def test_another_checkout_runs_with_its_own_code_and_entry_points(tmp_path):
    (tmp_path / "source/placecheck").mkdir(parents=True)
    (tmp_path / "source/placecheck/__init__.py").touch()
    (tmp_path / "source/placecheck/__main__.py").write_text(
        "from importlib.metadata import entry_points\nprint(*entry_points(group='placecheck.systems').names)\n"
    )
    (tmp_path / "pyproject.toml").write_text(
        "[project]\nname = 'placecheck'\nversion = '0.0.1'\n"
        "[project.entry-points.'placecheck.systems']\nearlier = 'placecheck:Earlier'\n"
        "[tool.hatch.build.targets.wheel]\npackages = ['source/placecheck']\n"
    )
    script = "import checkouts as c, pathlib, subprocess, sys; it = c.Checkout(pathlib.Path(sys.argv[1]))"
    command = [sys.executable, "-c", f"{script}; subprocess.run(it.placecheck())", str(tmp_path)]
    assert subprocess.check_output(command, cwd=BENCHMARKS, text=True) == "earlier\n"
