"""`place` and `audit` as whole processes: beside `json.load`, and with ten times the input."""

import json
from collections.abc import Callable, Iterator
from pathlib import Path

from inputs import Size, dump, manifests
from measuring import JSON_LOAD, Row, costs

from placecheck.kube.objects import Obj
from placecheck.kube.writing import yaml_stream

# The command, its input, and the words for that.
_USES: tuple[tuple[str, Callable[[Size], list[Obj]], str], ...] = (
    ("place", manifests, "new jobs"),
    ("place", dump, "a dump"),
    ("audit", dump, "a dump"),
)


def _saved(path: Path, objects: list[Obj]) -> str:
    whole = {"apiVersion": "v1", "kind": "List", "items": objects}
    path.write_text(json.dumps(whole) if path.suffix == ".json" else yaml_stream([whole]))
    return str(path)


def _command(name: str, path: str) -> tuple[str, ...]:
    return "-m", "placecheck", name, "-o", "json", path


def beside_json_load(folder: Path, nodes: int, runs: int) -> Iterator[Row]:
    objects = manifests(Size(nodes, 1, nodes * 6 // 10))
    as_json, as_yaml = (_saved(folder / f"cluster.{suffix}", objects) for suffix in ("json", "yaml"))
    bare, ours, of_yaml = costs(
        ("-c", JSON_LOAD, as_json), _command("place", as_json), _command("place", as_yaml), runs=runs
    )
    time, memory, slower = ours.seconds / bare.seconds, ours.megabytes / bare.megabytes, of_yaml.seconds / ours.seconds
    yield Row(
        f"`place` on {nodes:,} nodes as JSON, {Path(as_json).stat().st_size / 10**6:.0f} MB",
        f"{ours}, which is {time:.1f} and {memory:.1f} times `json.load`'s {bare}",
        "4 and 2",
        time <= 4 and memory <= 2,
    )
    yield Row("The same as YAML", f"{of_yaml}, which is {slower:.1f} times as long", "10", slower <= 10)


def growth(folder: Path, nodes: int, runs: int) -> Iterator[Row]:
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
        files = [_saved(folder / f"{at}.json", make(size)) for at, size in enumerate((base, *larger.values()))]
        first, *others = costs(*(_command(name, file) for file in files), runs=runs)
        yield Row(f"`{name}`, {words}: {few:,} nodes, {base.jobs} jobs of 6 pods, {base.waiting} that wait", str(first))
        for what, cost in zip(larger, others, strict=True):
            time, memory = cost.seconds / first.seconds, cost.megabytes / first.megabytes
            measured = f"{time:.1f} times the time, {memory:.1f} times the memory"
            yield Row(f"... with ten times the {what}", measured, "12", max(time, memory) <= 12)
