"""A small picture of each step, as the report stores it. Its size has a bound, whatever the cluster's is."""

from collections.abc import Iterable, Mapping, Sequence
from itertools import islice

from placecheck.kube.nodes import level_name
from placecheck.kube.objects import Obj, stated
from placecheck.model.fields import Section
from placecheck.model.findings import Weight
from placecheck.model.observation import Gang, Observation
from placecheck.model.steps import Expectation
from placecheck.report.pod_locations import Group, PodLocations, Spot
from placecheck.report.text import one_line
from placecheck.runner.result import Result

# In one step. More could not be taken in at a glance.
MAX_DOMAINS, MAX_SPOTS, MAX_JOBS, MAX_STATEMENTS = 64, 256, 24, 40
MAX_STEPS, MAX_TEXT = 40, 240


def _spelled(value: object, *, inner: bool = False) -> str:
    """Much as a scenario writes it."""
    if isinstance(value, Section):
        value = value.model_dump(by_alias=True, exclude_none=True)
    if isinstance(value, Mapping):
        text = ", ".join(f"{level_name(str(name))}: {_spelled(each, inner=True)}" for name, each in value.items())
        return f"{{{text}}}" if inner else text
    if isinstance(value, list | tuple):
        text = ", ".join(_spelled(each, inner=True) for each in value)
        return f"[{text}]" if inner else text
    return {True: "true", False: "false", None: "none"}[value] if isinstance(value, bool | None) else str(value)


def _statement(expectation: Expectation) -> Obj:
    what, wanted = expectation.what, expectation.wanted
    if what == "state":
        wanted = " or ".join(wanted)
    elif what == "within":
        wanted = level_name(wanted)
    elif what == "nodes":
        (wanted,) = wanted.values()
    elif what == "usage":
        # What holds over all flavors is kept under no name.
        wanted = {flavor: each for flavor, each in wanted.items() if flavor} | wanted.get("", {})
    elif isinstance(wanted, tuple):
        # The least and the most.
        wanted = " to ".join(dict.fromkeys(map(str, wanted)))
    said = {"job": expectation.gang, "what": what, "wanted": one_line(_spelled(wanted), MAX_TEXT)}
    return said | stated({"podSet": expectation.pod_set}) | ({} if expectation.promise else {"promise": False})


def _job(name: str, gang: Gang) -> Obj:
    why = "; ".join(dict.fromkeys(each.message for each in gang.reasons if each.cause or not gang.pod_sets))
    return {"name": name, "state": gang.state.value, **stated({"why": one_line(why, MAX_TEXT)})}


def _runs(spots: Iterable[Spot], depth: int) -> list[Spot]:
    """Pods of one domain become one spot, if their ranks follow each other or they have none."""
    runs: list[Spot] = []
    coarse = (spot._replace(path=spot.path[:depth]) for spot in spots)
    for spot in sorted(coarse, key=lambda spot: (spot.path, spot.rank is None, spot.rank or 0)):
        last = runs[-1] if runs else None
        if last and last.path == spot.path and spot.rank == (None if last.rank is None else last.rank + last.pods):
            runs[-1] = last._replace(pods=last.pods + spot.pods)
        else:
            runs.append(spot)
    return runs


class _Frame:
    """The part of a cluster that is drawn: as deep as the domains in use allow, and those first."""

    def __init__(self, seen: Observation, where: PodLocations, groups: Sequence[Group]) -> None:
        used = sorted({spot.path for each in groups for spot in (*each.bound, *each.assigned)})
        nodes = sorted(where.paths.values())
        deepest = self._depth = max(map(len, [*used, *nodes]), default=1)
        while self._depth > 1 and len({path[: self._depth] for path in used}) > MAX_DOMAINS:
            self._depth -= 1
        domains = list(dict.fromkeys(path[: self._depth] for path in (*used, *nodes)))
        inner = {path[:depth] for path in domains for depth in range(len(path))}
        leaves = [path for path in domains if path not in inner]
        self._drawn = {path[: depth + 1] for path in leaves[:MAX_DOMAINS] for depth in range(len(path))}
        self.cut = self._depth < deepest or len(leaves) > MAX_DOMAINS
        usable = {where.paths[name][: self._depth] for name, node in seen.nodes.items() if node.usable}
        shown = sorted(leaves[:MAX_DOMAINS])
        self.cluster = {
            "levels": [level_name(level) for level in where.levels[: self._depth]],
            "domains": ["/".join(path) for path in shown],
            "nodes": len(nodes),
            **stated({"down": ["/".join(path) for path in shown if path not in usable]}),
        }

    def pods(self, groups: Sequence[Group]) -> list[Obj]:
        drawn, room = [], MAX_SPOTS
        for group in groups:
            sides = {}
            for side, spots in (("bound", group.bound), ("assigned", group.assigned)):
                runs = _runs(spots, self._depth)
                kept = list(islice((each for each in runs if each.path in self._drawn), room))
                room, self.cut = room - len(kept), self.cut or len(kept) < len(runs)
                sides[side] = [["/".join(path), pods, *([] if rank is None else [rank])] for path, pods, rank in kept]
            if any(sides.values()):
                drawn.append({"job": group.job, **stated({"podSet": group.pod_set, **sides})})
        return drawn


def _wanted(result: Result, number: int, where: PodLocations) -> tuple[list[Group], bool]:
    """The places that the scenario names, and ranks put in order where they are not, or else the reference's."""
    seen, groups = result.observations[number], where.wanted(result.plan.steps[number].expectations)
    for finding in result.findings:
        if finding.step == number and finding.check == "rank-order" and finding.weight is Weight.BROKEN:
            gang = seen.gangs.get(finding.gang) if finding.gang else None
            pod_set = gang.pod_set(finding.pod_set or "") if gang else None
            named = {(each.job, each.pod_set) for each in groups}
            job = seen.mention(gang) if gang else ""
            if pod_set and named.isdisjoint({(job, None), (job, pod_set.name)}):
                groups.append(Group(job, pod_set.name, where.in_order(pod_set)))
    if not groups and number in result.predictions:
        return PodLocations(result.predictions[number]).observed, True
    return groups, False


def _picture(result: Result, number: int) -> Obj:
    step, seen = result.plan.steps[number], result.observations[number]
    where = PodLocations(seen)
    wanted, by_reference = _wanted(result, number, where)
    frame = _Frame(seen, where, [*where.observed, *wanted])
    # Of too many jobs, those are kept that the step speaks of.
    named = {each.gang.partition("@")[0] for each in step.expectations}
    named |= {each.gang.name for each in result.findings if each.gang}
    kept = set(sorted(seen.gangs, key=lambda key: key.name not in named)[:MAX_JOBS])
    state = {
        "cluster": frame.cluster,
        "jobs": [_job(seen.mention(gang), gang) for key, gang in seen.gangs.items() if key in kept],
        "pods": frame.pods(where.observed),
    }
    optional = {
        "stated": [_statement(each) for each in step.expectations[:MAX_STATEMENTS]],
        "wanted": frame.pods(wanted),
        "byReference": by_reference,
        "cut": frame.cut or len(seen.gangs) > MAX_JOBS or len(step.expectations) > MAX_STATEMENTS,
    }
    return state | stated(optional)


def steps_as_json(result: Result) -> list[Obj]:
    """A step repeats no `cluster`, `jobs` or `pods` that the one before it has. One not drawn has only its title."""
    steps: list[Obj] = []
    before: Obj = {"jobs": [], "pods": []}
    found = {each.step for each in result.findings}
    drawn = set(sorted(range(len(result.observations)), key=lambda number: number not in found)[:MAX_STEPS])
    for number, step in enumerate(result.plan.steps[: len(result.observations)]):
        picture = _picture(result, number) if number in drawn else {"jobs": [], "pods": [], "cut": True}
        new = {name: value for name, value in picture.items() if before.get(name) != value}
        before |= {name: picture[name] for name in ("cluster", "jobs", "pods") if name in picture}
        steps.append({"title": one_line(step.title, MAX_TEXT), **new})
    return steps
