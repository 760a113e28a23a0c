"""Pods are placed only where they may run.

Kueue documents that it uses only ready, schedulable nodes of the flavor:
https://github.com/kubernetes-sigs/kueue/blob/v0.19.2/site/content/en/docs/concepts/topology_aware_scheduling.md#capacity-calculation
Where the topology reaches down to hosts, it also pins each pod to one ("Hot swap support" on that page). That node has
to suit the pod's selector, required affinity and tolerations, or by Kubernetes' own rules the pod can never start.

In a dump, a node may have failed, or been cordoned, tainted or removed, since; that is a note. So is a mismatch of
labels on a node to which a pod was in fact bound, and a node that was lost together with others in this very step.
Where hosts are left to kube-scheduler's filters, a host that is not ready or is cordoned is a note if those let the pod
onto it: https://github.com/kubernetes-sigs/kueue/pull/14203
"""

from collections.abc import Iterator, Sequence

from placecheck.judge.changes import changed_piecemeal
from placecheck.kube.nodes import Node
from placecheck.kube.pods import Needs
from placecheck.kube.selectors import has_labels
from placecheck.model.findings import Finding, Rule, Transition, Weight
from placecheck.model.observation import Observation, PodSet, Pool, Values


def _objection(nodes: Sequence[Node], pool: Pool, needs: Needs | None) -> str | None:
    """What speaks against a leaf, if something does against each of its nodes."""

    def against(node: Node) -> str | None:
        if not node.usable:
            return "is cordoned" if node.cordoned else "is not ready"
        return needs.obstacle(node) if needs else None

    if not nodes:
        return f"is no node or domain of {pool}"
    return against(nodes[0]) if all(map(against, nodes)) else None


def _never_suited(observation: Observation, pool: Pool, levels: Values, leaf: Values, pod_set: PodSet) -> str | None:
    """What is wrong with a host's labels, which seldom change. A pod that is bound there shows that they did."""
    nodes = observation.leaves(Pool("", levels), levels).get(leaf, ())
    if not nodes or {node.name for node in nodes} & {pod.node for pod in pod_set.pods}:
        return None
    mismatches = [
        pod_set.needs.mismatch(node) if has_labels(node.labels, pool.selector) else f"is not of {pool}"
        for node in nodes
    ]
    return mismatches[0] if all(mismatches) else None


def judge(transition: Transition) -> Iterator[Finding]:
    after = transition.after
    for gang, pod_set, placement in after.placed():
        pool, levels = after.pool_of(pod_set), placement.levels
        if pool is None or (transition.is_dump and not after.nodes):
            continue
        needs = pod_set.needs.given({}, pool.tolerations) if placement.by_host else None
        for leaf in transition.added(gang, pod_set):
            nodes = after.nodes_of(pod_set, leaf)
            objection = _objection(nodes, pool, needs)
            if objection is None:
                continue
            passes_filters = needs and any(not (needs.is_cordoned_off(each) or needs.obstacle(each)) for each in nodes)
            if passes_filters and transition.terms.simulated:
                message = f"{'/'.join(leaf)} {objection}, but no taint keeps the pods off it"
                yield Finding(message, gang.key, pod_set.name, weight=Weight.NOTE)
                continue
            if transition.is_dump:
                lasting = _never_suited(after, pool, levels, leaf, pod_set) if needs else None
                objection, blamed = lasting or objection, bool(lasting)
            else:
                was_unfit = _objection(transition.before.leaves(pool, levels).get(leaf, ()), pool, needs)
                blamed = bool(was_unfit) or not changed_piecemeal(transition)
            yield Finding(
                f"{'/'.join(leaf)} {objection}" + ("" if blamed else "; that may have changed since the admission"),
                gang.key,
                pod_set.name,
                wanted="a node on which its pods may run",
                observed=f"{'/'.join(leaf)}, which {objection}",
                weight=Weight.BROKEN if blamed else Weight.NOTE,
            )


RULE = Rule("eligible-node", judge, of_decisions=True)
