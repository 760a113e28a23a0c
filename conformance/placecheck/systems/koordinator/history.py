"""Telling a gang's first placement, which Koordinator makes as a whole, from what becomes of it later.

Once a gang has been bound, a pod that replaces a member or joins them is placed by itself, and nothing is promised:
https://github.com/koordinator-sh/koordinator/blob/v1.8.0/docs/proposals/scheduling/20220901-gang-scheduling.md#after-gang
"""

from collections.abc import Collection, Mapping, Sequence

from placecheck.kube.objects import Key, Obj, annotations_of, condition, created_at, dig, seconds_of
from placecheck.systems.koordinator import names
from placecheck.systems.koordinator.gangs import GangInfo, gaps, group_of


def _identities(pods: Sequence[Obj]) -> frozenset[str]:
    return frozenset(pod["metadata"].get("uid") or pod["metadata"]["name"] for pod in pods)


def _is_as_counted(bound: Sequence[Obj], unbound: Sequence[Obj]) -> bool:
    """Whether the pods that the scheduler says it bound together are all still there, and nobody has joined them."""
    counts = [count for pod in (*bound, *unbound) if (count := _count(pod))]
    return not counts or (all(map(_count, bound)) and set(counts) == {str(len(counts))})


def _count(pod: Obj) -> str | None:
    return annotations_of(pod).get(f"internal.{names.BOUND_WITH}") or annotations_of(pod).get(names.BOUND_WITH)


def _looks_first(gang_info: GangInfo, gang_infos: Mapping[str, GangInfo]) -> bool:
    """For a gang that was bound before anybody looked, as in a dump."""
    group = group_of(gang_info, gang_infos)
    bound, unbound = ([pod for each in group for pod in getattr(each, part)] for part in ("bound", "unbound"))
    bound_at = min(seconds_of(condition(pod, "PodScheduled").get("lastTransitionTime")) for pod in bound)
    created = max(map(created_at, (*bound, *unbound)))
    # A member that has its node by name, and is not bound yet, is on its way there.
    binding = any(dig(pod, "status", "nominatedNodeName") for pod in unbound)
    whole = _is_as_counted(bound, unbound) and not any(each.has_ended_pods for each in group)
    return whole and not (any(gaps(gang_info, gang_infos)) or binding or 0 < bound_at < created)


class History:
    def __init__(self) -> None:
        # By group: the pods with which it was first seen bound, or None once that is no longer how it stands.
        self._first: dict[tuple[str, ...], frozenset[str] | None] = {}
        self._has_looked = self._was_held = False

    def has_seen(self, holders: Collection[Key]) -> bool:
        """Whether unbound pods hold room now, or did at the last look."""
        seen, self._was_held = self._was_held or bool(holders), bool(holders)
        return seen

    def changed_since_bound(self, gang_infos: Mapping[str, GangInfo]) -> set[str]:
        """The gangs whose group has been bound, and has gained or lost a pod since."""
        first = {}
        for gang_info in (gang_info for gang_info in gang_infos.values() if gang_info.group not in first):
            bound = [pod for each in group_of(gang_info, gang_infos) for pod in each.bound]
            if gang_info.group in self._first:
                same = self._first[gang_info.group] == _identities(bound)
                first[gang_info.group] = self._first[gang_info.group] if same else None
            elif bound:
                given = any(names.GIVEN in annotations_of(pod) for pod in bound)
                whole = not given and (self._has_looked or _looks_first(gang_info, gang_infos))
                first[gang_info.group] = _identities(bound) if whole else None
        self._first, self._has_looked = first, True
        return {gang_info.id for gang_info in gang_infos.values() if first.get(gang_info.group, ()) is None}
