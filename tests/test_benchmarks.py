"""The benchmarks reach into the reference, so they must follow it."""

import subprocess
import sys
from pathlib import Path

BENCHMARKS = Path(__file__).parents[1] / "benchmarks"


def test_the_benchmark_of_one_decision_places_its_gang():
    command = [sys.executable, "-c", "import decision; decision.seconds(nodes=200, pods=120)"]
    done = subprocess.run(command, cwd=BENCHMARKS, capture_output=True, text=True, check=False)
    assert done.returncode == 0, done.stderr
