"""Traits that matter where Kueue's scheduling simulator chooses the hosts. Host ports are among them."""

from collections.abc import Iterator
from dataclasses import replace

from placecheck.judge.misreadings import with_pod_sets
from placecheck.judge.room import may_fit
from placecheck.judge.rules.host_ports import lasting_holders
from placecheck.kube.nodes import HOSTNAME, Node
from placecheck.kube.pods import KUBE_SCHEDULER, read_needs, scheduler_of
from placecheck.kube.ports import clash
from placecheck.model.findings import Sight, Transition
from placecheck.model.observation import Gang, PodSet, Pool, State
from placecheck.systems.kueue.shortage import Shortage, pod_set_specs_of, workloads_of
from placecheck.systems.kueue.workloads import (
    pod_set_updates,
)


def _simulated_pools(transition: Transition, pod_set: PodSet) -> list[Pool]:
    pools = transition.after.pools_for(pod_set) if transition.terms.simulated else []
    return [pool for pool in pools if pool.levels[-1] == HOSTNAME]


def _unready_hosts(transition: Transition, pod_set: PodSet) -> Iterator[Node]:
    for pool in _simulated_pools(transition, pod_set):
        leaves = transition.after.leaves(pool, (HOSTNAME,))
        yield from (node for leaf in pod_set.places() for node in leaves.get(leaf, ()) if not node.ready)


def simulated_without_additions(transition: Transition, gang: Gang, pod_set: PodSet) -> bool:
    """The simulator chooses its hosts, and a flavor's tolerations or an admission check change which suit it."""
    updates = [each for obj in workloads_of(transition.after, gang) for each in pod_set_updates(obj, pod_set.name)]
    for pool in _simulated_pools(transition, pod_set):
        for bare in (read_needs(spec.pod_spec) for spec in pod_set_specs_of(transition.after, gang, pod_set)):
            whole = bare.given({}, pool.tolerations)
            for update in updates:
                whole = whole.given(update.get("nodeSelector", {}), update.get("tolerations", ()))
            nodes = filter(pool.holds, transition.after.nodes.values())
            if any(bool(bare.obstacle(node)) != bool(whole.obstacle(node)) for node in nodes):
                return True
    return False


def simulated_for_another_scheduler(transition: Transition, gang: Gang, pod_set: PodSet) -> bool:
    """The simulator chooses its hosts, and its pods name a scheduler that is not the default one."""
    named = {scheduler_of({"spec": spec.pod_spec}) for spec in pod_set_specs_of(transition.after, gang, pod_set)}
    return bool(_simulated_pools(transition, pod_set) and named - {KUBE_SCHEDULER})


def simulated_on_an_untainted_failure(transition: Transition, gang: Gang, pod_set: PodSet) -> bool:
    """The simulator has put it on a host that is not ready, and that has no taint."""
    return any(not node.taints for node in _unready_hosts(transition, pod_set))


def simulated_on_a_tolerated_failure(transition: Transition, gang: Gang, pod_set: PodSet) -> bool:
    """The simulator has put it on a host that is not ready, and whose taints it tolerates."""
    return any(node.taints and not pod_set.needs.obstacle(node) for node in _unready_hosts(transition, pod_set))


def _rivals(transition: Transition, gang: Gang, pod_set: PodSet) -> Iterator[tuple[Gang, PodSet]]:
    """The pod sets of other gangs that have pods or a place, and want one of its host ports."""
    if transition.terms.sight is Sight.NO_PODS:
        return
    for other in transition.after.gangs.values():
        if other.key != gang.key and other.state in (State.ADMITTED, State.RESERVED):
            yield from ((other, each) for each in other.pod_sets if clash(pod_set.needs.ports, each.needs.ports))


def ports_from_host_network(transition: Transition, gang: Gang, pod_set: PodSet) -> bool:
    """It, or a pod set with which it vies for a host port, has host ports that only `hostNetwork` gives it."""
    return any(
        read_needs(spec.pod_spec).ports != each.needs.ports
        for owner, each in ((gang, pod_set), *_rivals(transition, gang, pod_set))
        for spec in pod_set_specs_of(transition.after, owner, each)
    )


def shares_a_port_with_its_own(transition: Transition, gang: Gang, pod_set: PodSet) -> bool:
    """Two pods of its gang want the same host port, and are placed on one host. No earlier pod has it on its hosts."""
    own = transition.added(gang, pod_set)
    if any(leaf in own and clash(pod_set.needs.ports, ports) for leaf, ports, _ in lasting_holders(transition)):
        return False
    return any(
        count > (each is pod_set) and leaf in own
        for each in gang.pod_sets
        if clash(pod_set.needs.ports, each.needs.ports)
        for leaf, count in each.places().items()
    )


def leader_with_other_ports(transition: Transition, gang: Gang, pod_set: PodSet) -> bool:
    """The members of its group want different host ports."""
    differ = any(each.needs.ports != pod_set.needs.ports for each in gang.partners(pod_set))
    return differ and transition.terms.sight is not Sight.NO_PODS


def waits_for_a_port(transition: Transition, gang: Gang, pod_set: PodSet) -> bool:
    """It is pending where host ports are checked, and wants one of a workload that holds quota."""
    return gang.state is State.PENDING and any(_rivals(transition, gang, pod_set))


def port_of_a_victim(transition: Transition, gang: Gang, pod_set: PodSet) -> bool:
    """It would have no room if the workloads that it may preempt gave up all but their host ports."""
    victims = Shortage(transition.after, gang).victims

    def ports_alone(other: Gang, each: PodSet) -> PodSet:
        return replace(each, needs=replace(each.needs, requests={})) if other.key in victims else each

    holds_a_port = any(other.key in victims for other, _ in _rivals(transition, gang, pod_set))
    return holds_a_port and not may_fit(with_pod_sets(ports_alone)(transition.after), gang)


def port_of_a_mixed_workload(transition: Transition, gang: Gang, pod_set: PodSet) -> bool:
    """It wants a host port of a pod set that is not placed on hosts, in a workload with other, virtual pods."""
    return transition.terms.sight is Sight.PLACED_PODS and any(
        not each.is_on_hosts and any(sibling.is_on_hosts for sibling in other.pod_sets)
        for other, each in _rivals(transition, gang, pod_set)
    )


def port_of_a_finished_pod(transition: Transition, gang: Gang, pod_set: PodSet) -> bool:
    """It wants a host port of a pod that has succeeded, and still has a virtual pod."""
    return transition.terms.sight is Sight.PLACED_PODS and any(
        each.is_on_hosts and pod.phase == "Succeeded"
        for _, each in _rivals(transition, gang, pod_set)
        for pod in each.pods
    )
