"""Koordinator's gangs, and their groups, as the pods and PodGroups of a cluster declare them."""

import re
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field

from placecheck.kube.objects import Obj, Objects, annotations_of, dig, key_of, labels_of
from placecheck.kube.pods import has_ended, node_of
from placecheck.model.observation import PodSet
from placecheck.systems.koordinator import names
from placecheck.systems.koordinator.annotations import Gathering, partners_of, spec_of


@dataclass
class GangInfo:
    """One of Koordinator's gangs. It may be a part of a job, or span several."""

    # `namespace/name`
    id: str
    # The gangs that are bound together with it. It is normally among them.
    group: tuple[str, ...]
    # False until its PodGroup exists, or one of its pods states a valid minimum.
    is_declared: bool = False
    minimum: int = 0
    stated_policy: str = ""
    # Its network topology spec. None if it has none, and is then not placed by a plan.
    gatherings: tuple[Gathering, ...] | None = None
    # Those that have not ended, in the order of creation.
    pods: list[Obj] = field(default_factory=list)
    has_ended_pods: bool = False

    def declare(self, minimum: int, annotations: Mapping[str, str]) -> None:
        """Take over what its PodGroup, or one of its pods, says."""
        self.is_declared, self.minimum = True, minimum
        self.group = partners_of(annotations) or self.group
        self.stated_policy = annotations.get(names.MATCH_POLICY) or annotations.get(names.OLD_MATCH_POLICY, "")
        self.gatherings = spec_of(annotations)

    def policy(self, default: str) -> str:
        """Its match policy."""
        return self.stated_policy if self.stated_policy in names.MATCH_POLICIES else default

    @property
    def bound(self) -> list[Obj]:
        return [pod for pod in self.pods if node_of(pod)]

    @property
    def unbound(self) -> list[Obj]:
        return [pod for pod in self.pods if not node_of(pod)]


def gang_name(pod: Obj) -> str | None:
    """Of a pod, or of a template."""
    labels = labels_of(pod)
    return labels.get(names.POD_GROUP) or labels.get(names.OLD_GANG_NAME) or annotations_of(pod).get(names.GANG_NAME)


def gang_id(pod: Obj) -> str | None:
    return f"{key_of(pod).namespace}/{name}" if (name := gang_name(pod)) else None


def _minimum(pod: Obj) -> int | None:
    text = labels_of(pod).get(names.OLD_MINIMUM) or annotations_of(pod).get(names.MINIMUM, "")
    valid = re.fullmatch(r"[+-]?[0-9]{1,20}", text) and -(2**31) <= int(text) < 2**31
    return int(text) if valid and not labels_of(pod).get(names.POD_GROUP) else None


def read_gang_infos(objects: Objects) -> dict[str, GangInfo]:
    """Without a PodGroup, the first pod that states a valid minimum speaks for its gang."""
    gang_infos: dict[str, GangInfo] = {}
    for obj in objects.of("PodGroup"):
        name = f"{key_of(obj).namespace}/{key_of(obj).name}"
        gang_infos[name] = GangInfo(name, (name,))
        gang_infos[name].declare(dig(obj, "spec", "minMember", default=0), annotations_of(obj))
    for pod in objects.of("Pod"):
        if (name_of_pod := gang_id(pod)) and not has_ended(pod):
            gang_info = gang_infos.setdefault(name_of_pod, GangInfo(name_of_pod, (name_of_pod,)))
            gang_info.pods.append(pod)
            if not gang_info.is_declared and (stated := _minimum(pod)) is not None:
                gang_info.declare(stated, annotations_of(pod))
    for name_of_pod in gang_infos.keys() & {gang_id(pod) or "" for pod in objects.of("Pod") if has_ended(pod)}:
        gang_infos[name_of_pod].has_ended_pods = True
    return gang_infos


def group_of(gang_info: GangInfo, gang_infos: Mapping[str, GangInfo]) -> list[GangInfo]:
    """The gangs of its group that exist."""
    return [gang_infos[name] for name in dict.fromkeys((*gang_info.group, gang_info.id)) if name in gang_infos]


def gaps(gang_info: GangInfo, gang_infos: Mapping[str, GangInfo]) -> Iterator[str]:
    """What keeps the gang out of the scheduler's queue. Meanwhile none of its pods says anything."""
    for name in dict.fromkeys((gang_info.id, *gang_info.group)):
        member = gang_infos.get(name)
        if member is None:
            yield f"gang {name} of its group does not exist"
        elif not member.is_declared:
            yield f"gang {name} has neither a PodGroup nor a valid min-available"
        elif len(member.pods) < member.minimum:
            yield f"gang {name} has {len(member.pods)} of its minimum of {member.minimum} pods"


def gangs_in(pod_set: PodSet, objects: Objects, *, whole_groups: bool = False) -> list[GangInfo]:
    """The gangs to which the pods of the pod set belong, or else all gangs of their groups."""
    gang_infos, ids = read_gang_infos(objects), {gang_id(obj) for pod in pod_set.pods if (obj := objects.get(pod.key))}
    own = [each for each in gang_infos.values() if each.id in ids]
    return [fellow for each in own for fellow in group_of(each, gang_infos)] if whole_groups else own
