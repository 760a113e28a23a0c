"""The kinds of object that matter to koord-scheduler's placement, and the fields that placecheck reads of them."""

from collections.abc import Iterator
from dataclasses import replace
from typing import Any

from placecheck.errors import Location
from placecheck.jobs import JOB_SCHEMAS, KINDS
from placecheck.kube.objects import Key, Obj, dig, key_of, outermost
from placecheck.kube.pods import node_of
from placecheck.kube.shapes import CORE_SCHEMAS, Schema
from placecheck.systems.koordinator import names

API_VERSION = "scheduling.koordinator.sh/v1alpha1"
# The coscheduling support of mpi-operator and Trainer uses scheduling.x-k8s.io, which Koordinator does not read.
POD_GROUP_VERSION = "scheduling.sigs.k8s.io/v1alpha1"
NETWORK = "ClusterNetworkTopology"

_NETWORK = {"spec!": {"networkTopologySpec!": [{"topologyLayer!": str, "parentTopologyLayer": str, "labelKey": [str]}]}}
_LABEL = ("metadata", "labels", names.POD_GROUP)


def _levels(network: Obj) -> list[str]:
    """The first label of each layer that has one, from the top."""
    below = {each.get("parentTopologyLayer", ""): each for each in network["spec"]["networkTopologySpec"]}
    labels, layer = [], below.pop("", None)
    while layer:
        labels += dig(layer, "labelKey", default=[])[:1]
        layer = below.pop(layer["topologyLayer"], None)
    return labels


def _is_pod_or_template(data: Any) -> bool:
    return isinstance(data, dict) and bool(dig(data, "spec", "containers"))


def _references(obj: Obj) -> Iterator[tuple[Location, Key]]:
    """What a pod or a job names, so that a name that leads nowhere can be pointed at."""
    own = key_of(obj)
    if own.kind == "Pod" and node_of(obj):
        return
    for location, template in outermost(obj, _is_pod_or_template):
        if name := dig(template, *_LABEL):
            yield (*location, *_LABEL), Key("PodGroup", own.namespace, str(name))
    if own.kind in KINDS and (of_kind := KINDS[own.kind].schema.references):
        yield from of_kind(obj)


_OWN = (
    Schema(NETWORK, (API_VERSION,), "clusternetworktopologies", False, _NETWORK, levels=_levels),
    Schema("Reservation", (API_VERSION,), "reservations", False, {}),
    Schema("PodGroup", (POD_GROUP_VERSION,), "podgroups", True, {"spec": {"minMember": int}}),
)
# A Workload is Kueue's. The replicas of a LeaderWorkerSet share their templates, and so cannot name a gang each.
# KubeRay's kinds are modelled only as Kueue runs them.
FOREIGN_KINDS = ("Workload", "LeaderWorkerSet", "StatefulSet", "RayCluster", "RayJob", "RayService")

SCHEMAS = {
    each.kind: replace(each, references=_references) if each.kind in (*KINDS, "Pod") else each
    for each in (*CORE_SCHEMAS, *_OWN, *JOB_SCHEMAS)
    if each.kind not in FOREIGN_KINDS
}
