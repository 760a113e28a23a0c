"""Generated scenarios in which the queues of a cohort tree share fairly, or the LocalQueues of one queue do."""

import random
from collections.abc import Callable, Mapping, Sequence

from hypothesis import strategies as st

from placecheck.kube.objects import Obj
from placecheck.scenario.builders import Scenario
from placecheck.strategies._draws import drawn, one_in, pick
from placecheck.systems.kueue.sharing import NON_BORROWING_FIRST, STRATEGY_LISTS, WITHIN_NOMINAL

_GPU = "nvidia.com/gpu"
# The first jobs fill the cluster from two queues, and the next come to any. Then room comes free, or weights change.
_EARLY_JOBS, _JOBS, _LATER_STEPS = 4, 7, 3
# An entry penalty far outweighs the seconds that a run takes, so that few orders depend on the clock.
_SAMPLING = {"usageHalfLifeTime": "168h", "usageSamplingInterval": "24h", "resourceWeights": {_GPU: 2.5}}
_WEIGHTS = (1, 1, 1, 2, 3, "500m", 0)
# The cohort of each queue, and the parent of each cohort that has one.
_TREES: tuple[tuple[Sequence[str], Obj], ...] = (
    (("lab", "lab"), {}),
    (("lab", "lab", "lab"), {}),
    (("east", "east", "lab"), {"east": "lab"}),
    (("east", "east", "west"), {"east": "lab", "west": "lab"}),
    (("east", "west", "west", "team"), {"east": "lab", "west": "lab", "team": "east"}),
)


def _cluster(draw: st.DrawFn) -> Obj:
    """Room for about as many pods as the cohort has quota, so that either may run out first."""
    paths = ("r1/a", "r1/b", "r2/c", "r2/d")
    nodes = {path: {"cpu": pick(draw, (3, 2, 4)), _GPU: pick(draw, range(2, 9))} for path in paths}
    return {"levels": ["rack", "host"], "nodes": nodes}


def _limits(draw: st.DrawFn, quota: Obj) -> Obj:
    limit = pick(draw, ("borrow", "lend")) if one_in(draw, 6) else None
    return {limit: {"cpu": 4 if limit == "borrow" else min(quota["cpu"], 1)}} if limit else {}


def _queue(draw: st.DrawFn, cohort: str) -> Obj:
    quota = {"cpu": pick(draw, (0, 1, 2, 0, 3)), _GPU: pick(draw, (0, 2))}
    queue = {"cohort": cohort, "quota": quota, "weight": pick(draw, _WEIGHTS), **_limits(draw, quota)}
    if not one_in(draw, 8):
        queue["reclaim"] = pick(draw, ("Any", "Any", "Any", "LowerPriority"))
    if one_in(draw, 3):
        queue["preempt"] = pick(draw, ("LowerPriority", "LowerOrNewerEqualPriority"))
    return queue | ({"strict": True} if one_in(draw, 10) else {})


def _tree(draw: st.DrawFn) -> Obj:
    """A `kueue` section whose queues have little quota of their own, and borrow most from the cohort at the top."""
    homes, parents = pick(draw, _TREES)
    cohorts: Obj = {"lab": {"quota": {"cpu": pick(draw, (4, 2, 6)), _GPU: 4}}}
    for name, parent in parents.items():
        quota = {"cpu": pick(draw, (0, 0, 2))}
        cohorts[name] = {"parent": parent, "quota": quota, "weight": pick(draw, _WEIGHTS), **_limits(draw, quota)}
    queues = {f"q{number}": _queue(draw, home) for number, home in enumerate(homes, 1)}
    return {"cohorts": cohorts, "queues": queues} | ({"flavors": {"a": {}, "b": {}}} if one_in(draw, 8) else {})


def _arrival(draw: st.DrawFn, name: str, queue: str) -> Obj:
    """The step that submits a small job."""
    job: Obj = {"job": name, "pods": pick(draw, (2, 1, 3, 2, 4))}
    job |= pick(draw, ({"unconstrained": True}, {"required": "rack"}, {"preferred": "rack"}, {"required": "host"}))
    if one_in(draw, 4):
        job["resources"] = {"cpu": 1, _GPU: 1}
    if one_in(draw, 3):
        job["priority"] = pick(draw, (1, 2))
    if not one_in(draw, 4):
        pods = job.pop("pods")
        job = {"workload": job.pop("job"), "podSets": {"main": {"pods": pods}}, **job}
    return {"submit": job | {"queue": queue}}


def _steps(draw: st.DrawFn, queues: Sequence[str], reweigh: Callable[[str, object], Obj]) -> list[Obj]:
    early = [pick(draw, queues), pick(draw, queues)]
    jobs = [f"j{number + 1}" for number in range(_JOBS)]
    steps = [_arrival(draw, job, pick(draw, early if job in jobs[:_EARLY_JOBS] else queues)) for job in jobs]
    for number in range(_LATER_STEPS):
        event = pick(draw, ("delete", "delete", "delete", "submit", "editQueue"))
        if event == "submit":
            steps.append(_arrival(draw, f"late{number + 1}", pick(draw, queues)))
        elif event == "delete":
            # The oldest are the likeliest to hold something.
            steps.append({"delete": jobs.pop(pick(draw, range(3)))})
        else:
            steps.append({"editQueue": reweigh(pick(draw, queues), pick(draw, (4, "250m")))})
    return steps


@st.composite
def _by_share(draw: st.DrawFn, switches: Obj) -> Scenario:
    kueue = _tree(draw) | switches
    steps = _steps(draw, list(kueue["queues"]), lambda queue, weight: {queue: {"weight": weight}})
    return Scenario("Generated fair sharing", pods=False, cluster=_cluster(draw), kueue=kueue, steps=steps)


@st.composite
def _by_usage(draw: st.DrawFn, switches: Obj) -> Scenario:
    users = {name: {"weight": pick(draw, _WEIGHTS)} for name in ("u1", "u2", "u3")}
    queue: Obj = {"quota": {"cpu": pick(draw, (6, 8, 20))}, "byUsage": True, "localQueues": users}
    queue |= pick(draw, ({}, {}, {"preempt": "LowerPriority"}, {"strict": True}))
    steps = _steps(draw, list(users), lambda user, weight: {"main": {"localQueues": {user: {"weight": weight}}}})
    kueue = {"queues": {"main": queue}} | switches
    return Scenario("Generated admission fair sharing", pods=False, cluster=_cluster(draw), kueue=kueue, steps=steps)


def fair_sharing(gates: Mapping[str, bool], by_share: int, by_usage: int, dice: random.Random) -> list[Obj]:
    """So many cases of each kind. All have one configuration, since a live Kueue has to start anew for another."""
    strategies = dice.choice((STRATEGY_LISTS[0], *STRATEGY_LISTS))
    gates = {**gates, **dice.choice(({}, {}, {}, {WITHIN_NOMINAL: False}, {NON_BORROWING_FIRST: False}))}
    config = {"fairSharing": {"preemptionStrategies": strategies}, "admissionFairSharing": _SAMPLING}
    switches = {"config": config} | ({"gates": gates} if gates else {})
    return [*drawn(_by_share(switches), by_share, dice), *drawn(_by_usage(switches), by_usage, dice)]
