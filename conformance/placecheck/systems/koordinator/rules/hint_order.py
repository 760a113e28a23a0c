"""A pod goes to the first of its preferred nodes that suits it and has room.

Koordinator documents `preferredNodeNames` as an ordered list of nodes to try first:
https://github.com/koordinator-sh/koordinator/blob/v1.8.0/apis/extension/multi_scheduler.go
A pod is blamed only for passing over a node that still has room for it after the step, and only if the step gave no
node more room. Pods that a network topology plan places are not judged, nor is any while others hold room unbound.
"""

from collections.abc import Iterator

from placecheck.judge.occupancy import spots
from placecheck.kube.objects import annotations_of
from placecheck.kube.pods import has_ended, node_of
from placecheck.model.findings import Finding, Rule, Transition
from placecheck.model.observation import Observation
from placecheck.systems.koordinator import excuses
from placecheck.systems.koordinator.annotations import hint_of
from placecheck.systems.koordinator.filters import unmodelled
from placecheck.systems.koordinator.gangs import gang_id, read_gang_infos
from placecheck.systems.koordinator.observe import EVERYWHERE


def _running(observation: Observation) -> set[tuple[str | None, str | None]]:
    pods = observation.objects.of("Pod")
    return {(pod["metadata"].get("uid"), node_of(pod)) for pod in pods if node_of(pod) and not has_ended(pod)}


def _only_filled(transition: Transition) -> bool:
    """Whether the step gave no node more room, and nothing held room unbound."""
    before, after = transition.before, transition.after
    held = any(excuses.holders(each.objects, read_gang_infos(each.objects)) for each in (before, after))
    held = held or any(excuses.of_the_cluster(after.objects))
    return before.nodes == after.nodes and _running(before) <= _running(after) and not held


def judge(transition: Transition) -> Iterator[Finding]:
    after, was = transition.after, transition.before.objects
    new = [
        (gang, pod_set, pod, obj)
        for gang, pod_set, _ in after.placed()
        for pod in pod_set.pods
        if pod.node and (obj := after.objects.get(pod.key)) and hint_of(annotations_of(obj)).preferred
        if not node_of(was.get(pod.key) or {}) and not any(unmodelled(obj))
    ]
    if transition.is_dump or not new or not _only_filled(transition):
        return
    gang_infos, free = read_gang_infos(after.objects), {spot.node.name: spot for spot in spots(after, EVERYWHERE)}
    for gang, pod_set, pod, obj in new:
        gang_info = gang_infos.get(gang_id(obj) or "")
        if gang_info and gang_info.gatherings is not None:
            continue
        preferred = hint_of(annotations_of(obj)).preferred[: transition.terms.hinted_nodes]
        ahead = preferred[: preferred.index(pod.node)] if pod.node in preferred else preferred
        if better := next((name for name in ahead if name in free and free[name].room(pod_set.needs)), None):
            message = f"{pod.key.name} has passed over its preferred node {better}, which has room for it"
            yield Finding(message, gang.key, pod_set.name, wanted=better, observed=str(pod.node))


RULE = Rule("hint-order", judge, assumes_defaults=True, of_choices=True)
