"""Whole scenarios: jobs that arrive one after another, and timelines in which things also end and break."""

from collections.abc import Mapping, Sequence
from dataclasses import replace

from hypothesis import strategies as st

from placecheck.errors import InputError, unknown
from placecheck.kube.objects import Obj
from placecheck.scenario.builders import Scenario
from placecheck.strategies._autoscaler import autoscaler_scenarios
from placecheck.strategies._clusters import RESOURCES, TAINT, clusters, node_fields, parents
from placecheck.strategies._draws import one_in, pick, require_range
from placecheck.strategies._jobs import (
    JOB_KINDS,
    MAX_PODS,
    Setting,
    checked_kinds,
    draw_edge,
    draw_habits,
    draw_job,
    survey,
)
from placecheck.strategies._koordinator import koordinator_scenarios
from placecheck.strategies._queues import feature_gates, queues

Gates = Mapping[str, bool] | None
MAX_STEPS = 100
# With pods, each one costs several requests to the API server.
_MAX_REAL_PODS = 14
_EDGE_STEPS = 4
_SYSTEMS = ("kueue", "koordinator", "autoscaler")


class _Author:
    """Draws steps that make sense after the ones before."""

    def __init__(
        self, draw: st.DrawFn, cluster: Obj, kueue: Obj, kinds: Sequence[str], resources: Sequence[str], pods: bool
    ) -> None:
        self.draw = draw
        most, habits = _MAX_REAL_PODS if pods else MAX_PODS, draw_habits(draw, kueue.get("gates", {}))
        self.setting = Setting(*survey(cluster), kinds, resources, most, draw_edge(draw), habits)
        self.queues = kueue.get("queues", {})
        self.nodes = [path.rpartition("/")[2] for path in cluster["nodes"]]
        self.foreign = [f"used-{path.rpartition('/')[2]}" for path, node in cluster["nodes"].items() if "used" in node]
        self.jobs: dict[str, Obj] = {}
        self.steps: list[Obj] = []
        self.least_steps = 1

    def _setting(self) -> Setting:
        """An edge often ends the run. In a long scenario it waits for the last jobs, and has resources kept for it."""
        if not self.setting.edge or self.least_steps <= _EDGE_STEPS:
            return self.setting
        if len(self.steps) < self.least_steps - _EDGE_STEPS:
            return replace(self.setting, edge=None, resources=self.setting.resources[:-2] or self.setting.resources)
        return replace(self.setting, resources=self.setting.resources[-2:])

    def submit(self) -> None:
        name = f"j{len(self.steps)}"
        job = self.jobs[name] = draw_job(self.draw, self._setting(), name)
        if len(self.queues) > 1:
            job["queue"] = pick(self.draw, list(self.queues))
        if any(queue.keys() & {"preempt", "reclaim", "strict"} for queue in self.queues.values()):
            job["priority"] = pick(self.draw, range(4))
        self.steps.append({"submit": job})

    def end_job(self) -> None:
        name = pick(self.draw, list(self.jobs))
        job = self.jobs.pop(name)
        self.steps.append({"delete" if "lws" in job or one_in(self.draw, 3) else "finish": name})

    def lose_node(self) -> None:
        name = pick(self.draw, self.nodes)
        way = pick(self.draw, ("removeNode", "failNode", "taint", "cordon"))
        self.steps.append({way: {name: f"{TAINT}-{len(self.steps)}:NoSchedule"} if way == "taint" else name})
        if way == "removeNode":
            self.nodes.remove(name)
        elif self.draw(st.booleans()):
            self.steps.append({"drain": name})
        if self.steps[-1].keys() & {"removeNode", "drain"} and f"used-{name}" in self.foreign:
            self.foreign.remove(f"used-{name}")

    def add_node(self) -> None:
        # It sorts before or after the others, which decides whether a replacement shifts the slots.
        name = f"{pick(self.draw, 'az')}{len(self.steps)}"
        self.steps.append(
            {"addNode": {"/".join((*self.draw(parents(self.setting.levels)), name)): self.draw(node_fields())}}
        )
        self.nodes.append(name)

    def stop_pod(self) -> None:
        self.steps.append({"stopPod": self.foreign.pop()})

    def event(self) -> None:
        choices = [self.submit, self.add_node]
        choices += [self.end_job, self.submit] if self.jobs else []
        choices += [self.lose_node] * 3 if self.nodes else []
        choices += [self.stop_pod] if self.foreign else []
        pick(self.draw, choices)()


@st.composite
def _scenarios(
    draw: st.DrawFn,
    nodes: st.SearchStrategy[Obj],
    steps: tuple[int, int],
    kinds: Sequence[str],
    gates: Gates,
    pods: bool,
    eventful: bool,
    edges: bool = True,
) -> Scenario:
    cluster = draw(nodes)
    # Jobs affect each other only through a resource that they share.
    resources = RESOURCES[: pick(draw, (1, 2))] if eventful else RESOURCES
    kueue = draw(queues(cluster, preemption=eventful and one_in(draw, 2), resources=resources))
    if chosen := dict(draw(feature_gates()) if gates is None else gates):
        kueue["gates"] = chosen
    author = _Author(draw, cluster, kueue, kinds, resources, pods)
    author.least_steps = steps[0]
    if not edges:
        author.setting = replace(author.setting, edge=None)
    author.submit()
    # Each step is preceded by its own choice to go on, so that any one can be shrunk away.
    while len(author.steps) < steps[1] and (len(author.steps) < steps[0] or draw(st.sampled_from(range(8)))):
        (author.event if eventful else author.submit)()
    optional = {"kueue": kueue} if kueue else {}
    return Scenario(
        "A generated timeline" if eventful else "Generated arrivals",
        pods=pods,
        cluster=cluster,
        **optional,
        steps=author.steps[: steps[1]],
    )


def _checked(system: str) -> str:
    if system not in _SYSTEMS:
        raise InputError(unknown("system", system, _SYSTEMS))
    return system


def scenarios(
    *,
    min_nodes: int = 1,
    max_nodes: int = 12,
    min_jobs: int = 1,
    max_jobs: int = 16,
    kinds: Sequence[str] = JOB_KINDS,
    gates: Gates = None,
    pods: bool = False,
    edges: bool = True,
    system: str = "kueue",
) -> st.SearchStrategy[Scenario]:
    """Jobs that arrive one after another. By default gates are drawn too; fix them to spare a live system restarts."""
    require_range("jobs", min_jobs, max_jobs, MAX_STEPS)
    if system == "autoscaler":
        nodes = clusters(min_nodes=min_nodes, max_nodes=max_nodes)
        return autoscaler_scenarios(nodes, (min_jobs, max_jobs), eventful=False)
    if _checked(system) == "koordinator":
        nodes = clusters(min_nodes=min_nodes, max_nodes=max_nodes)
        return koordinator_scenarios(nodes, (min_jobs, max_jobs), kinds, gates, eventful=False, edges=edges)
    return _scenarios(
        clusters(min_nodes=min_nodes, max_nodes=max_nodes),
        (min_jobs, max_jobs),
        checked_kinds(kinds),
        gates,
        pods,
        False,
        edges,
    )


def timelines(
    *,
    min_nodes: int = 1,
    max_nodes: int = 8,
    min_steps: int = 1,
    max_steps: int = 8,
    kinds: Sequence[str] = JOB_KINDS,
    gates: Gates = None,
    pods: bool = True,
    system: str = "kueue",
) -> st.SearchStrategy[Scenario]:
    """Jobs arrive, end and preempt each other, while nodes come, go, fail and are tainted."""
    require_range("steps", min_steps, max_steps, MAX_STEPS)
    if system == "autoscaler":
        nodes = clusters(min_nodes=min_nodes, max_nodes=max_nodes)
        return autoscaler_scenarios(nodes, (min_steps, max_steps), eventful=True)
    if _checked(system) == "koordinator":
        nodes = clusters(min_nodes=min_nodes, max_nodes=max_nodes)
        return koordinator_scenarios(nodes, (min_steps, max_steps), kinds, gates, eventful=True, edges=True)
    return _scenarios(
        clusters(min_nodes=min_nodes, max_nodes=max_nodes),
        (min_steps, max_steps),
        checked_kinds(kinds),
        gates,
        pods,
        True,
    )
