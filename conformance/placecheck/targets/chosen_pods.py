"""Which of a job's pods a step means."""

from collections.abc import Sequence

from placecheck.jobs import KINDS, podgroup
from placecheck.jobs.base import role_of
from placecheck.kube.objects import Obj, Objects, labels_of
from placecheck.model.steps import Pods


def among(pods: Sequence[Obj], chosen: Pods, objects: Objects) -> list[Obj]:
    """Those of the job's `pods` that are chosen. They need not exist yet."""
    kind, job = KINDS.get(chosen.job.kind), objects.get(chosen.job)
    roles = kind.operated_roles(job, objects) if kind and job else podgroup.group_roles(pods)
    by_name = {role.name: role for role in roles}

    def is_chosen(pod: Obj) -> bool:
        role, labels = role_of(pod, roles) if kind else by_name[podgroup.role_name(pod)], labels_of(pod)
        if role is None or (kind and chosen.replica not in (None, kind.replica_of(pod))):
            return False
        return chosen.pod_set in (None, role.name) and chosen.rank in (None, role.rank(labels))

    return list(filter(is_chosen, pods))


def spell_pods(chosen: Pods) -> str:
    return "/".join(str(part) for part in (chosen.job.name, chosen.pod_set, chosen.rank) if part is not None)
