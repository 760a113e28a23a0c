"""What a capture keeps of Koordinator's kinds, marks and configuration. Pods stand for their jobs."""

import json
from dataclasses import replace
from typing import Any

from placecheck.capture import allowed
from placecheck.capture import sieve as keep
from placecheck.capture.allowed import NODE, metadata
from placecheck.capture.names import JOB
from placecheck.capture.sieve import DIGITS, Keeper, Sieve, name
from placecheck.jobs import podgroup
from placecheck.jobs.job import COMPLETION_INDEX
from placecheck.jobs.jobset import REPLICATED_JOB
from placecheck.jobs.kubeflow import REPLICA_INDEX, REPLICA_TYPE
from placecheck.jobs.mpijob import JOB_ROLE
from placecheck.jobs.workload import INDEX
from placecheck.kube.objects import Obj
from placecheck.kube.resizes import held_spec
from placecheck.systems.koordinator import names
from placecheck.systems.koordinator.annotations import hint_of, partners_of, spec_of, spec_text
from placecheck.systems.koordinator.network import NETWORK_KEY
from placecheck.systems.koordinator.schemas import NETWORK

# Stands for any of Koordinator's marks that placecheck does not know, such as a class of service.
UNKNOWN_MARK = "koordinator.sh/unknown"
_LAYER = name("layer", fixed=(names.CLUSTER_LAYER, names.NODE_LAYER))
_POLICY = set(names.MATCH_POLICIES)


# These three hold JSON. They are read as the scheduler reads them, and written anew.
@keep.text
def _hint(given: str, sieve: Sieve) -> str:
    hint = hint_of({names.HINT: given})
    nodes = {"nodeNames": hint.only, "preferredNodeNames": hint.preferred}
    kept = {field: sieve(list(own), [NODE]) for field, own in nodes.items() if own}
    return given and ("malformed" if hint.malformed else json.dumps(kept))


@keep.text
def _topology(given: str, sieve: Sieve) -> str | None:
    spec = spec_of({names.TOPOLOGY_SPEC: given})
    return None if spec is None else spec_text(replace(each, layer=_LAYER(each.layer, sieve)) for each in spec)


@keep.text
def _group(given: str, sieve: Sieve) -> str | None:
    gangs = [each.rpartition("/")[::2] for each in partners_of({names.GROUP: given})]
    kept = [f"{sieve.names('namespace', space)}/{sieve.names(JOB, gang, space)}" for space, gang in gangs]
    return json.dumps(kept) if kept else None


def _noting_unknowns(known: Any) -> Keeper:
    def marks(given: Any, sieve: Sieve) -> Any:
        kept = sieve(given, known)
        return kept | {UNKNOWN_MARK: ""} if kept is not None and any(map(names.is_unknown, given)) else kept

    return marks


_GANG_ANNOTATIONS = {
    names.GROUP: _group,
    names.TOPOLOGY_SPEC: _topology,
    names.MODE: {"Strict", "NonStrict"},
    names.MATCH_POLICY: _POLICY,
    names.OLD_MATCH_POLICY: _POLICY,
    names.WAITING_TIME: keep.DURATION,
}
_ANNOTATIONS = {
    **dict.fromkeys((names.GANG_NAME, podgroup.JOB), name(JOB)),
    **dict.fromkeys((names.MINIMUM, names.TOTAL, names.TOPOLOGY_INDEX), DIGITS),
    **dict.fromkeys((names.BOUND_WITH, f"internal.{names.BOUND_WITH}"), DIGITS),
    **dict.fromkeys((names.HINT, names.OLD_HINT), _hint),
    **_GANG_ANNOTATIONS,
    names.RELATED: name("related"),
    names.GIVEN: {"true"},
    podgroup.ROLE: name("set"),
}
_LABELS = {
    **dict.fromkeys((names.POD_GROUP, names.OLD_GANG_NAME), name(JOB)),
    **dict.fromkeys((REPLICATED_JOB, JOB_ROLE, REPLICA_TYPE), name("set")),
    **dict.fromkeys((names.OLD_MINIMUM, INDEX, REPLICA_INDEX, COMPLETION_INDEX), DIGITS),
}
_LAYERS = [{"topologyLayer": _LAYER, "parentTopologyLayer": _LAYER, "labelKey": [keep.label_key]}]


def _pod_spec(given: Any, sieve: Sieve) -> Obj | None:
    """Whatever the cluster calls the scheduler, a capture calls it by its usual name."""
    spec = allowed.pod_spec(given, sieve)
    if spec is not None and sieve.scheduler and given.get("schedulerName") == sieve.scheduler:
        spec["schedulerName"] = names.SCHEDULER
    return spec


_POD = allowed.pod(_noting_unknowns(_LABELS), _noting_unknowns(_ANNOTATIONS), _pod_spec)


def _pod(given: Obj, sieve: Sieve) -> Any:
    """One that is being resized is kept at the size that it holds, as the statuses of its containers are not."""
    return sieve(given | {"spec": held_spec(given)}, _POD)


# Whatever a message may name comes before it.
KINDS = {
    NETWORK: {
        "metadata": {"name": name("network", fixed=[NETWORK_KEY.name])},
        "spec": {"networkTopologySpec": _LAYERS},
    },
    "Reservation": {"metadata": metadata("reservation")},
    "Node": allowed.node({names.NODE_RESERVATION: keep.presence("{}")}),
    "PodGroup": {
        "metadata": metadata(JOB, annotations=_GANG_ANNOTATIONS),
        "spec": {"minMember": int, "scheduleTimeoutSeconds": int},
    },
    "Pod": _pod,
}
CONFIG = {
    **dict.fromkeys(("hints", "topologyManager", "awareNetworkTopology", "enablePreemption"), bool),
    "maxHintNodes": int,
    "defaultMatchPolicy": _POLICY,
}
