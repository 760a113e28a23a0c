"""The kinds of object that matter to koord-scheduler's placement, and the fields that placecheck reads of them."""

from dataclasses import replace

from placecheck.jobs import JOB_SCHEMAS, KINDS
from placecheck.kube.objects import Obj, dig
from placecheck.kube.shapes import CORE_SCHEMAS, Schema
from placecheck.systems.koordinator.naming import references

API_VERSION = "scheduling.koordinator.sh/v1alpha1"
# The coscheduling support of mpi-operator and Trainer uses scheduling.x-k8s.io, which Koordinator does not read.
POD_GROUP_VERSION = "scheduling.sigs.k8s.io/v1alpha1"
NETWORK = "ClusterNetworkTopology"

_NETWORK = {"spec!": {"networkTopologySpec!": [{"topologyLayer!": str, "parentTopologyLayer": str, "labelKey": [str]}]}}


def _levels(network: Obj) -> list[str]:
    """The first label of each layer that has one, from the top."""
    below = {each.get("parentTopologyLayer", ""): each for each in network["spec"]["networkTopologySpec"]}
    labels, layer = [], below.pop("", None)
    while layer:
        labels += dig(layer, "labelKey", default=[])[:1]
        layer = below.pop(layer["topologyLayer"], None)
    return labels


_OWN = (
    Schema(NETWORK, (API_VERSION,), "clusternetworktopologies", False, _NETWORK, levels=_levels),
    Schema("Reservation", (API_VERSION,), "reservations", False, {}),
    Schema("PodGroup", (POD_GROUP_VERSION,), "podgroups", True, {"spec": {"minMember": int}}),
)
# A Workload is Kueue's. The replicas of a LeaderWorkerSet share their templates, and so cannot name a gang each.
FOREIGN_KINDS = ("Workload", "LeaderWorkerSet", "StatefulSet")

SCHEMAS = {
    each.kind: replace(each, references=references) if each.kind in (*KINDS, "Pod") else each
    for each in (*CORE_SCHEMAS, *_OWN, *JOB_SCHEMAS)
    if each.kind not in FOREIGN_KINDS
}
