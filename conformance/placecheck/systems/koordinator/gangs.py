"""Koordinator's gangs, and their groups, as the pods and PodGroups of a cluster declare them."""

import re
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field

from placecheck.kube.objects import Obj, Objects, annotations_of, dig, key_of, labels_of
from placecheck.kube.pods import has_ended, node_of
from placecheck.systems.koordinator import names
from placecheck.systems.koordinator.wishes import Gathering, partners_of, spec_of


@dataclass(frozen=True)
class Charter:
    """What a gang has declared."""

    minimum: int
    # None leaves it to the scheduler's default.
    policy: str | None
    # The gangs that are bound together with it. It is normally among them.
    group: tuple[str, ...]
    spec: tuple[Gathering, ...] | None


@dataclass
class Crew:
    """One of Koordinator's gangs. It may be a part of a job, or span several."""

    # `namespace/name`
    id: str
    # None until its PodGroup exists, or one of its pods states a valid minimum.
    charter: Charter | None = None
    has_pod_group: bool = False
    # Those that have not ended, in the order of creation.
    pods: list[Obj] = field(default_factory=list)
    has_ended_pods: bool = False

    @property
    def group(self) -> tuple[str, ...]:
        return self.charter.group if self.charter else (self.id,)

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


def crew_id(pod: Obj) -> str | None:
    return f"{key_of(pod).namespace}/{name}" if (name := gang_name(pod)) else None


def _charter(own_id: str, minimum: int, annotations: Mapping[str, str]) -> Charter:
    policy = annotations.get(names.MATCH_POLICY) or annotations.get(names.OLD_MATCH_POLICY)
    return Charter(
        minimum,
        policy if policy in names.MATCH_POLICIES else None,
        partners_of(annotations) or (own_id,),
        spec_of(annotations),
    )


def _minimum(pod: Obj) -> int | None:
    text = labels_of(pod).get(names.OLD_MINIMUM) or annotations_of(pod).get(names.MINIMUM, "")
    valid = re.fullmatch(r"[+-]?[0-9]{1,20}", text) and -(2**31) <= int(text) < 2**31
    return int(text) if valid and not labels_of(pod).get(names.POD_GROUP) else None


def read_crews(objects: Objects) -> dict[str, Crew]:
    """Without a PodGroup, the first pod that states a valid minimum speaks for its gang."""
    crews: dict[str, Crew] = {}
    for obj in objects.of("PodGroup"):
        name = f"{key_of(obj).namespace}/{key_of(obj).name}"
        minimum = dig(obj, "spec", "minMember", default=0)
        crews[name] = Crew(name, _charter(name, minimum, annotations_of(obj)), has_pod_group=True)
    for pod in objects.of("Pod"):
        if (name_of_pod := crew_id(pod)) and not has_ended(pod):
            crew = crews.setdefault(name_of_pod, Crew(name_of_pod))
            crew.pods.append(pod)
            if crew.charter is None and (stated := _minimum(pod)) is not None:
                crew.charter = _charter(crew.id, stated, annotations_of(pod))
    for name_of_pod in crews.keys() & {crew_id(pod) or "" for pod in objects.of("Pod") if has_ended(pod)}:
        crews[name_of_pod].has_ended_pods = True
    return crews


def group_of(crew: Crew, crews: Mapping[str, Crew]) -> list[Crew]:
    """The gangs of its group that exist."""
    return [crews[name] for name in dict.fromkeys((*crew.group, crew.id)) if name in crews]


def gaps(crew: Crew, crews: Mapping[str, Crew]) -> Iterator[str]:
    """What keeps the gang out of the scheduler's queue. Meanwhile none of its pods says anything."""
    for name in dict.fromkeys((crew.id, *crew.group)):
        member = crews.get(name)
        if member is None:
            yield f"gang {name} of its group does not exist"
        elif member.charter is None:
            yield f"gang {name} has neither a PodGroup nor a valid min-available"
        elif len(member.pods) < member.charter.minimum:
            yield f"gang {name} has {len(member.pods)} of its minimum of {member.charter.minimum} pods"
