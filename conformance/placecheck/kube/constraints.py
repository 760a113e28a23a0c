"""What kube-scheduler's filters check of a pod besides its needs."""

from collections.abc import Iterator

from placecheck.kube.objects import Obj, dig

_NODE_FREE_VOLUMES = {"name", "configMap", "secret", "projected", "downwardAPI", "emptyDir", "hostPath", "image"}


def repels(pod: Obj) -> bool:
    """Whether the pod has a say in where others go."""
    return any(dig(pod, "spec", "affinity", field) for field in ("podAffinity", "podAntiAffinity"))


def required_terms(spec: Obj, affinity: str) -> list[Obj]:
    """What a pod's spec demands under `podAffinity` or `podAntiAffinity`."""
    return list(dig(spec, "affinity", affinity, "requiredDuringSchedulingIgnoredDuringExecution", default=()))


def has_persistent_volumes(spec: Obj) -> bool:
    volumes = spec["volumes"] if isinstance(spec.get("volumes"), list) else []
    return any(isinstance(each, dict) and each.keys() - _NODE_FREE_VOLUMES for each in volumes)


def other_constraints(pod: Obj) -> Iterator[str]:
    """What else may keep a pod, or the pods of a template, off a node."""
    spec = pod["spec"]
    containers = [*spec["containers"], *spec.get("initContainers", ())]
    ports = [port for each in containers if isinstance(each.get("ports"), list) for port in each["ports"]]
    found = {
        "host ports": any(spec.get("hostNetwork") or dig(port, "hostPort") for port in ports),
        "pod affinity": repels(pod),
        "topology spread constraints": spec.get("topologySpreadConstraints"),
        "persistent volumes": has_persistent_volumes(spec),
        "resource claims": spec.get("resourceClaims"),
    }
    return (what for what, has in found.items() if has)
