"""`--quick` on Kueue, from a cold start and with the number of workers that it chooses itself."""

import json
import statistics
from collections import Counter
from collections.abc import Iterator

from checkouts import THIS
from measuring import Bench, Row, cost_of

TARGET_SECONDS = 60


def rows(bench: Bench, kueue_bin: str, kueue_manifests: str) -> Iterator[Row]:
    """A run in which a scenario fails ends the benchmark."""
    build = (f"--kueue-bin={kueue_bin}", f"--kueue-manifests={kueue_manifests}")
    report = bench.folder / "quick.json"
    command = THIS.placecheck("run", "--quick", "--target=local", *build, f"--artifacts={bench.folder / 'failed'}")
    walls = [cost_of(command).wall for _ in range(bench.runs)]
    seconds = statistics.median(walls)
    measured = f"{seconds:.0f} s, from {min(walls):.0f} to {max(walls):.0f} s"
    yield Row("`--quick` on Kueue, from a cold start", measured, f"{TARGET_SECONDS} s", seconds <= TARGET_SECONDS)
    # To list what was left out, a run with a report reads the whole suite.
    with_report = cost_of([*command, f"--report={report}"]).wall
    counts = Counter(each["result"] for each in json.loads(report.read_text())["results"])
    results = ", ".join(f"{count} {result}" for result, count in counts.most_common())
    yield Row("... once with `--report`", f"{with_report:.0f} s: {results}")
