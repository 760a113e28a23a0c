"""`capture`, `run` and `run --fill` as whole processes, with ten times the input."""

from collections.abc import Callable, Iterator

from commands import saved
from inputs import Size, churn, dump
from measuring import Bench, Row, base_row, tenfold_row

# A release that parses the file for each edit would take a quarter of an hour for the longer timeline.
_SHORTER_BESIDE = 5


def _rows(
    bench: Bench, work: str, what: str, sizes: tuple[int, int], command: Callable[[int], list[str]]
) -> Iterator[Row]:
    """`command` writes the input of a size, and gives the arguments of `placecheck`. Size 1 stands for start-up."""

    def commands() -> list[list[str]]:
        return [["-m", "placecheck", *command(size)] for size in (1, *sizes)]

    least, base, larger = bench.costs(*commands(), before=commands)
    yield base_row(work, base)
    row = tenfold_row(what, base, larger)
    start_up = least[0].cpu
    # At a small size the difference is lost in noise.
    if base[0].cpu > 1.2 * start_up:
        net = (larger[0].cpu - start_up) / (base[0].cpu - start_up)
        row = row._replace(measured=f"{row.measured}; {net:.0f} times the time beyond {start_up:.2f} s of start-up")
    yield row


def capture(bench: Bench, jobs: int) -> Iterator[Row]:
    """`jobs` run on the larger cluster, which has 10 nodes for each."""

    def command(count: int) -> list[str]:
        path = saved(bench.folder / f"dump-{count}.json", dump(Size(10 * count, count, pods=2)))
        return ["capture", path, "--force", f"--out={bench.folder}"]

    few = jobs // 10
    yield from _rows(bench, f"`capture`: {10 * few:,} nodes, {few} jobs", "nodes and jobs", (few, 10 * few), command)


def _timeline(bench: Bench, jobs: int, *options: str) -> Iterator[Row]:
    def command(count: int) -> list[str]:
        path = bench.folder / f"churn-{count}.scenario.yaml"
        path.write_text(churn(count))
        return ["run", "-q", str(path), *options]

    few = jobs // 10
    work = f"`{' '.join(('run', *options))}`: {few} jobs that come and finish"
    yield from _rows(bench, work, "jobs", (few, 10 * few), command)


def run(bench: Bench, jobs: int) -> Iterator[Row]:
    yield from _timeline(bench, jobs)


def fill(bench: Bench, jobs: int) -> Iterator[Row]:
    if len(bench.checkouts) > 1:
        yield from _timeline(bench, jobs // _SHORTER_BESIDE, "--fill")
    yield from _timeline(bench._replace(checkouts=bench.checkouts[:1]), jobs, "--fill")
