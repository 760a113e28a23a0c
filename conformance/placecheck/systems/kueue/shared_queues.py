"""Generated scenarios in which queues of a cohort tree compete under fair sharing."""

from collections.abc import Sequence

from hypothesis import strategies as st

from placecheck.kube.objects import Obj
from placecheck.scenario.builders import Scenario
from placecheck.strategies._draws import one_in, pick

_GPU = "nvidia.com/gpu"
_STEPS = 9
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
    nodes = {path: {"cpu": pick(draw, (3, 2, 4)), _GPU: 4} for path in ("r1/a", "r1/b", "r2/c", "r2/d")}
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


def arrival(draw: st.DrawFn, name: str, queue: str) -> Obj:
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


@st.composite
def fair_sharing(draw: st.DrawFn, strategies: Sequence[str]) -> Scenario:
    """The first queues borrow what there is, and then all ask for their share, while jobs end and weights change."""
    kueue = _tree(draw) | {"config": {"fairSharing": {"preemptionStrategies": list(strategies)}}}
    queues, steps, jobs = list(kueue["queues"]), list[Obj](), list[str]()
    early = [pick(draw, queues), pick(draw, queues)]
    for number in range(_STEPS):
        event = "submit" if number < 5 else pick(draw, (*["submit"] * 7, "delete", "delete", "editQueue"))
        if event == "submit":
            jobs.append(f"j{number + 1}")
            steps.append(arrival(draw, jobs[-1], pick(draw, early if number < 4 else queues)))
        elif event == "delete":
            steps.append({"delete": jobs.pop(pick(draw, range(len(jobs))))})
        else:
            steps.append({"editQueue": {pick(draw, queues): {"weight": pick(draw, (4, "250m"))}}})
    return Scenario("Generated fair sharing", pods=False, cluster=_cluster(draw), kueue=kueue, steps=steps)
