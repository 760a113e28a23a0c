"""Shapes of input that a known issue of any system can name. Each is asked of the pod set that a finding is about.

Users' files and the fuzzer's findings name them too, so one that no shipped entry uses is not dead.
"""

from collections.abc import Iterator
from itertools import combinations

from placecheck.judge.restarts import start_in
from placecheck.kube.nodes import HOSTNAME, Node
from placecheck.model.faults import Effect, Lift, WriteFault
from placecheck.model.findings import Transition
from placecheck.model.observation import Gang, Mode, PodSet, Pool


def _nodes(transition: Transition, pod_set: PodSet) -> Iterator[tuple[Pool, Node]]:
    pools = transition.after.pools_for(pod_set)
    return ((pool, node) for pool in pools for node in transition.after.nodes.values() if pool.holds(node))


def several_pod_sets(transition: Transition, gang: Gang, pod_set: PodSet) -> bool:
    """The gang has more than one pod set."""
    return len(gang.pod_sets) > 1


def grouped(transition: Transition, gang: Gang, pod_set: PodSet) -> bool:
    """The pod set is placed together with another."""
    return bool(gang.partners(pod_set))


def group_of_unlike_filters(transition: Transition, gang: Gang, pod_set: PodSet) -> bool:
    """Some node admits the pods of one member of its group, and not those of another."""
    return any(
        bool(each.needs.obstacle(node)) != bool(pod_set.needs.obstacle(node))
        for each in gang.partners(pod_set)
        for _, node in _nodes(transition, pod_set)
    )


def group_of_unlike_sizes(transition: Transition, gang: Gang, pod_set: PodSet) -> bool:
    """The members of its group request different amounts."""
    return any(each.needs.requests != pod_set.needs.requests for each in gang.partners(pod_set))


def group_of_unlike_resources(transition: Transition, gang: Gang, pod_set: PodSet) -> bool:
    """One member of its group requests a resource that another does not."""
    return any(each.needs.requests.keys() != pod_set.needs.requests.keys() for each in gang.partners(pod_set))


def group_without_a_single_leader(transition: Transition, gang: Gang, pod_set: PodSet) -> bool:
    """The smallest pod set of its group has not exactly one pod."""
    others = gang.partners(pod_set)
    return bool(others) and min(each.count for each in (pod_set, *others)) != 1


def group_without_a_level(transition: Transition, gang: Gang, pod_set: PodSet) -> bool:
    """It is in a group, and neither requires nor prefers a level."""
    return bool(gang.partners(pod_set)) and pod_set.locality.mode in (None, Mode.UNCONSTRAINED)


def sliced(transition: Transition, gang: Gang, pod_set: PodSet) -> bool:
    """Its pods come in slices."""
    return bool(pod_set.locality.layers)


def layered(transition: Transition, gang: Gang, pod_set: PodSet) -> bool:
    """Its slices have slices within them."""
    return len(pod_set.locality.layers) > 1


def slices_alone(transition: Transition, gang: Gang, pod_set: PodSet) -> bool:
    """It has slices, and names no level for the whole."""
    return bool(pod_set.locality.layers) and pod_set.locality.mode in (None, Mode.UNCONSTRAINED)


def slice_remainder(transition: Transition, gang: Gang, pod_set: PodSet) -> bool:
    """Its count is no multiple of a slice's size."""
    return any(layer.size > 0 and pod_set.count % layer.size for layer in pod_set.locality.layers)


def less_than_a_slice(transition: Transition, gang: Gang, pod_set: PodSet) -> bool:
    """It has fewer pods than one slice, or may be admitted with fewer."""
    return any(layer.size > (pod_set.min_count or pod_set.count) for layer in pod_set.locality.layers)


def partial_admission(transition: Transition, gang: Gang, pod_set: PodSet) -> bool:
    """It may be admitted with fewer pods than it asks for."""
    return pod_set.min_count is not None


def gated_pods(transition: Transition, gang: Gang, pod_set: PodSet) -> bool:
    """It has a place, and some of its pods are still gated."""
    return pod_set.placement is not None and any(pod.gated for pod in pod_set.pods)


def no_pods(transition: Transition, gang: Gang, pod_set: PodSet) -> bool:
    """The gang has a pod set of no pods."""
    return any(each.count == 0 for each in gang.pod_sets)


def requests_nothing(transition: Transition, gang: Gang, pod_set: PodSet) -> bool:
    """The gang has pods that request no resource."""
    return any(not each.needs.requests for each in gang.pod_sets)


def empty_request(transition: Transition, gang: Gang, pod_set: PodSet) -> bool:
    """Its own pods request no resource."""
    return not pod_set.needs.requests


def ranks_start_above_zero(transition: Transition, gang: Gang, pod_set: PodSet) -> bool:
    """Its first pod has a rank above 0."""
    return pod_set.first_rank > 0


def overfilled_node(transition: Transition, gang: Gang, pod_set: PodSet) -> bool:
    """An unmanaged pod uses more than its node has."""
    nodes = transition.after.nodes
    bound = (pod for pod in transition.after.unmanaged if pod.node in nodes)
    return any(used > nodes[str(pod.node)].allocatable.get(name, 0) for pod in bound for name, used in pod.cost.items())


def huge_node(transition: Transition, gang: Gang, pod_set: PodSet) -> bool:
    """A node has more than 2³¹ times what one pod requests of something."""
    requests = [(name, amount) for name, amount in pod_set.needs.requests.items() if amount]
    nodes = (node for _, node in _nodes(transition, pod_set))
    return any(node.allocatable.get(name, 0) >= amount * 2**31 for node in nodes for name, amount in requests)


def several_resources(transition: Transition, gang: Gang, pod_set: PodSet) -> bool:
    """Its pods request more than one resource."""
    return len(pod_set.needs.requests) > 1


def scarce_pod_slots(transition: Transition, gang: Gang, pod_set: PodSet) -> bool:
    """A node that it may use has fewer pod slots than there are pods to place."""
    pods = sum(each.count for other in transition.after.gangs.values() for each in other.pod_sets)
    return any(0 < node.allocatable.get("pods", 0) < min(pods, 16) for _, node in _nodes(transition, pod_set))


def no_host_level(transition: Transition, gang: Gang, pod_set: PodSet) -> bool:
    """Its topology ends above the host."""
    return any(pool.levels[-1] != HOSTNAME for pool in transition.after.pools_for(pod_set))


def shared_nodes(transition: Transition, gang: Gang, pod_set: PodSet) -> bool:
    """A node that it may use belongs to two pools."""
    pools = transition.after.pools.values()
    return any(sum(pool.holds(node) for pool in pools) > 1 for _, node in _nodes(transition, pod_set))


def host_named_like_a_domain(transition: Transition, gang: Gang, pod_set: PodSet) -> bool:
    """A host has the name of a domain of the top level."""
    paths = [node.values(pool.levels) for pool, node in _nodes(transition, pod_set) if len(pool.levels) > 1]
    return bool({path[0] for path in paths} & {path[-1] for path in paths})


def names_with_a_prefix(transition: Transition, gang: Gang, pod_set: PodSet) -> bool:
    """The name of one domain above the host starts with that of another."""
    names = sorted({name for pool, node in _nodes(transition, pod_set) for name in node.values(pool.levels[:-1])})
    return any(second.startswith(first) for first, second in combinations(names, 2))


def renamed_node(transition: Transition, gang: Gang, pod_set: PodSet) -> bool:
    """The gang is or was on a node whose name is not its hostname label."""
    pod_sets = (*gang.pod_sets, *transition.before.gangs.get(gang.key, gang).pod_sets)
    hosts = {leaf[-1] for each in pod_sets if each.is_on_hosts for leaf in each.places()}
    nodes = {**transition.before.nodes, **transition.after.nodes}.values()
    return any(node.labels.get(HOSTNAME) in hosts - {node.name} for node in nodes)


def lost_node(transition: Transition, gang: Gang, pod_set: PodSet) -> bool:
    """A node on which the gang was placed is gone, is not ready, or has become closed to it."""
    nodes = {node.labels.get(HOSTNAME): node for node in transition.after.nodes.values()}
    was = transition.before.gangs.get(gang.key)
    return was is not None and any(
        leaf[-1] not in nodes or not nodes[leaf[-1]].ready or each.needs.obstacle(nodes[leaf[-1]])
        for each in was.pod_sets
        if each.is_on_hosts
        for leaf in each.places()
    )


def raced(transition: Transition, gang: Gang, pod_set: PodSet) -> bool:
    """This step holds several actions that race."""
    return transition.step is not None and transition.step.race is not None


def restarted(transition: Transition, gang: Gang, pod_set: PodSet) -> bool:
    """This step or an earlier one has started the scheduler."""
    return transition.after.started is not None


def writes_refused(transition: Transition, gang: Gang, pod_set: PodSet) -> bool:
    """A step has made writes of the scheduler fail or conflict, and no step before this one has lifted that."""
    actions = transition.step.actions if transition.step else ()
    lifted = (fault for action in actions if isinstance(action, Lift) for fault in action.faults)
    return any(
        isinstance(each, WriteFault) and each.effect is not Effect.DELAY for each in (*transition.faults, *lifted)
    )


def node_deleted_while_stopped(transition: Transition, gang: Gang, pod_set: PodSet) -> bool:
    """This step has started the scheduler, and a node of the pod set had gone without its noticing."""
    earlier = transition.earlier(gang, pod_set)
    if earlier is None or start_in(transition) is None or transition.before.gangs[gang.key].mending:
        return False
    return any(not transition.before.nodes_of(earlier, leaf) for leaf in earlier.places())


def beside_a_finished_pod_set(transition: Transition, gang: Gang, pod_set: PodSet) -> bool:
    """Another gang has a place for a pod set whose pods have all ended."""
    return any(
        other.key != gang.key and each.pods and all(pod.ended for pod in each.pods)
        for other, each, _ in transition.after.placed()
    )


def beside_terminating_pods(transition: Transition, gang: Gang, pod_set: PodSet) -> bool:
    """Pods of a gang that has ended are still on their nodes."""
    return any(pod.terminating for pod in transition.after.leftovers)


def unmanaged_pod_left(transition: Transition, gang: Gang, pod_set: PodSet) -> bool:
    """A pod that no gang owns has ended in this step."""
    return bool({pod.key for pod in transition.before.unmanaged} - {pod.key for pod in transition.after.unmanaged})


def balanced(transition: Transition, gang: Gang, pod_set: PodSet) -> bool:
    """It prefers a level, under balanced placement."""
    return transition.terms.balanced and pod_set.locality.mode is Mode.PREFERRED


def preferred_affinity(transition: Transition, gang: Gang, pod_set: PodSet) -> bool:
    """It has a preferred node affinity, and the system heeds that."""
    return transition.terms.affinity_first and bool(pod_set.needs.preferences)
