"""Plain pods that Kueue admits together, and a lone pod, which is a group of one. They have no operator."""

from collections.abc import Sequence

from placecheck.jobs.base import Role
from placecheck.kube.objects import Key, Obj, annotations_of, key_of, labels_of

QUEUE_NAME = "kueue.x-k8s.io/queue-name"
GROUP_NAME = "kueue.x-k8s.io/pod-group-name"
GROUP_SIZE = "kueue.x-k8s.io/pod-group-total-count"
GROUP_INDEX = "kueue.x-k8s.io/pod-group-pod-index"
GROUP_INDEX_LABEL = "kueue.x-k8s.io/pod-group-pod-index-label"
ROLE_HASH = "kueue.x-k8s.io/role-hash"


def group_name(pod: Obj) -> str | None:
    return annotations_of(pod).get(GROUP_NAME) or labels_of(pod).get(GROUP_NAME)


def job_key(pod: Obj) -> Key:
    key = key_of(pod)
    return key._replace(name=group_name(pod) or key.name)


def role_name(pod: Obj) -> str:
    """Kueue names a role by a hash of its pods' shape, unless they already carry a name for it."""
    return annotations_of(pod).get(ROLE_HASH, "main") if group_name(pod) else "main"


def group_roles(pods: Sequence[Obj]) -> list[Role]:
    by_role: dict[str, list[Obj]] = {}
    for pod in pods:
        by_role.setdefault(role_name(pod), []).append(pod)
    return [
        Role(name, len(own), own[0], index_label=annotations_of(own[0]).get(GROUP_INDEX_LABEL, GROUP_INDEX))
        for name, own in sorted(by_role.items())
    ]
