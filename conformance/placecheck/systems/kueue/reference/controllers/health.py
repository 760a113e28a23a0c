"""When a node counts as failed for a workload that is placed on it.

Source: https://github.com/kubernetes-sigs/kueue/blob/v0.19.2/keps/2724-topology-aware-scheduling/README.md#node-failures
"""

from collections.abc import Collection, Sequence

from placecheck.kube.nodes import HOSTNAME
from placecheck.kube.objects import Obj, condition, dig, key_of, seconds_of
from placecheck.kube.pods import gates_of, has_ended, is_terminating, node_of, unended_pods
from placecheck.kube.selectors import untolerated
from placecheck.systems.kueue import names
from placecheck.systems.kueue.reference.scheduler.entry import Entry
from placecheck.systems.kueue.reference.state import State

# How long a node may be NotReady, where a gate makes that a matter of time.
FAILURE_DELAY = 30


def examine(state: State, entry: Entry, suspects: Collection[str], pods: Sequence[Obj]) -> None:
    """Mark each node as failed for this workload, or as recovered. A second failure while one is open evicts.

    Source: `reconcileWorkloadsOnNode`, https://github.com/kubernetes-sigs/kueue/blob/v0.19.2/pkg/controller/tas/node_controller.go#L553
    Source: `evictWorkloadIfNeeded`, https://github.com/kubernetes-sigs/kueue/blob/v0.19.2/pkg/controller/tas/node_controller.go#L489
    """
    pod_sets_there: dict[str, list[str]] = {}
    for pod_set, assigned in entry.pod_set_assignments.items():
        if assigned.placement and assigned.placement.by_host:
            for leaf, _ in assigned.placement.domains:
                pod_sets_there.setdefault(leaf[-1], []).append(pod_set)
    occupied = _occupied_nodes(state, entry) if pod_sets_there.keys() & suspects else set()
    troubled = set()
    for name in suspects:
        # Known issue kueue-14304: an assignment has a node's hostname label, which is taken here for its name.
        node = state.api.objects().named("Node", name)
        if name in pod_sets_there:
            in_trouble, failed = _diagnose(state, entry, node, pod_sets_there[name], name in occupied)
        else:
            in_trouble, failed = bool(node), False
        if failed and entry.unhealthy and name not in entry.unhealthy:
            state.evict(entry, "NodeFailures", f"nodes {entry.unhealthy[0]} and {name} failed together")
            return
        if failed != (name in entry.unhealthy):
            entry.unhealthy = [name] if failed else []
            state.changed[entry] = None
        if in_trouble:
            troubled.add(name)
    for pod in pods:
        # A pod that has been sent to such a node could never be bound.
        # Known issue kueue-14917: while a sibling runs there, the node has not failed, and the next pod follows.
        sent_to = None if names.TOPOLOGY_GATE in gates_of(pod) else dig(pod, "spec", "nodeSelector", HOSTNAME)
        if sent_to in troubled and not node_of(pod) and not has_ended(pod):
            state.api.patch_status(key_of(pod), {"phase": "Failed"})


def _occupied_nodes(state: State, entry: Entry) -> set[str | None]:
    """The nodes that the workload's pods have not left, as Kueue sees it.

    Source: `hasProgressingPods`, https://github.com/kubernetes-sigs/kueue/blob/v0.19.2/pkg/controller/tas/node_controller.go#L713
    """
    # Known issue kueue-15365: any pod of the namespace is taken for one of the workload's own.
    pods = (pod for pod in unended_pods(state.api.objects()) if key_of(pod).namespace == entry.key.namespace)
    return {node_of(pod) for pod in pods if not is_terminating(pod)}


def _diagnose(
    state: State, entry: Entry, node: Obj | None, pod_sets_there: Sequence[str], occupied: bool
) -> tuple[bool, bool]:
    """Whether the node is in trouble, and whether that makes it a failed one yet. Being cordoned is no trouble.

    A node that is gone has failed. One that is not ready fails when the workload's pods have left it, or after a delay,
    as the gates say. An untolerated taint fails it when the pods have left, or without that gate at once. A taint that
    is tolerated only for a while fails it when the pods have left.

    Source: `Reconcile`, https://github.com/kubernetes-sigs/kueue/blob/v0.19.2/pkg/controller/tas/node_controller.go#L136
    Source: `getWorkloadStatus`, https://github.com/kubernetes-sigs/kueue/blob/v0.19.2/pkg/controller/tas/node_controller.go#L361
    Source: https://github.com/kubernetes-sigs/kueue/blob/v0.19.2/keps/2724-topology-aware-scheduling/README.md#tainted-nodes-treatment
    """
    ready = condition(node or {}, "Ready")
    if node is None or not ready:
        # Known issue kueue-pod-of-a-removed-node: this counts as no trouble, so pods that wait for it are not failed.
        return False, True
    patient, deserted = state.on("TASReplaceNodeOnPodTermination"), not occupied
    if ready["status"] != "True":
        overdue = state.api.now() - seconds_of(ready.get("lastTransitionTime")) >= FAILURE_DELAY
        # Known issue kueue-13043: under this gate the delay counts even while pods still run there.
        by_time = overdue and (not patient or state.on("TASReplaceNodeDueToNotReadyOverFixedTime"))
        return patient, by_time or (patient and deserted)
    if not state.on("TASReplaceNodeOnNodeTaints"):
        return False, False
    taints, tolerations = dig(node, "spec", "taints", default=()), []
    for name in pod_sets_there:
        flavors = (state.catalog.flavors[flavor] for flavor in entry.pod_set_assignments[name].flavors.values())
        tolerations.append([*entry.needs(name).tolerations, *(each for own in flavors for each in own.tolerations)])
    if any(untolerated(taints, own) for own in tolerations):
        return patient, deserted or not patient
    lasting = ([each for each in own if each.get("tolerationSeconds") is None] for own in tolerations)
    for_a_while = any(untolerated(taints, own) for own in lasting)
    return for_a_while, for_a_while and deserted
