"""What a capture keeps of Kubernetes' own kinds. A field that is not named here never reaches a file."""

import re
from typing import Any

from placecheck.capture import sieve as keep
from placecheck.capture.names import ADDRESS, JOB, PLACE, UID
from placecheck.capture.sieve import DIGITS, TIME, Keeper, Sieve, name
from placecheck.capture.vocabulary import installed
from placecheck.kube.constraints import has_persistent_volumes
from placecheck.kube.nodes import HOSTNAME
from placecheck.kube.objects import Obj
from placecheck.kube.pods import KUBE_SCHEDULER

NODE = name(PLACE)
QUANTITIES = keep.by_resource(keep.quantity)
_EFFECTS = {"NoSchedule", "PreferNoSchedule", "NoExecute"}
_OPERATORS = {"In", "NotIn", "Exists", "DoesNotExist", "Gt", "Lt", "Equal"}
TAINTS = [keep.keyed({"effect": _EFFECTS})]
TOLERATIONS = [keep.keyed({"operator": _OPERATORS, "effect": _EFFECTS, "tolerationSeconds": int})]
_REQUIREMENTS = [keep.keyed({"operator": _OPERATORS})]
LABEL_SELECTOR = {"matchLabels": keep.selector, "matchExpressions": _REQUIREMENTS}
_TERM = {
    "matchExpressions": _REQUIREMENTS,
    "matchFields": [{"key": {"metadata.name"}, "operator": _OPERATORS, "values": [NODE]}],
}
_RESOURCES = {"requests": QUANTITIES, "limits": QUANTITIES}
_PORT = {
    "containerPort": int,
    "hostPort": int,
    "protocol": {"TCP", "UDP", "SCTP"},
    "hostIP": name(ADDRESS, fixed=["0.0.0.0"]),
}
_CONTAINERS = [{"resources": _RESOURCES, "restartPolicy": {"Always"}, "ports": [_PORT]}]
_OTHER_PODS = keep.presence({"requiredDuringSchedulingIgnoredDuringExecution": [{"topologyKey": HOSTNAME}]})
_SCHEDULER = keep.text(lambda given, _: KUBE_SCHEDULER if given in ("", KUBE_SCHEDULER) else "another-scheduler")
_GATE = keep.text(lambda given, _: given if given in installed().scheduling_gates else "placecheck.test/gate")
_POD_REASONS = {"Unschedulable", "SchedulingGated", "PreemptionByScheduler"}
REASON = keep.text(lambda given, _: given if given in _POD_REASONS or given in installed().reasons else "Other")
_WORD = re.compile(r"[^\s\"(),:;=\[\]{}]*[^\s\"(),:;=\[\]{}.]")
_NUMBER = re.compile(r"[0-9]{1,6}(m|k|[KMGTPE]i?|/[0-9]{1,6})?")
# Plain English, and the words of Kubernetes.
_WORDS = frozenset(
    """
    _ a above accommodate additional affinity after all allow allows already and another anti-affinity any are assign
    assigned at attempted available be been blocked can candidate cannot capacity character check child claims
    considered constraints contain could couldn't cpu current deactivated device devices didn't does doesn't domain
    domains due end enough error exceed exceeded excluded exist failed find fit fits for found free gates had has have
    helpful in inactive incoming input insufficient invalid is json layer level limit limitrange longer many match max
    maximum member memory more must name namespace needed network new no node nodes nodeselector noexecute noschedule
    not nvidia.com/gpu of one only out pending planned plugin pod pod's pods ports preemption previously rejected
    request requested requests resource resources rules s satisfy scheduler scheduling selector set slice specified
    stopped supports taint than the timeout to too topology total unavailable unexpected unmarshal unschedulable
    untolerated unused usage validation victims volume were with affinity/selector cluster
    """.split()  # noqa: SIM905 - As a list it would take a line for each word.
)

_CLAIM = {"name": name("claim"), "resourceClaimName": name("claim"), "resourceClaimTemplateName": name("template")}
_POD_SPEC = {
    "schedulerName": _SCHEDULER,
    "nodeName": NODE,
    "containers": _CONTAINERS,
    "initContainers": _CONTAINERS,
    "resources": _RESOURCES,
    "overhead": QUANTITIES,
    "runtimeClassName": name("runtime"),
    "priority": int,
    "preemptionPolicy": {"Never"},
    "hostNetwork": bool,
    "nodeSelector": keep.selector,
    "tolerations": TOLERATIONS,
    "schedulingGates": [{"name": _GATE}],
    "affinity": {
        "nodeAffinity": {
            "requiredDuringSchedulingIgnoredDuringExecution": {"nodeSelectorTerms": [_TERM]},
            "preferredDuringSchedulingIgnoredDuringExecution": [{"weight": int, "preference": _TERM}],
        },
        "podAffinity": _OTHER_PODS,
        "podAntiAffinity": _OTHER_PODS,
    },
    # The rules do not blame a scheduler for holding back a pod that has one of these, so they must know of them.
    "topologySpreadConstraints": keep.presence([{"topologyKey": HOSTNAME}]),
    "resourceClaims": [_CLAIM],
}


def pod_spec(given: Any, sieve: Sieve) -> Obj | None:
    spec: Obj | None = sieve(given, _POD_SPEC)
    if spec is None:
        return None
    for container in (*spec.get("containers", ()), *spec.get("initContainers", ())):
        if ports := [each for each in container.pop("ports", ()) if each.get("hostPort") or spec.get("hostNetwork")]:
            container["ports"] = ports
    if has_persistent_volumes(given):
        spec["volumes"] = [{"name": "volume", "persistentVolumeClaim": {}}]
    return spec


@keep.text
def _message(said: str, sieve: Sieve) -> str:
    """A scheduler's message, word by word. Names, small numbers and the scheduler's own vocabulary pass."""

    def known(word: str) -> str | None:
        if word.lower() in _WORDS or word.lower() in installed().words or _NUMBER.fullmatch(word):
            return word
        return sieve.names.mentioned(word, sieve.namespace)

    previous = ""

    def sift(found: re.Match[str]) -> str:
        nonlocal previous
        word, sort = found[0], installed().announcers.get(previous)
        previous = word.lower()
        announced = sort and sieve.names.mentioned(word, sieve.namespace, sort)
        return announced or known(word) or "/".join(known(part) or "_" for part in word.split("/", 2))

    return _WORD.sub(sift, said)


def conditions(*types: str, explained: str = "") -> Keeper:
    """Those of these types. One of the type `explained` keeps its message while it is false."""
    fields = {"type": set(types), "status": {"True", "False", "Unknown"}, "lastTransitionTime": TIME}

    def one(given: Any, sieve: Sieve) -> Any:
        if not isinstance(given, dict) or given.get("type") not in types:
            return None
        says = {"message": _message} if (given["type"], given.get("status")) == (explained, "False") else {}
        return sieve(given, fields | {"reason": REASON} | says)

    return lambda given, sieve: sieve(given, [one])


def referred_labels(given: Any, sieve: Sieve) -> Obj | None:
    """The labels of a node or a namespace that something selects by."""
    if not isinstance(given, dict):
        return None
    wanted = (key for key in given if isinstance(given[key], str) and (sieve.open_ended or key in sieve.referred))
    return {sieve.key(key): sieve.value(key, given[key]) for key in wanted}


def pod_labels(own: Obj) -> Keeper:
    """The system's own, and those that number a pod."""

    def labels(given: Any, sieve: Sieve) -> Obj | None:
        kept: Obj | None = sieve(given, own)
        if kept is None:
            return None
        numbers = (key for key in given if key not in own and (sieve.open_ended or key in sieve.ranking))
        return kept | {sieve.key(key): given[key] for key in numbers if DIGITS(given[key], sieve)}

    return labels


def metadata(sort: str, **more: Any) -> Obj:
    return {"name": name(sort), "namespace": name("namespace"), **more}


def pod(labels: Keeper, annotations: Any, spec: Keeper = pod_spec) -> Obj:
    return {
        "metadata": metadata(JOB, labels=labels, annotations=annotations, **LIFE),
        "spec": spec,
        "status": {
            # A pod that starts to run changes nothing for a scheduler.
            "phase": {"Succeeded", "Failed"},
            "nominatedNodeName": NODE,
            "conditions": conditions("PodScheduled", "DisruptionTarget", explained="PodScheduled"),
        },
    }


def node(annotations: Obj) -> Obj:
    return {
        "metadata": metadata(PLACE, labels=referred_labels, annotations=annotations),
        "spec": {"taints": TAINTS, "unschedulable": bool},
        "status": {"allocatable": QUANTITIES, "capacity": QUANTITIES, "conditions": conditions("Ready")},
    }


LIFE = {"uid": name(UID), "creationTimestamp": TIME, "deletionTimestamp": TIME}
_LIMITS = {"type": {"Container", "Pod", "PersistentVolumeClaim"}} | dict.fromkeys(
    ("min", "max", "default", "defaultRequest"), QUANTITIES
)
NAMESPACE = {"metadata": metadata("namespace", labels=referred_labels)}
LIMIT_RANGE = {"metadata": metadata("limits"), "spec": {"limits": [_LIMITS]}}
RUNTIME_CLASS = {
    "metadata": metadata("runtime"),
    "overhead": {"podFixed": QUANTITIES},
    "scheduling": {"nodeSelector": keep.selector, "tolerations": TOLERATIONS},
}
