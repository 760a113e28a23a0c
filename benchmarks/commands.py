"""`place` and `audit` as whole processes: beside `json.load`, and with ten times the input."""

import json
from collections.abc import Callable, Iterator
from pathlib import Path

from inputs import Size, dump, manifests
from measuring import JSON_LOAD, Bench, Row, base_row, beside, tenfold_row

from placecheck.kube.objects import Obj
from placecheck.kube.writing import yaml_stream

# The command, its input, and the words for that.
_USES: tuple[tuple[str, Callable[[Size], list[Obj]], str], ...] = (
    ("place", manifests, "new jobs"),
    ("place", dump, "a dump"),
    ("audit", dump, "a dump"),
)


def saved(path: Path, objects: list[Obj]) -> str:
    whole = {"apiVersion": "v1", "kind": "List", "items": objects}
    path.write_text(json.dumps(whole) if path.suffix == ".json" else yaml_stream([whole]))
    return str(path)


def _command(name: str, path: str) -> tuple[str, ...]:
    return "-m", "placecheck", name, "-o", "json", path


def beside_json_load(bench: Bench, nodes: int) -> Iterator[Row]:
    path = saved(bench.folder / "cluster.json", manifests(Size(nodes, 1, nodes * 6 // 10)))
    (bare, *_), placing = bench.costs(("-c", JSON_LOAD, path), _command("place", path))
    ours = placing[0]
    time, memory = ours.cpu / bare.cpu, ours.megabytes / bare.megabytes
    yield Row(
        f"`place` on {nodes:,} nodes as JSON, {Path(path).stat().st_size / 10**6:.0f} MB",
        f"{ours}, which is {time:.1f} and {memory:.1f} times `json.load`'s {bare}",
        "2.2 and 2",
        time <= 2.2 and memory <= 2,
        beside([cost.cpu for cost in placing]),
    )


def as_yaml(bench: Bench, nodes: int) -> Iterator[Row]:
    objects = manifests(Size(nodes, 1, nodes * 6 // 10))
    files = (saved(bench.folder / f"cluster.{suffix}", objects) for suffix in ("json", "yaml"))
    of_json, of_yaml = bench.costs(*(_command("place", file) for file in files))
    slower = of_yaml[0].cpu / of_json[0].cpu
    measured = f"{of_yaml[0]}, which is {slower:.1f} times as long as JSON"
    yield Row(f"`place` on {nodes:,} nodes as YAML", measured, "10", slower <= 10, beside([c.cpu for c in of_yaml]))


def growth(bench: Bench, nodes: int) -> Iterator[Row]:
    """`nodes` is the size of the larger cluster. Each case has room for all its pods."""
    few, jobs = nodes // 10, max(nodes // 1000, 1)
    base = Size(few, jobs, pods=6, waiting=max(jobs // 10, 1))
    more_jobs = base._replace(jobs=base.jobs * 10, waiting=base.waiting * 10)
    larger = {
        "nodes": base._replace(nodes=nodes),
        "pods": base._replace(pods=base.pods * 10),
        "jobs": more_jobs,
        "nodes and jobs": more_jobs._replace(nodes=nodes),
    }
    for name, make, words in _USES:
        files = [saved(bench.folder / f"{at}.json", make(size)) for at, size in enumerate((base, *larger.values()))]
        first, *others = bench.costs(*(_command(name, file) for file in files))
        yield base_row(f"`{name}`, {words}: {few:,} nodes, {base.jobs} jobs of 6 pods, {base.waiting} that wait", first)
        for what, costs in zip(larger, others, strict=True):
            yield tenfold_row(what, first, costs)
