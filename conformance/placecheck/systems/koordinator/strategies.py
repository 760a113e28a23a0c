"""Scenarios for Koordinator: gangs with and without a network topology, groups of them, and pods with hints."""

import random
from collections.abc import Sequence
from dataclasses import replace

from hypothesis import strategies as st

from placecheck.errors import InputError
from placecheck.kube.objects import Obj
from placecheck.scenario.builders import Scenario
from placecheck.strategies import scenarios, timelines
from placecheck.strategies._clusters import POOLS, RESOURCES, TAINT, node_fields
from placecheck.strategies._draws import drawn, one_in, pick
from placecheck.strategies._jobs import checked_kinds
from placecheck.strategies._scenarios import Shape

_SIZES = {"job": "pods", "podgroup": "pods", "mpijob": "workers", "trainjob": "numNodes", "pytorchjob": "workers"}
_RELATED = "scheduling.koordinator.sh/network-topology-selector"
_HINT = "internal.scheduling.koordinator.sh/scheduling-hint"
# From the eleventh pod on, names sort unlike ranks.
_PLAIN_PODS = 10
_MAX_PODS = 14


def _apart(path: str) -> str:
    """Koordinator wants the names of a layer's domains to differ throughout the cluster."""
    *above, host = path.split("/")
    return "/".join([*("-".join(above[: depth + 1]) for depth in range(len(above))), host])


class _Author:
    """Draws steps that make sense after the ones before."""

    def __init__(self, draw: st.DrawFn, shape: Shape, cluster: Obj, resources: Sequence[str]) -> None:
        self.draw, self.kinds, self.resources, self.edges = draw, shape.kinds, resources, shape.edges
        self.levels: list[str] = cluster["levels"]
        self.nodes: dict[str, Obj] = dict(cluster["nodes"])
        # By resource, about how much of it the jobs so far have asked for.
        self.asked = dict.fromkeys(resources, 0)
        self.jobs: list[str] = []
        self.steps: list[Obj] = []

    @property
    def hosts(self) -> list[str]:
        return [path.rpartition("/")[2] for path in self.nodes]

    def _room(self, resource: str, level: str) -> int:
        """What one domain of the level has when it is empty."""
        depth = self.levels.index(level) + 1
        domain = pick(self.draw, list(self.nodes)).split("/")[:depth]
        amounts = (node.get(resource) for path, node in self.nodes.items() if path.split("/")[:depth] == domain)
        return sum(amount for amount in amounts if isinstance(amount, int))

    def _needs(self) -> Obj:
        resource = min(pick(self.draw, self.resources), pick(self.draw, self.resources), key=self.asked.__getitem__)
        needs: Obj = {"resources": {resource: pick(self.draw, (1, 1, 1, 2, 3))}}
        if one_in(self.draw, 6):
            needs |= pick(self.draw, ({"nodeSelector": {"pool": pick(self.draw, POOLS)}}, {"tolerations": TAINT}))
        return needs

    def _hint(self, *, limits: bool) -> Obj:
        preferred = st.lists(st.sampled_from([*self.hosts, "gone"]), min_size=1, max_size=4)
        hint = {"preferredNodeNames": self.draw(preferred)}
        if limits and one_in(self.draw, 4):
            hint["nodeNames"] = self.draw(st.lists(st.sampled_from(self.hosts), min_size=1, max_size=4, unique=True))
        return hint

    def _locality(self, level: str) -> Obj:
        draw, required = self.draw, {"required": level}
        wanted: Obj = pick(draw, (required, required, {"preferred": level}, {"unconstrained": True}))
        if one_in(draw, 3):
            layers = draw(st.lists(st.sampled_from(self.levels), min_size=1, max_size=2, unique=True))
            wanted["slices"] = {each: pick(draw, (2, 2, 3, 4)) for each in sorted(layers, key=self.levels.index)}
        if one_in(draw, 4):
            wanted["annotations"] = {_RELATED: pick(draw, ("a", "b"))}
        return wanted | ({"hint": self._hint(limits=False)} if one_in(draw, 8) else {})

    def _add(self, kind: str, job: Obj) -> None:
        name = f"j{len(self.steps)}"
        for resource, amount in job["resources"].items():
            self.asked[resource] += amount * job.get(_SIZES.get(kind, ""), 1)
        self.jobs.append(name)
        self.steps.append({"submit": {kind: name, **job}})

    def planned_gang(self) -> None:
        draw, needs, level = self.draw, self._needs(), pick(self.draw, self.levels)
        job, ((resource, amount),) = needs | self._locality(level), needs["resources"].items()
        fits = self._room(resource, level) // amount
        most = _MAX_PODS if self.edges and one_in(draw, 8) else _PLAIN_PODS
        size = min(max(pick(draw, (2, 3, fits // 2, fits, fits + 1, fits - 1, 4)), 1), most)
        if "slices" in job and not one_in(draw, 6):
            multiple = max(job["slices"].values())
            size = max(size // multiple, 1) * multiple
        kind = pick(draw, self.kinds)
        if kind in ("mpijob", "pytorchjob"):
            # The leader is planned with its workers, and counts towards their multiples.
            job |= {"group": True} | ({"runLauncherAsWorker": True} if kind == "mpijob" else {})
            size = max(size - 1, 1)
        self._add(kind, job | {_SIZES[kind]: size} | ({"gang": {"podGroup": True}} if one_in(draw, 6) else {}))

    def lone_pod(self) -> None:
        pod = self._needs() | ({} if one_in(self.draw, 6) else {"hint": self._hint(limits=True)})
        if one_in(self.draw, 5):
            pod["annotations"] = {_RELATED: pick(self.draw, ("a", "b"))}
        elif one_in(self.draw, 5):
            pod["prefers"] = [{"weight": pick(self.draw, (1, 50)), "labels": {"pool": pick(self.draw, POOLS)}}]
        elif self.edges and one_in(self.draw, 8):
            pod["annotations"] = {_HINT: pick(self.draw, ("{", "null", '{"nodeNames": 1}', '{"NODENAMES": ["gone"]}'))}
        self._add("pod", pod)

    def plain_gang(self) -> None:
        job = self._needs() | {"pods": pick(self.draw, (2, 3, 4, 6))}
        job |= {"hint": self._hint(limits=True)} if one_in(self.draw, 2) else {}
        gangs: list[Obj] = [{}, {"podGroup": True}, {"mode": "NonStrict"}, {"matchPolicy": "waiting-and-running"}]
        self._add("job", job | {"gang": pick(self.draw, [*gangs, False])})

    def group(self) -> None:
        needs = self._needs() | pick(self.draw, ({}, {"required": pick(self.draw, self.levels)}))
        first = len(self.steps)
        for partner in (first + 1, first):
            self._add("job", needs | {"pods": pick(self.draw, (1, 2, 3)), "gang": {"with": f"j{partner}"}})

    def submit(self) -> None:
        usual = [self.planned_gang, self.planned_gang, self.lone_pod]
        pick(self.draw, [*usual, *usual, *([self.plain_gang, self.group] if self.edges else ())])()

    def end_job(self) -> None:
        name = pick(self.draw, self.jobs)
        self.jobs.remove(name)
        self.steps.append({pick(self.draw, ("delete", "finish")): name})

    def lose_node(self) -> None:
        name, way = pick(self.draw, self.hosts), pick(self.draw, ("cordon", "failNode", "taint"))
        self.steps.append({way: {name: f"{TAINT}-{len(self.steps)}:NoSchedule"} if way == "taint" else name})
        if self.draw(st.booleans()):
            self.steps.append({"drain": name})

    def add_node(self) -> None:
        above = pick(self.draw, list(self.nodes)).split("/")[:-1]
        path = "/".join((*above, f"{pick(self.draw, 'az')}{len(self.steps)}"))
        self.nodes[path] = self.draw(node_fields())
        self.steps.append({"addNode": {path: self.nodes[path]}})

    def event(self) -> None:
        choices = [self.submit, self.submit, self.submit, self.lose_node, self.add_node]
        if self.jobs:
            choices += [self.end_job] * 3
        pick(self.draw, choices)()


@st.composite
def _scenarios(draw: st.DrawFn, shape: Shape) -> Scenario:
    cluster, steps, eventful, edges = draw(shape.clusters), shape.steps, shape.eventful, shape.edges
    if not (edges and one_in(draw, 8)):
        cluster["nodes"] = {_apart(path): node for path, node in cluster["nodes"].items()}
    author = _Author(draw, shape, cluster, RESOURCES[: pick(draw, (1, 2))] if eventful else RESOURCES)
    author.submit()
    while len(author.steps) < steps[1] and (len(author.steps) < steps[0] or draw(st.sampled_from(range(8)))):
        (author.event if eventful else author.submit)()
    section = {"koordinator": {"gates": dict(shape.gates)}} if shape.gates else {}
    name = "A generated timeline" if eventful else "Generated arrivals"
    return Scenario(name, system="koordinator", cluster=cluster, **section, steps=author.steps[: steps[1]])


def shaped(shape: Shape) -> st.SearchStrategy[Scenario]:
    own = [kind for kind in checked_kinds(shape.kinds) if kind in _SIZES]
    if not own:
        raise InputError(f"for Koordinator, kinds must include one of {', '.join(_SIZES)}")
    return _scenarios(replace(shape, kinds=own))


def round_of(dice: random.Random, number: int) -> Sequence[Obj]:
    """Each event that frees room costs the scheduler's backoff, and each new node its 10 s to build a tree."""
    cases = [
        *drawn(scenarios(min_nodes=4, min_jobs=20, max_jobs=28, system="koordinator", edges=False), 10, dice),
        *drawn(scenarios(min_nodes=3, min_jobs=10, max_jobs=16, system="koordinator"), 6, dice),
        *drawn(timelines(min_nodes=2, min_steps=5, system="koordinator"), 4, dice),
    ]
    dice.shuffle(cases)
    return cases
