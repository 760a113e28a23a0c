"""Pods are placed only where they may run.

The KEP promises ready, schedulable nodes of the flavor and, where the topology reaches down to hosts, nodes that suit
each pod set's selector, required affinity and tolerations. In a dump, a node may have failed, or been cordoned, tainted
or removed, since; that is a note. So is a mismatch of labels on a node to which a pod was in fact bound.
"""

from collections.abc import Iterator

from placecheck.kube.nodes import Node
from placecheck.kube.pods import Needs
from placecheck.model.findings import Finding, Rule, Transition, Weight


def _objection(node: Node, needs: Needs | None) -> str | None:
    if not node.usable:
        return "is cordoned" if node.cordoned else "is not ready"
    return needs.obstacle(node) if needs else None


def judge(transition: Transition) -> Iterator[Finding]:
    after = transition.after
    for gang, pod_set, placement in after.placed():
        pool = after.pool_of(pod_set)
        if pool is None:
            continue
        needs = pod_set.needs.given({}, pool.tolerations) if placement.by_host else None
        bound = {pod.node for pod in pod_set.pods}
        for leaf in transition.added(gang, pod_set):
            nodes = after.leaves(pool, placement.levels).get(leaf, ())
            objections = [_objection(node, needs) for node in nodes] or [f"is no node or domain of flavor {pool.name}"]
            if all(objections):
                never_suited = bool(
                    needs and nodes and all(needs.mismatch(node) and node.name not in bound for node in nodes)
                )
                blamed = never_suited or not transition.is_dump
                yield Finding(
                    f"{'/'.join(leaf)} {objections[0]}"
                    + ("" if blamed else "; that may have changed since the admission"),
                    gang.key,
                    pod_set.name,
                    wanted="a node on which its pods may run",
                    observed=f"{'/'.join(leaf)}, which {objections[0]}",
                    weight=Weight.BROKEN if blamed else Weight.NOTE,
                )


RULE = Rule("eligible-node", judge)
