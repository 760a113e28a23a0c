"""What has happened to a cluster through no doing of the scheduler, and so must not be held against it."""

from collections.abc import Sequence

from placecheck.kube.objects import Key
from placecheck.kube.selectors import untolerated
from placecheck.model.findings import Transition
from placecheck.model.observation import Gang, Observation, PodSet, Values
from placecheck.model.steps import Submit, Wait


def has_failed(observation: Observation, pod_set: PodSet, leaf: Values) -> bool:
    """Whether a scheduler may give the leaf up: its node is gone, not ready, cordoned, or tainted against the pods."""
    pool, nodes = observation.pool_of(pod_set), observation.nodes_of(pod_set, leaf)
    if pool is None or not nodes:
        return True
    tolerations = (*pod_set.needs.tolerations, *pool.tolerations)
    lasting = [each for each in tolerations if each.get("tolerationSeconds") is None]
    return any(not node.usable or untolerated(node.taints, lasting) for node in nodes)


def races_with_changes(transition: Transition) -> bool:
    """Whether the step is a race of more than arrivals, in which room may have come or gone after any decision."""
    return any(not isinstance(action, Submit | Wait) for action in (transition.step.racers if transition.step else ()))


def may_have_mended(transition: Transition) -> bool:
    """Whether a gang may have been placed and then have lost a node, all within this step."""
    before, after = transition.before.nodes, transition.after.nodes
    return races_with_changes(transition) and any(after.get(name) != node for name, node in before.items())


def changed_piecemeal(transition: Transition) -> bool:
    """Whether the step changed room in several places, so that the scheduler may have acted between two of them."""
    if races_with_changes(transition):
        return True
    before, after = transition.before, transition.after
    nodes = sum(before.nodes.get(name) != after.nodes.get(name) for name in {*before.nodes, *after.nodes})
    pods = {pod.key for pod in before.unmanaged} - {pod.key for pod in after.unmanaged}
    ended = {gang.key for gang, _, _ in before.placed() if not _lives_on(gang, after)}
    left = _pods_holding_their_own_room(before) - _pods_holding_their_own_room(after)
    # A node's pods go with it, so these are not added up.
    return max(nodes, len(pods), len(ended), len(left)) > 1


def _pods_holding_their_own_room(observation: Observation) -> set[tuple[Key, str | None]]:
    """The pods, with their nodes, whose room no published placement holds. It comes free pod by pod."""
    unpublished = (pod_set for _, pod_set, placement in observation.placed() if not placement.published)
    return {(pod.key, pod.node) for each in unpublished for pod in each.pods if pod.node and not pod.ended}


def _lives_on(gang: Gang, after: Observation) -> bool:
    now = after.gangs.get(gang.key)
    return now is not None and (now.evictions != gang.evictions or any(each.placement for each in now.pod_sets))


def stayed_put(transition: Transition, gang: Gang, pod_sets: Sequence[PodSet]) -> bool:
    """Whether the pod sets were placed, and judged, in an earlier step. Their nodes' labels may have changed since."""
    return not any(transition.added(gang, each) for each in pod_sets)
