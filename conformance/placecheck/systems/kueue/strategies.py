"""Scenarios for Kueue: its switches, flavors and queues, and jobs that arrive and end while nodes break."""

import random
from collections.abc import Sequence

from hypothesis import strategies as st

from placecheck.jobs.sparkapplication import SPARK_GATE
from placecheck.kube.objects import Obj
from placecheck.scenario.builders import Scenario
from placecheck.strategies import scenarios, timelines
from placecheck.strategies._clusters import POOLS, RESOURCES
from placecheck.strategies._draws import drawn, one_in, pick
from placecheck.strategies._jobs import JOB_KINDS, RAY_KINDS, checked_kinds
from placecheck.strategies._scenarios import Shape
from placecheck.systems.kueue.devices.strategies import claims
from placecheck.systems.kueue.lifecycles import lifecycles
from placecheck.systems.kueue.pod_specs import pod_specs
from placecheck.systems.kueue.shared_queues import fair_sharing
from placecheck.systems.kueue.timelines import Author

# A bare Workload is decided several times sooner than a job, and by the same search.
_MOSTLY_WORKLOADS = ("job", "mpijob", "trainjob", "jobset", "pytorchjob", *RAY_KINDS, *["workload"] * 45)
_RANKED = ("mpijob", "trainjob", "lws", "job", "jobset", "pytorchjob", "podgroup", "statefulset", "appwrapper")
# One round in so many has the gate for SparkApplications.
_ROUNDS_WITH_SPARK = 4
# Each moves a gate off its default.
GATE_CHANGES = (("TASBalancedPlacement", True), ("TASRespectNodeAffinityPreferred", True), ("TASProfileMixed", False))
_POLICIES: tuple[Obj, ...] = (
    {},
    {"preempt": "LowerPriority"},
    {"preempt": "LowerPriority", "reclaim": "Any"},
    {"reclaim": "LowerPriority"},
    {"strict": True},
)


def feature_gates() -> st.SearchStrategy[dict[str, bool]]:
    """Gates that change the search for a placement, alone and together."""
    return st.lists(st.sampled_from(GATE_CHANGES), unique=True).map(dict)


def _flavors(draw: st.DrawFn, levels: Sequence[str]) -> Obj:
    """Two flavors: on nodes of their own, on the same nodes, or one of them with a shallower topology."""
    first, second = ({"nodes": {"pool": pool}} for pool in POOLS)
    shallow = {"topology": list(levels[:-1])} if len(levels) > 1 else {}
    one, other = pick(draw, ((first, second), ({}, {}), (first, {}), (first | shallow, second)))
    return {"a": one, "b": other}


def _queue(draw: st.DrawFn, flavors: Sequence[str], resources: Sequence[str]) -> Obj:
    queue: Obj = {}
    if len(flavors) > 1 and one_in(draw, 2):
        first, second = {"flavors": flavors[0]}, {"flavors": flavors[1]}
        groups = [first | {"resources": list(RESOURCES[::2])}, second | {"resources": [*RESOURCES[1::2], "memory"]}]
        queue |= pick(draw, (first, second, second, {"groups": groups}))
    if one_in(draw, 2):
        queue["quota"] = {name: pick(draw, (8, 4, 2, 16, 0)) for name in resources[:2]}
    if one_in(draw, 2):
        queue["cohort"] = "lab"
        if "quota" in queue and one_in(draw, 3):
            queue[pick(draw, ("borrow", "lend"))] = {name: min(value, 2) for name, value in queue["quota"].items()}
    return queue


@st.composite
def queues(draw: st.DrawFn, levels: Sequence[str], resources: Sequence[str], *, contested: bool) -> Obj:
    """A `kueue` section. If `contested`, its queues preempt or keep a strict order."""
    section: Obj = {}
    if len(levels) > 1 and one_in(draw, 8):
        section["topology"] = list(levels[:-1])
    if one_in(draw, 4):
        section["flavors"] = _flavors(draw, levels)
    if contested or one_in(draw, 4):
        names = ("main", "other")[: 1 + draw(st.booleans())]
        section["queues"] = {name: _queue(draw, list(section.get("flavors", ())), resources) for name in names}
        if contested:
            for queue in section["queues"].values():
                queue |= pick(draw, _POLICIES)
    return section


@st.composite
def _scenarios(draw: st.DrawFn, shape: Shape) -> Scenario:
    cluster, eventful = draw(shape.clusters), shape.eventful
    # Jobs affect each other only through a resource that they share.
    resources = RESOURCES[: pick(draw, (1, 2))] if eventful else RESOURCES
    kueue = draw(queues(cluster["levels"], resources, contested=eventful and one_in(draw, 2)))
    chosen = dict(draw(feature_gates()) if shape.gates is None else shape.gates)
    if chosen := chosen | ({SPARK_GATE: True} if "spark" in shape.kinds else {}):
        kueue["gates"] = chosen
    author, (least, most) = Author(draw, shape, cluster, kueue, resources), shape.steps
    author.submit()
    # Each step is preceded by its own choice to go on, so that any one can be shrunk away.
    while len(author.steps) < most and (len(author.steps) < least or draw(st.sampled_from(range(8)))):
        (author.event if eventful else author.submit)()
    name = "A generated timeline" if eventful else "Generated arrivals"
    section = {"kueue": kueue} if kueue else {}
    return Scenario(name, pods=shape.pods, cluster=cluster, **section, steps=author.steps[:most])


def shaped(shape: Shape) -> st.SearchStrategy[Scenario]:
    checked_kinds(shape.kinds)
    return _scenarios(shape)


def round_of(dice: random.Random, number: int) -> Sequence[Obj]:
    """Most cases are bursts of arrivals. The few with pods and events take as long, because they wait for timers."""
    gates = dict(dice.sample(GATE_CHANGES, dice.choice((0, 1, 1, 2)))) if number else {}
    eventful = (*JOB_KINDS, *["workload", "job"] * 3)
    if number % _ROUNDS_WITH_SPARK == 1:
        gates, eventful = gates | {SPARK_GATE: True}, (*eventful, *["spark"] * 6)
    cases = [
        *drawn(scenarios(min_nodes=3, min_jobs=24, max_jobs=32, kinds=_MOSTLY_WORKLOADS, gates=gates), 33, dice),
        *drawn(scenarios(min_nodes=4, min_jobs=2, max_jobs=3, kinds=_RANKED, gates=gates, pods=True), 3, dice),
        *drawn(timelines(min_nodes=2, min_steps=4, gates=gates, kinds=eventful), 4, dice),
        *lifecycles(gates, 10, dice),
    ]
    dice.shuffle(cases)
    # These have a configuration of their own, and so stay together.
    cases += claims(gates, 5, dice)
    cases += pod_specs(gates, 2, dice)
    # These try only the search, and cost half as much for each decision.
    plain = scenarios(min_nodes=3, min_jobs=24, max_jobs=32, kinds=["workload"], gates=gates, edges=False)
    cases += drawn(plain.filter(lambda each: "flavors" not in each.data.get("kueue", {})), 33, dice)
    return [*cases, *fair_sharing(gates, 8, 2, dice)]
