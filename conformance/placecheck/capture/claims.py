"""What was observed, as expectations. Only what a job asked for is a promise; the rest is what one scheduler did."""

from collections.abc import Collection

from placecheck.kube.nodes import HOSTNAME
from placecheck.kube.objects import Obj
from placecheck.model.observation import Cause, Gang, Mode, Observation, PodSet, State

_MAY_WAIT = [State.ADMITTED.value, State.RESERVED.value, State.PENDING.value]


def _whereabouts(pod_set: PodSet, observation: Observation) -> Obj:
    placement, pool = pod_set.placement, observation.pool_of(pod_set)
    if placement is None:
        return {"placed": False}
    counts = placement.counts()
    if pool is None or not counts or not all(leaf in observation.leaves(pool, placement.levels) for leaf in counts):
        # A scenario can name only nodes that it has.
        return {"placed": True}
    if placement.levels[-1] == HOSTNAME:
        return {"nodes": {leaf[-1]: count for leaf, count in counts.items()}}
    return {"domains": {placement.levels[-1]: {"/".join(leaf): count for leaf, count in counts.items()}}}


def heuristics(gang: Gang, observation: Observation, *, flavors: bool) -> Obj:
    if gang.state is State.ADMITTED:
        return {
            f"{gang.name}/{each.name}": _whereabouts(each, observation)
            | ({"flavor": each.pools[0]} if flavors and len(each.pools) == 1 else {})
            for each in gang.pod_sets
            if each.count
        } or {gang.name: gang.state.value}
    causes = {reason.cause for reason in gang.reasons}
    if gang.state is State.PENDING and causes in ({Cause.ROOM}, {Cause.QUOTA}):
        return {gang.name: {"state": gang.state.value, "because": str(causes.pop())}}
    return {gang.name: gang.state.value} if gang.state in (State.PENDING, State.RESERVED) else {}


def promises(gang: Gang, observation: Observation, levels: Collection[str]) -> Obj:
    """A pod set that requires a level is in one domain of it, if it runs. `levels` are those that can be named.

    Where the cluster has broken that, the rule says so, and knows whether it is a known issue.
    """
    return {
        f"{gang.name}/{each.name}": {"state": _MAY_WAIT, "within": each.locality.level}
        for each in gang.pod_sets
        if gang.state is State.ADMITTED
        and each.count
        and each.locality.mode is Mode.REQUIRED
        and each.locality.level in levels
        and len(observation.spread(each, each.locality.level or "") or ()) == 1
    }


def loosened(step: Obj) -> Obj:
    """The step, without saying where pods go."""
    said = step.get("heuristic", {})
    placed = {subject: {"placed": True} for subject in said if "nodes" in said[subject] or "domains" in said[subject]}
    return step | {"heuristic": said | placed} if placed else step
