"""A host that has failed is replaced, or else its gang is evicted.

Kueue documents that a node has failed if it is gone, or once the workload's own pods have left it while it is not ready
or has a taint that they do not tolerate:
https://github.com/kubernetes-sigs/kueue/blob/v0.19.2/site/content/en/docs/concepts/topology_aware_scheduling.md#hot-swap-support

Each case is judged only under the gates that promise it, and a host that is not ready is not judged under the
simulator, which knows health by taints. Without fail-fast, or while Kueue may admit nothing, it is enough that the
Workload names a failed node. A lone pod cannot move, and a pod that has succeeded needs no host. In a dump it is a
note.
"""

from collections.abc import Iterator, Mapping
from functools import cached_property

from placecheck.kube.nodes import HOSTNAME, Node
from placecheck.kube.objects import Obj, holds, owner_of
from placecheck.kube.selectors import spell_taint, untolerated
from placecheck.model.findings import Finding, Rule, Transition
from placecheck.model.observation import Gang, PodSet, State
from placecheck.systems.kueue.catalog import Catalog
from placecheck.systems.kueue.excuses import quota_holders
from placecheck.systems.kueue.gates import is_on
from placecheck.systems.kueue.settings import blocks_admission
from placecheck.systems.kueue.workloads import gang_behind


def admitted_gangs(transition: Transition) -> Iterator[tuple[Obj, Gang]]:
    """Those that are meant to be running, each with its Workload."""
    for obj, _ in quota_holders(transition.after.objects):
        gang = transition.after.gangs.get(gang_behind(obj))
        if gang and gang.state is State.ADMITTED and not holds(obj, "Evicted"):
            yield obj, gang


class Hosts:
    """Which hosts Kueue has promised to take for failed."""

    def __init__(self, transition: Transition) -> None:
        self._after, self._terms = transition.after, transition.terms
        self.catalog = Catalog(transition.after.objects)

    @cached_property
    def _by_label(self) -> Mapping[str | None, Node]:
        return {node.labels.get(HOSTNAME): node for node in self._after.nodes.values()}

    def node(self, host: str) -> Node | None:
        """The node that a placement means by this name."""
        named = self._after.nodes.get(host)
        return named if named and named.labels.get(HOSTNAME) == host else self._by_label.get(host, named)

    def tolerations(self, pod_set: PodSet) -> list[Obj]:
        """Its own, and those that its flavors add."""
        flavors = filter(None, map(self.catalog.flavors.get, pod_set.flavors.values()))
        return [*pod_set.needs.tolerations, *(each for flavor in flavors for each in flavor.tolerations)]

    def failure(self, gang: Gang, pod_set: PodSet, host: str) -> str | None:
        """In what way the host has failed for this gang, if it has."""
        settings, node = self._terms.settings, self.node(host)
        if not self._after.nodes or not is_on(settings, "TASFailedNodeReplacement"):
            return None
        if node is None:
            return "is gone"
        if not node.ready:
            is_promised = is_on(settings, "TASReplaceNodeOnPodTermination") and not self._terms.simulated
            trouble = "is not ready" if is_promised else None
        else:
            is_promised = bool(node.taints) and "taint-replacement" in settings.features
            taint = untolerated(node.taints, self.tolerations(pod_set)) if is_promised else None
            trouble = f"has the untolerated taint {spell_taint(taint)}" if taint else None
        if trouble is None or any(pod.node == node.name for each in gang.pod_sets for pod in each.live_pods()):
            return None
        return f"{trouble}, and none of its pods runs there"


def _may_keep_looking(transition: Transition, obj: Obj, catalog: Catalog) -> bool:
    settings, queue = transition.terms.settings, catalog.queues.get(obj["status"]["admission"]["clusterQueue"])
    is_turned_away = queue is None or bool(catalog.turns_away(queue, obj["metadata"]["namespace"]))
    return is_turned_away or blocks_admission(settings) or not is_on(settings, "TASFailedNodeReplacementFailFast")


def judge(transition: Transition) -> Iterator[Finding]:
    hosts = Hosts(transition)
    for obj, gang in admitted_gangs(transition):
        is_lone_pod = gang.key.kind in ("Pod", "Deployment") and owner_of(obj) is not None
        if is_lone_pod or (gang.mending and _may_keep_looking(transition, obj, hosts.catalog)):
            continue
        for pod_set in (each for each in gang.pod_sets if each.is_on_hosts):
            failures = ((leaf[-1], hosts.failure(gang, pod_set, leaf[-1])) for leaf in pod_set.places_in_use())
            if failed := next((f"{host} {failure}" for host, failure in failures if failure), None):
                yield Finding(
                    f"it keeps a host that has failed: {failed}",
                    gang.key,
                    pod_set.name,
                    wanted="the host replaced, or the job evicted",
                    observed="admitted, on the same host",
                    weight=transition.weight_at_rest,
                )


RULE = Rule("replacement-due", judge, assumes_defaults=True)
