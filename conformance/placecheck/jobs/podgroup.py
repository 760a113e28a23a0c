"""Plain pods that are admitted together, and a lone pod, which is a group of one. They have no operator."""

from collections.abc import Sequence

from pydantic import Field

from placecheck.errors import FieldError
from placecheck.jobs.base import Role
from placecheck.jobs.section import MAX_MEMBERS, JobSection, Outline, Positive, Sized
from placecheck.jobs.templates import Scope
from placecheck.jobs.workload import INDEX
from placecheck.kube.objects import Key, Obj, annotations_of, key_of, labels_of, merged
from placecheck.model.fields import Name

QUEUE_NAME = "kueue.x-k8s.io/queue-name"
GROUP_NAME = "kueue.x-k8s.io/pod-group-name"
GROUP_SIZE = "kueue.x-k8s.io/pod-group-total-count"
GROUP_INDEX = "kueue.x-k8s.io/pod-group-pod-index"
GROUP_INDEX_LABEL = "kueue.x-k8s.io/pod-group-pod-index-label"
ROLE_HASH = "kueue.x-k8s.io/role-hash"
# For a system that has no words of its own for these: annotations that name a pod's job and its role.
JOB = "placecheck.test/job"
ROLE = "placecheck.test/role"


def group_name(pod: Obj) -> str | None:
    return annotations_of(pod).get(GROUP_NAME) or labels_of(pod).get(GROUP_NAME)


def job_key(pod: Obj) -> Key:
    key = key_of(pod)
    return key._replace(name=annotations_of(pod).get(JOB) or group_name(pod) or key.name)


def is_replaceable(pod: Obj) -> bool:
    """Whether whoever made the pod would make another if it failed."""
    return bool(group_name(pod)) or ROLE in annotations_of(pod)


def role_name(pod: Obj) -> str:
    """Kueue names a role by a hash of its pods' shape, unless they already carry a name for it."""
    return annotations_of(pod).get(ROLE_HASH if group_name(pod) else ROLE, "main")


def _index_label(pod: Obj) -> str:
    return INDEX if ROLE in annotations_of(pod) else annotations_of(pod).get(GROUP_INDEX_LABEL, GROUP_INDEX)


def group_roles(pods: Sequence[Obj]) -> list[Role]:
    by_role: dict[str, list[Obj]] = {}
    for pod in pods:
        by_role.setdefault(role_name(pod), []).append(pod)
    return [Role(name, len(own), own[0], index_label=_index_label(own[0])) for name, own in sorted(by_role.items())]


class Pod(JobSection):
    outline = Outline()
    name: Name = Field(alias="pod", description="The name of a lone pod.")

    def objects(self, scope: Scope) -> list[Obj]:
        metadata = {"name": self.name, "namespace": self.namespace}
        return [merged({"apiVersion": "v1", "kind": "Pod", **self.render(scope)}, {"metadata": metadata})]


class PodGroup(JobSection):
    outline = Outline(pod_sets="roles")
    name: Name = Field(alias="podgroup", description="The name of a group of plain pods.")
    pods: Positive = Field(1, description="How many pods, if they are all alike.")
    roles: dict[Name, Sized] = Field(default_factory=dict, description="Unlike pods, by role.")

    def objects(self, scope: Scope) -> list[Obj]:
        roles = self.roles or {"main": Sized(pods=self.pods)}
        if not any(own.pods for own in roles.values()):
            raise FieldError(("roles",), "a group needs at least one pod")
        if sum(own.pods for own in roles.values()) > MAX_MEMBERS:
            raise FieldError(("roles" if self.roles else "pods",), f"more than the limit of {MAX_MEMBERS:,} pods")
        members = [(name, self.but(own).render(scope)) for name, own in roles.items() for _ in range(own.pods)]
        pods = []
        for index, (role, template) in enumerate(members):
            metadata = {
                "name": f"{self.name}-{index}",
                "namespace": self.namespace,
                "labels": {GROUP_NAME: self.name, GROUP_INDEX: str(index)},
                "annotations": {GROUP_SIZE: str(len(members)), ROLE_HASH: role},
            }
            pods.append(merged({"apiVersion": "v1", "kind": "Pod", **template}, {"metadata": metadata}))
        return pods
