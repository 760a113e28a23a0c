"""Ways to make a scenario simpler. Each yields edited copies of its data, the boldest first.

They need not yield valid scenarios: the shrinker discards the others before anything runs.
"""

import copy
from collections.abc import Callable, Iterator, Sequence
from string import ascii_lowercase
from typing import Any

from placecheck.errors import Location
from placecheck.jobs import SECTIONS
from placecheck.kube.objects import Obj, dig
from placecheck.model.registry import system_names

_GONE = object()
_OUTLINES = {keyword: section.outline for keyword, section in SECTIONS.items() if section.outline}
_COUNTS = {outline.size for outline in _OUTLINES.values()}


def _changed(data: Obj, changes: Sequence[tuple[Location, Any]]) -> Obj:
    """Later changes go first, so that removing items of a list does not shift the others."""
    data = copy.deepcopy(data)
    for path, value in reversed(changes):
        holder: Any = data
        for part in path[:-1]:
            holder = holder[part]
        if value is _GONE:
            del holder[path[-1]]
        else:
            holder[path[-1]] = value
    return data


def _without(data: Obj, paths: Sequence[Location]) -> Obj:
    return _changed(data, [(path, _GONE) for path in paths])


def _walk(value: Any, path: Location = ()) -> Iterator[tuple[Location, Any]]:
    items = value.items() if isinstance(value, dict) else enumerate(value) if isinstance(value, list) else ()
    for name, inner in items:
        yield (*path, name), inner
        yield from _walk(inner, (*path, name))


def _chunks(paths: Sequence[Location]) -> Iterator[Sequence[Location]]:
    """All of them, then halves, quarters and so on."""
    size = len(paths)
    while size:
        yield from (paths[start : start + size] for start in range(0, len(paths), size))
        size = (size + 1) // 2 if size > 1 else 0


def _nodes(data: Obj) -> list[Location]:
    return [("cluster", "nodes", name) for name in dig(data, "cluster", "nodes", default=())]


def _submitted(data: Obj) -> Iterator[tuple[Location, Obj]]:
    for index, step in enumerate(data["steps"]):
        if isinstance(step.get("submit"), dict):
            yield ("steps", index, "submit"), step["submit"]


def fewer_steps(data: Obj) -> Iterator[Obj]:
    """The last step is the one that failed. Most often only the jobs that share a resource with its job matter."""
    steps = data["steps"]
    earlier: list[Location] = [("steps", index) for index in range(len(steps) - 1)]
    chunks = list(_chunks(earlier))
    if contested := dig(steps[-1], "submit", "resources"):
        others = [path[:2] for path, job in _submitted(data) if contested.keys().isdisjoint(job.get("resources", ()))]
        chunks[1:1] = [others] if others else []
    return (_without(data, chunk) for chunk in chunks)


def defaults(data: Obj) -> Iterator[Obj]:
    if data.get("pods", True):
        yield data | {"pods": False}
    for name in sorted(data.keys() & {*system_names(), "manifests"}):
        own = [path for path, _ in _walk(data["steps"], ("steps",)) if path[2:] == ("submit", "queue")]
        yield _without(data, [(name,), *own])


def plainer_nodes(data: Obj) -> Iterator[Obj]:
    """One field goes from all nodes. First go all those that no step mentions."""
    fields: dict[str | int, list[Location]] = {}
    for path, _ in _walk(data):
        if (path[:2] == ("cluster", "nodes") and len(path) == 4) or (len(path) == 5 and path[2] == "addNode"):
            fields.setdefault(path[-1], []).append(path)
    mentioned = {path[-1] for _, job in _submitted(data) for path, _ in _walk(job)}
    unused = [path for name, paths in fields.items() if "/" in str(name) and name not in mentioned for path in paths]
    return (_without(data, paths) for paths in (unused, *fields.values()) if paths)


def fewer_nodes(data: Obj) -> Iterator[Obj]:
    return (_without(data, chunk) for chunk in _chunks(_nodes(data)))


def plainer_kinds(data: Obj) -> Iterator[Obj]:
    """A bare Workload with the same pod sets."""
    for path, job in _submitted(data):
        kind = next((each for each in _OUTLINES if each in job), None)
        if kind is None:
            continue
        outline = _OUTLINES[kind]
        leader = {"leader": {**job[outline.leader], "slices": {}}} if outline.leader in job else {}
        count = job.get(outline.size, 1)
        own = {"pods": count - 1 if leader and outline.size_includes_leader(job) else count}
        own |= {"minPods": job["minPods"]} if "minPods" in job else {}
        sets = job[outline.pod_sets] if outline.pod_sets in job else leader | {"workers": own}
        flat = {
            name: {field: value for field, value in each.items() if field != "replicas"}
            | ({"pods": each.get("pods", 1) * each["replicas"]} if "replicas" in each else {})
            for name, each in sets.items()
        }
        dropped = (kind, "minPods", outline.size, outline.leader, outline.pod_sets, *outline.details)
        rest = {name: value for name, value in job.items() if name not in dropped}
        yield _changed(data, [(path, {"workload": job[kind], "podSets": flat, **rest})])


def fewer_fields(data: Obj) -> Iterator[Obj]:
    paths = [path for path, _ in _walk(data) if len(path) > 1 and path[:2] != ("cluster", "levels")]
    return (_without(data, [path]) for path in paths if path[0] != "steps" or len(path) > 3)


def smaller_numbers(data: Obj) -> Iterator[Obj]:
    for path, value in _walk(data):
        if type(value) is int and path != ("version",):
            lower = dict.fromkeys(each for each in (1, value // 2, value - 2, value - 1) if 0 < each < value)
            yield from (_changed(data, [(path, each)]) for each in lower)
        elif isinstance(value, str) and value[:1].isdigit():
            yield _changed(data, [(path, 1)])


def smaller_together(data: Obj) -> Iterator[Obj]:
    """An exact fit stays one only if a node goes together with the pods that it held."""
    counts = [
        (path, value)
        for path, value in _walk(data)
        if path[0] == "steps" and path[-1] in _COUNTS and type(value) is int and value > 1
    ]
    for path, count in counts[-2:]:
        for node in _nodes(data):
            sizes = {each for each in (1, *dig(data, *node).values()) if type(each) is int and 0 < each < count}
            yield from (_changed(data, [(path, count - size), (node, _GONE)]) for size in sorted(sizes)[:3])


def _repathed(data: Obj, repath: Callable[[list[str]], list[str]]) -> Obj:
    def nodes(given: Any) -> Any:
        return {"/".join(repath(name.split("/"))): node for name, node in given.items()}

    added = [(("steps", index, "addNode"), step.get("addNode")) for index, step in enumerate(data["steps"])]
    places = [(("cluster", "nodes"), data["cluster"]["nodes"]), *added]
    return _changed(data, [(path, nodes(given)) for path, given in places if isinstance(given, dict)])


def _explicit_levels(data: Obj) -> list[str]:
    levels = dig(data, "cluster", "levels")
    return levels if isinstance(levels, list) and dig(data, "cluster", "nodes") else []


def fewer_levels(data: Obj) -> Iterator[Obj]:
    """What named the level names its neighbour instead."""
    levels = _explicit_levels(data)
    for index, level in enumerate(levels[:-1]):
        kept = [each for each in levels if each != level]
        flat = _repathed(data, lambda path, index=index: path[:index] + path[index + 1 :])  # type: ignore[misc]
        if len(_nodes(flat)) == len(_nodes(data)):
            flat["cluster"]["levels"] = kept
            named = [path for path, value in _walk(flat) if value == level]
            yield _changed(flat, [(path, _GONE if isinstance(path[-1], int) else kept[index]) for path in named])


def plainer_names(data: Obj) -> Iterator[Obj]:
    """Hosts become a, b, c and other domains p, q, r, in the same order."""
    if not _explicit_levels(data):
        return
    added = (name for step in data["steps"] if isinstance(step.get("addNode"), dict) for name in step["addNode"])
    paths = [name.split("/") for name in (*data["cluster"]["nodes"], *added)]
    hosts, domains = sorted({path[-1] for path in paths}), sorted({name for path in paths for name in path[:-1]})
    if len(hosts) <= 15:
        new = dict(zip(hosts, ascii_lowercase, strict=False))
        renamed = _repathed(data, lambda path: [*path[:-1], new.get(path[-1], path[-1])])
        words = new | {f"used-{old}": f"used-{name}" for old, name in new.items()}
        for step in renamed["steps"]:
            for verb, subject in step.items():
                if isinstance(subject, str):
                    step[verb] = words.get(subject, subject)
                elif verb in ("taint", "editNode"):
                    step[verb] = {words.get(name, name): change for name, change in subject.items()}
        yield renamed
    if len(domains) <= 11:
        new = dict(zip(domains, ascii_lowercase[15:], strict=False))
        yield _repathed(data, lambda path: [*(new[name] for name in path[:-1]), path[-1]])


EDITS: tuple[Callable[[Obj], Iterator[Obj]], ...] = (
    fewer_steps,
    defaults,
    plainer_nodes,
    fewer_nodes,
    plainer_kinds,
    fewer_levels,
    fewer_fields,
    smaller_numbers,
    smaller_together,
    plainer_names,
)
