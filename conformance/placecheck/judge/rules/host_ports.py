"""Where a scheduler checks host ports, it sends no pod to a host on which its port is taken.

Kueue pins each pod to its host, so such a pod can never be bound:
https://github.com/kubernetes-sigs/kueue/blob/v0.19.2/keps/2724-topology-aware-scheduling/README.md#enforcing-the-assignment
Later builds of its simulator check the ports of bound pods, and with virtual pods those of every placement:
https://github.com/kubernetes-sigs/kueue/pull/13555 and https://github.com/kubernetes-sigs/kueue/pull/15720

The scheduler is blamed only for what this step added: beside the gang's own pods, or beside what held the port both
before the step and after it. So two gangs that are placed in one step may collide.
"""

from collections import Counter
from collections.abc import Iterator

from placecheck.judge.occupancy import bound_pods
from placecheck.kube.nodes import HOSTNAME
from placecheck.kube.ports import HostPort, clash
from placecheck.model.findings import Finding, Rule, Sight, Transition
from placecheck.model.observation import Gang, PodSet, Values

_Holder = tuple[Values, tuple[HostPort, ...], str]


def _wanted_places(pod_set: PodSet) -> Counter[Values]:
    """The places in which it wants a host port."""
    return pod_set.places_in_use() if pod_set.needs.ports and pod_set.is_on_hosts else Counter()


def lasting_holders(transition: Transition) -> Iterator[_Holder]:
    """The hosts and ports of all that the scheduler must have seen in this step, each with its name."""
    after = transition.after
    were_bound = {(pod.key, pod.created, pod.node) for pod in bound_pods(transition.before)}
    for pod in bound_pods(after):
        if pod.ports and (pod.key, pod.created, pod.node) in were_bound and (node := after.nodes.get(pod.node or "")):
            yield (node.labels.get(HOSTNAME, ""),), pod.ports, str(pod.key)
    if transition.terms.sight is not Sight.PLACED_PODS:
        return
    for gang, pod_set, _ in after.placed():
        for leaf in _wanted_places(pod_set) - transition.added(gang, pod_set):
            yield leaf, pod_set.needs.ports, f"a pod that is placed for {gang.key}"


def _own_holders(gang: Gang, pod_set: PodSet) -> Iterator[_Holder]:
    for each in gang.pod_sets:
        for leaf, count in _wanted_places(each).items():
            if each is not pod_set or count > 1:
                yield leaf, each.needs.ports, f"another of its own pods, of pod set {each.name}"


def judge(transition: Transition) -> Iterator[Finding]:
    if transition.terms.sight is Sight.NO_PODS:
        return
    lasting = list(lasting_holders(transition))
    for gang, pod_set, _ in transition.after.placed():
        added = _wanted_places(pod_set).keys() & transition.added(gang, pod_set).keys()
        if not added:
            continue
        for leaf, ports, holder in (*lasting, *_own_holders(gang, pod_set)):
            if leaf in added and (port := clash(pod_set.needs.ports, ports)):
                yield Finding(
                    f"host port {port} is taken on {leaf[-1]}",
                    gang.key,
                    pod_set.name,
                    wanted=f"a host on which {port} is free",
                    observed=f"{leaf[-1]}, where it is held by {holder}",
                )
                break


RULE = Rule("host-ports", judge, of_decisions=True)
