"""Generated scenarios about jobs that run: their pods end, they are edited and preempted, and their nodes change.

Whether such a step means anything depends on what the scheduler has done. So each scenario is played on the reference,
and loses the steps that have no meaning or no answer there.
"""

import random
from collections.abc import Mapping, Sequence
from contextlib import suppress

from hypothesis import strategies as st

from placecheck.errors import InputError, UnsupportedError
from placecheck.fuzz.shrink import repaired
from placecheck.kube.objects import Obj
from placecheck.model.observation import Observation, State
from placecheck.model.options import Options
from placecheck.model.protocols import Target
from placecheck.model.registry import system_named
from placecheck.model.steps import Plan
from placecheck.scenario.builders import Scenario
from placecheck.strategies._clusters import POOLS, clusters
from placecheck.strategies._draws import drawn, one_in, pick
from placecheck.strategies._jobs import JOB_KINDS, RAY_KINDS
from placecheck.strategies._scenarios import Shape
from placecheck.systems.kueue import names
from placecheck.systems.kueue.excuses import quota_holders
from placecheck.systems.kueue.rules.second_pass_due import awaits_second_pass
from placecheck.systems.kueue.timelines import Author
from placecheck.targets.reference import ReferenceTarget

_STEPS = 12
_MOST_PODS = 6
# While a second pass fails, a live run waits twice as long after each step, up to half a minute.
_STEPS_WITH_A_FAILING_PASS = 3
# Pod groups and TrainJobs have the most code of their own in Kueue.
_KINDS = (*JOB_KINDS, *("podgroup", "trainjob", "job") * 3)
# For each kind, the pod set that has most of the pods.
_WORKERS = {"mpijob": "worker", "pytorchjob": "worker", "trainjob": "node", "jobset": "workers", "podgroup": "workers"}
_WORKERS |= dict.fromkeys((*RAY_KINDS, "tfjob", "xgboostjob", "paddlejob", "jaxjob"), "worker")
_SCALED = {"deployment", "statefulset"}
_GROWTH_GATE = "ElasticJobsViaWorkloadSlicesWithTAS"
_PRIORITIES = range(4)
# Those that are given admission gates.
_GATED_KINDS = ("job", "jobset", "mpijob", "workload")


def _gated_by(gates: str | None) -> Obj:
    return {"metadata": {"annotations": {names.GATED_BY: gates}}}


def _queues(draw: st.DrawFn) -> Obj:
    """A `kueue` section with one queue that preempts, two that lend to each other, or one with an admission check."""
    preempts: Obj = {"preempt": "LowerPriority"}

    def sibling() -> Obj:
        quota = {"cpu": pick(draw, (6, 4, 8, 2))}
        return preempts | {"cohort": "lab", "quota": quota, "reclaim": pick(draw, ("Any", "LowerPriority"))}

    match pick(draw, ("alone", "alone", "limited", "cohort", "cohort", "checked")):
        case "alone":
            return {"queues": {"main": preempts}}
        case "limited":
            return {"queues": {"main": preempts | {"quota": {"cpu": pick(draw, (8, 6, 12))}}}}
        case "cohort":
            return {"queues": {"main": sibling(), "other": sibling()}}
        case _:
            check = pick(draw, ("provisioning", "provisioning", "plain"))
            return {"checks": {"check": check}, "queues": {"main": preempts | {"checks": "check"}}}


class _LifecycleAuthor(Author):
    """Draws what may happen to jobs once they have arrived, whether or not they have been admitted."""

    def __init__(self, draw: st.DrawFn, shape: Shape, cluster: Obj, kueue: Obj) -> None:
        super().__init__(draw, shape, cluster, kueue, ["cpu"], most_pods=_MOST_PODS)
        self.has_checks, self.may_grow = "checks" in kueue, _GROWTH_GATE in kueue.get("gates", {})
        self.blocks = "waitForPodsReady" in kueue.get("config", {})
        self.repairs: list[Obj] = []

    def _job(self) -> str:
        return pick(self.draw, list(self.jobs))

    def submit(self) -> None:
        super().submit()
        name, job = list(self.jobs.items())[-1]
        if self.draw(st.booleans()):
            job["priority"] = len(self.jobs)
        if job.keys() & _GATED_KINDS and "manifest" not in job and one_in(self.draw, 6):
            job["manifest"] = _gated_by("example.com/budget")
            self.repairs.append({"editJob": {"job": name, "manifest": _gated_by(None)}})
        if self.has_checks and not one_in(self.draw, 4):
            self.steps.append({"answerCheck": name})
        if self.blocks and not one_in(self.draw, 3):
            self.steps.append({"readyPods": name})
        if self.may_grow and "job" in job:
            for field in ("required", "preferred", "slices", "minPods"):
                job.pop(field, None)
            job |= {"elastic": True, "unconstrained": True}
        elif self.may_grow and job.keys() & RAY_KINDS:
            self._make_ray_elastic(job)

    def _make_ray_elastic(self, job: Obj) -> None:
        """No pod set of an elastic job may name a level. Only the autoscaler resizes a job's or a service's cluster."""
        for template in (job, job["head"], job.get("submitter", {}), *job.get("workerGroups", {}).values()):
            for field in ("required", "preferred", "slices", "group"):
                template.pop(field, None)
        autoscaling = "raycluster" not in job or self.draw(st.booleans())
        job |= {"elastic": True, "unconstrained": True, "autoscaling": autoscaling}

    def end_pods(self) -> None:
        name = self._job()
        kind, number = next(iter(self.jobs[name])), pick(self.draw, (1, 0))
        workers = f"{name}-0" if kind == "appwrapper" else _WORKERS.get(kind, "main")
        one_pod = f"{name}-{number}" if kind == "deployment" else f"{name}/{workers}/{number}"
        pods = name if one_in(self.draw, 4) else one_pod
        self.steps.append({pick(self.draw, ("kill", "failPods", "kill", "finish")): pods})

    def resize(self) -> None:
        elastic = [name for name, job in self.jobs.items() if job.get("elastic") or job.keys() & _SCALED]
        name = pick(self.draw, elastic or list(self.jobs))
        if "statefulset" in self.jobs[name]:
            # It can only be scaled to zero and back.
            self.steps.append({"resize": {"job": name, "to": 0}})
            self.repairs.append({"resize": {"job": name, "to": self.jobs[name]["replicas"]}})
            return
        self.steps.append({"resize": {"job": name, "to": pick(self.draw, range(1, _MOST_PODS + 1))}})

    def edit_job(self) -> None:
        job: Obj = {"job": self._job()}
        priority = {"priority": pick(self.draw, _PRIORITIES)}
        edits = (
            {"editJob": job | priority},
            {"editJob": job | {"queue": pick(self.draw, list(self.queues))}},
            {"editJob": job | {"suspend": True}},
            {"editWorkload": job | priority},
            {"editWorkload": job | {"active": False}},
            {"deleteWorkload": job["job"]},
        )
        self.steps.append(pick(self.draw, edits))
        if self.steps[-1] == {"editWorkload": job | {"active": False}}:
            self.repairs.append({"editWorkload": job | {"active": True}})

    def turn_ready(self) -> None:
        self.steps.append({"readyPods": self._job()})

    def answer_check(self) -> None:
        state = pick(self.draw, ("Ready", "Ready", "Retry", "Rejected"))
        self.steps.append({"answerCheck": {"job": self._job(), "state": state}})

    def edit_queue(self) -> None:
        name = pick(self.draw, list(self.queues))
        if len(self.queues) > 1 and one_in(self.draw, 4):
            self.steps.append({"remove": f"ClusterQueue/{name}"})
            return
        if self.draw(st.booleans()):
            self.steps.append({"editQueue": {name: {"quota": {"cpu": pick(self.draw, (12, 2, 6))}}}})
            return
        self.steps.append({"editQueue": {name: {"stop": pick(self.draw, ("HoldAndDrain", "Hold"))}}})
        self.repairs.append({"editQueue": {name: {"stop": None}}})

    def lose_node(self) -> None:
        first = len(self.steps)
        super().lose_node()
        ((way, subject),) = self.steps[first].items()
        node = next(iter(subject)) if way == "taint" else subject
        if way in ("failNode", "taint") and len(self.steps) == first + 1 and self.draw(st.booleans()):
            # Only a host that its pods have left counts as failed, so more of them are drained than in a timeline.
            self.steps.append({"drain": node})
        if repair := {"failNode": "recoverNode", "taint": "untaint", "cordon": "uncordon"}.get(way):
            self.repairs.append({repair: node})

    def edit_node(self) -> None:
        edits: list[Obj] = [{"cpu": pick(self.draw, (8, 1, 4, 0))}, {"labels": {"pool": pick(self.draw, POOLS)}}]
        edits += [{"labels": {level: pick(self.draw, ("r1", "r2"))}} for level in self.setting.levels[-2:-1]]
        self.steps.append({"editNode": {pick(self.draw, self.nodes): pick(self.draw, edits)}})

    def drain(self) -> None:
        self.steps.append({"drain": pick(self.draw, self.nodes)})

    def change_other_pod(self) -> None:
        resources = {"cpu": pick(self.draw, (1, 2, 3))}
        if self.foreign:
            self.steps.append({"resizePod": {"pod": pick(self.draw, self.foreign), "resources": resources}})
            return
        self.foreign.append(f"p{len(self.steps)}")
        node = pick(self.draw, self.nodes)
        self.steps.append({"startPod": {"pod": self.foreign[-1], "node": node, "resources": resources}})

    def repair(self) -> None:
        self.steps.append(self.repairs.pop(0))

    def event(self) -> None:
        weights = {self.submit: 6, self.add_node: 1}
        if self.jobs:
            weights |= {self.end_pods: 4, self.edit_job: 4, self.end_job: 1, self.edit_queue: 1}
            weights[self.resize] = (
                8 if self.may_grow else 1 + 3 * any(job.keys() & _SCALED for job in self.jobs.values())
            )
            weights[self.answer_check] = 3 if self.has_checks else 0
            weights[self.turn_ready] = 8 if self.blocks else 0
        if self.jobs and self.nodes:
            weights |= {self.lose_node: 6, self.edit_node: 2, self.drain: 1}
            weights[self.change_other_pod] = 6 if self.foreign else 2
        weights[self.repair] = 4 if self.repairs else 0
        pick(self.draw, [event for event, weight in weights.items() for _ in range(weight)])()


@st.composite
def _lifecycles(draw: st.DrawFn, gates: Mapping[str, bool]) -> Scenario:
    shape = Shape(clusters(min_nodes=4, max_nodes=6), (_STEPS, _STEPS), _KINDS, gates, True, eventful=True, edges=False)
    cluster, kueue = draw(shape.clusters), _queues(draw)
    for node in cluster["nodes"].values():
        # On small nodes, jobs soon have to preempt.
        node["cpu"] = pick(draw, (2, 3, 4, 1, 2))
    # A restart is slow, and other gates than the round's cost two. So few scenarios have one, and few elastic jobs.
    if own_gates := {**gates, _GROWTH_GATE: True} if one_in(draw, 6) else dict(gates):
        kueue["gates"] = own_gates
    if "config" not in kueue and one_in(draw, 12):
        kueue["config"] = {"waitForPodsReady": {"timeout": "30m", "blockAdmission": True}}
    author = _LifecycleAuthor(draw, shape, cluster, kueue)
    author.submit()
    author.submit()
    while len(author.steps) < _STEPS:
        author.event()
    if one_in(draw, 10):
        author.steps.insert(pick(draw, range(2, _STEPS - 2)), {"restart": "scheduler"})
    return Scenario("Generated lifecycles", cluster=cluster, kueue=kueue, steps=author.steps)


def _played(plan: Plan, reference: Target) -> list[Observation]:
    """What each step comes to, up to the first at which the reference cannot go on."""
    observations: list[Observation] = []
    with suppress(InputError, UnsupportedError), reference.open(system_named(plan.system), plan) as session:
        for step in plan.steps:
            observations.append(session.apply(step))
    return observations


def _is_lively(observations: Sequence[Observation]) -> bool:
    """Whether most jobs run at some time. Little can happen to one that never does."""
    gangs = [gang for each in observations for gang in each.gangs.values()]
    have_run = {gang.key for gang in gangs if gang.state is State.ADMITTED}
    return 2 * len(have_run) > len({gang.key for gang in gangs})


def _quick_steps(observations: Sequence[Observation]) -> int:
    """How many steps can be taken before a failing second pass makes a live run slow."""
    failing = [
        number
        for number, each in enumerate(observations)
        if any(awaits_second_pass(obj) for obj, _ in quota_holders(each.objects))
    ]
    return failing[_STEPS_WITH_A_FAILING_PASS] - 1 if len(failing) > _STEPS_WITH_A_FAILING_PASS else len(observations)


def _playable(data: Obj, reference: Target) -> Obj | None:
    """The scenario without the steps at which the reference cannot go on, or None if too little happens in it."""
    while made := repaired(data, "generated"):
        data, observations = made[0], _played(made[1], reference)
        # The first observation is of the cluster before any step.
        index = len(observations) - 1
        if index == len(data["steps"]):
            count = _quick_steps(observations)
            return data | {"steps": data["steps"][:count]} if _is_lively(observations[: count + 1]) else None
        if index <= 0:
            break
        data = data | {"steps": data["steps"][:index] + data["steps"][index + 1 :]}
    return None


def playable(strategy: st.SearchStrategy[Scenario], count: int, dice: random.Random) -> list[Obj]:
    """So many scenarios, in each of which every step can be taken."""
    reference, found = ReferenceTarget(Options(target="reference")), list[Obj]()
    while len(found) < count:
        cases = drawn(strategy, count - len(found), dice)
        found += filter(None, (_playable(case, reference) for case in cases))
    return found


def lifecycles(gates: Mapping[str, bool], count: int, dice: random.Random) -> list[Obj]:
    return playable(_lifecycles(gates), count, dice)
