"""Drawing the steps of a scenario, in which jobs arrive and end while nodes come and go."""

from collections.abc import Mapping, Sequence
from dataclasses import replace

from hypothesis import strategies as st

from placecheck.kube.objects import Obj
from placecheck.strategies._clusters import TAINT, node_fields, parents
from placecheck.strategies._draws import one_in, pick
from placecheck.strategies._jobs import LASTING_KINDS, MAX_PODS, Setting, draw_edge, draw_job, survey
from placecheck.strategies._scenarios import Shape

# With pods, each one costs several requests to the API server.
_MAX_REAL_PODS = 14
_EDGE_STEPS = 4
# The jobs to which a gate makes a difference.
_HEEDED_BY = {
    "TASBalancedPlacement": "preferred",
    "TASRespectNodeAffinityPreferred": "preference",
    "TASProfileMixed": "unconstrained",
}


def _habits(draw: st.DrawFn, gates: Mapping[str, bool]) -> frozenset[str]:
    """What most jobs of a scenario have in common. Were each to choose alone, few would combine three features."""
    heeded = (habit for gate, habit in _HEEDED_BY.items() if gate in gates)
    return frozenset([*heeded, *pick(draw, ((), ("layers",), ("group",)))])


class Author:
    """Draws steps that make sense after the ones before."""

    def __init__(
        self,
        draw: st.DrawFn,
        shape: Shape,
        cluster: Obj,
        kueue: Obj,
        resources: Sequence[str],
        most_pods: int = _MAX_REAL_PODS,
    ) -> None:
        self.draw, self.least_steps = draw, shape.steps[0]
        most = most_pods if shape.pods else MAX_PODS
        habits, edge = _habits(draw, kueue.get("gates", {})), draw_edge(draw)
        self.setting = Setting(*survey(cluster), shape.kinds, resources, most, edge if shape.edges else None, habits)
        self.queues = kueue.get("queues", {})
        self.nodes = [path.rpartition("/")[2] for path in cluster["nodes"]]
        self.foreign = [f"used-{path.rpartition('/')[2]}" for path, node in cluster["nodes"].items() if "used" in node]
        self.jobs: dict[str, Obj] = {}
        self.steps: list[Obj] = []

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
        self.steps.append({"delete" if job.keys() & LASTING_KINDS or one_in(self.draw, 3) else "finish": name})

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
        path = "/".join((*self.draw(parents(self.setting.levels)), name))
        self.steps.append({"addNode": {path: self.draw(node_fields())}})
        self.nodes.append(name)

    def stop_pod(self) -> None:
        self.steps.append({"stopPod": self.foreign.pop()})

    def event(self) -> None:
        choices = [self.submit, self.add_node]
        choices += [self.end_job, self.submit] if self.jobs else []
        choices += [self.lose_node] * 3 if self.nodes else []
        choices += [self.stop_pod] if self.foreign else []
        pick(self.draw, choices)()
