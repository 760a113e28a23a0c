"""Ordinary scheduling: the scores of kube-scheduler's default plugins, and Coscheduling's for related pods."""

from collections.abc import Mapping, Sequence

from placecheck.errors import UnsupportedError
from placecheck.kube.memo import by_identity
from placecheck.kube.objects import Obj
from placecheck.kube.pods import requests_of, with_resources
from placecheck.kube.quantity import Resources
from placecheck.kube.resizes import held_spec
from placecheck.kube.selectors import tolerates
from placecheck.systems.koordinator.network import Network
from placecheck.systems.koordinator.reference.room import Claim, Host, Room
from placecheck.systems.koordinator.reference.tree import grow, related_pods

FULL = 100
_SCORED = ("cpu", "memory")
# What a container that requests none is taken to use, when nodes are compared by how full they are.
_ASSUMED = {"cpu": "100m", "memory": "200Mi"}


@by_identity
def _assumed_requests(spec: Obj, /) -> Resources:
    return requests_of(with_resources(spec, lambda limits, requests: {"requests": _ASSUMED | limits | requests}))


def _emptiness(host: Host, pod: Claim) -> int:
    """The share of CPU and memory that the pod would leave free, on average.

    Source: `leastResourceScorer`, https://github.com/kubernetes/kubernetes/blob/v1.35.2/pkg/scheduler/framework/plugins/noderesources/least_allocated.go#L30
    """
    shares = []
    for name in (name for name in _SCORED if host.node.allocatable.get(name)):
        used = sum(_assumed_requests(held_spec(each.obj)).get(name, 0) for each in (*host.pods, pod))
        shares.append(max(host.node.allocatable[name] - used, 0) * FULL // host.node.allocatable[name])
    return sum(shares) // len(shares) if shares else 0


def _balance(host: Host, pod: Claim) -> int:
    """How evenly CPU and memory would be used. A pod that requests neither does not care.

    Source: `balancedResourceScorer`, https://github.com/kubernetes/kubernetes/blob/v1.35.2/pkg/scheduler/framework/plugins/noderesources/balanced_allocation.go#L194
    """
    if not any(pod.needs.requests.get(name) for name in _SCORED):
        return 0
    shares = [
        min((host.used.get(name, 0) + pod.needs.requests.get(name, 0)) / host.node.allocatable[name], 1)
        for name in _SCORED
        if host.node.allocatable.get(name)
    ]
    return int((1 - abs((shares[0] - shares[-1]) / 2)) * FULL) if shares else FULL


def _dislikes(host: Host, pod: Claim) -> int:
    """How many PreferNoSchedule taints of the node the pod does not tolerate.

    Source: `countIntolerableTaintsPreferNoSchedule`, https://github.com/kubernetes/kubernetes/blob/v1.35.2/pkg/scheduler/framework/plugins/tainttoleration/taint_toleration.go#L180
    """
    soft = (taint for taint in host.node.taints if taint["effect"] == "PreferNoSchedule")
    return sum(not any(tolerates(each, taint) for each in pod.needs.tolerations) for taint in soft)


def _distances(hosts: Sequence[Host], pod: Claim, room: Room, network: Network | None) -> dict[str, int]:
    """Each node's position among all, those near the most related pods first. Each counts as one slot.

    Source: `sortNodesByTopology`, https://github.com/koordinator-sh/koordinator/blob/v1.8.0/pkg/scheduler/plugins/coscheduling/core/network_topology_workflow.go#L278
    """
    if not pod.related:
        return {}
    tree, own = grow(network, room) if network else None, [host.node.name for host in hosts]
    if tree is None or not tree.leaves.keys() >= set(own):
        raise UnsupportedError("the reference models related pods only on nodes of the network topology")
    tree.count(dict.fromkeys(own, 1), {}, related_pods(room, pod.related))
    own.sort(key=lambda name: tree.leaves[name].rank(tightest=True))
    return {name: position for position, name in enumerate(own)}


def _relative(values: Mapping[str, int]) -> dict[str, int]:
    top = max(values.values(), default=0)
    return {name: value * FULL // top for name, value in values.items()} if top else {}


def best(hosts: Sequence[Host], pod: Claim, room: Room, network: Network | None) -> list[str]:
    """The nodes with the highest score, among which chance decides. Taints weigh 3, affinity 2 and the rest 1.

    Source: `getDefaultPlugins`, https://github.com/kubernetes/kubernetes/blob/v1.35.2/pkg/scheduler/apis/config/v1/default_plugins.go#L30
    """
    if len(hosts) < 2:
        return [host.node.name for host in hosts]
    disliked = _relative({host.node.name: _dislikes(host, pod) for host in hosts})
    liked = _relative({host.node.name: pod.needs.score(host.node) for host in hosts})
    far = _relative(_distances(hosts, pod, room, network))
    scores = {}
    for host in hosts:
        name = host.node.name
        wishes = 2 * liked.get(name, 0) - 3 * disliked.get(name, 0) - far.get(name, 0)
        scores[name] = wishes + _emptiness(host, pod) + _balance(host, pod)
    top = max(scores.values())
    return sorted(name for name, score in scores.items() if score == top)
