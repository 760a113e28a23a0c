"""Keeping finished gangs out of the observer's way. Otherwise each step of a run costs more than the last.

The answer is that of an observer that reads everything anew, against which this is tested.
"""

from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from typing import NamedTuple

from placecheck.jobs import KINDS
from placecheck.kube.objects import Key, Obj, Objects, annotations_of, key_of
from placecheck.kube.pods import has_ended, node_of
from placecheck.model.observation import Gang, State
from placecheck.systems.kueue import names
from placecheck.systems.kueue.workloads import chain_of, gang_behind

# Fewer finished gangs than this are read sooner than they are set aside.
AT_A_TIME = 4
_KINDS = tuple(dict.fromkeys(("Workload", "Pod", *KINDS)))
_LINKS = frozenset((names.ELASTIC, names.SLICE_CHAIN, names.REPLACES))

ByKind = Mapping[str, Sequence[Obj]]
_Chain = tuple[str, str]


class _Sources(NamedTuple):
    """What a gang was read from."""

    chain: _Chain
    # Its Workload, its pods and its job.
    objects: Sequence[Obj]


class FinishedGangs:
    """A gang stays aside until one of its objects changes or goes, or another object may belong to it."""

    def __init__(self) -> None:
        self._gangs: dict[Key, Gang] = {}
        self._sources: dict[Key, _Sources] = {}
        # The key of a gang, by the id of each of its objects and by its chain.
        self._by_id: dict[int, Key] = {}
        self._by_chain: dict[_Chain, Key] = {}

    def left_to_read(self, objects: Objects) -> ByKind:
        """The Workloads, pods and jobs that belong to no gang that is aside."""
        left = {kind: objects.other_than(kind, self._by_id) for kind in _KINDS}
        if self._gangs and (disturbed := set(self._disturbed(left, objects))):
            for key in disturbed:
                self._take_back(key)
            return self.left_to_read(objects)
        return left

    def _disturbed(self, left: ByKind, objects: Objects) -> Iterator[Key]:
        if sum(len(objects.of(kind)) - len(left[kind]) for kind in _KINDS) < len(self._by_id):
            present = {id(obj) for kind in _KINDS for obj in objects.of(kind)}
            yield from (key for identity, key in self._by_id.items() if identity not in present)
        keys = (*(key_of(obj) for own in left.values() for obj in own), *map(gang_behind, left["Workload"]))
        yield from (key for key in keys if key in self._gangs)
        chains = (chain_of(obj, objects) for obj in (*left["Workload"], *left["Pod"]))
        yield from (self._by_chain[chain] for chain in chains if chain in self._by_chain)

    def _take_back(self, key: Key) -> None:
        sources = self._sources.pop(key)
        del self._gangs[key], self._by_chain[sources.chain]
        for obj in sources.objects:
            self._by_id.pop(id(obj), None)

    def added_to(self, gangs: dict[Key, Gang], objects: Objects) -> dict[Key, Gang]:
        """The gangs that were read and those that are aside, in the order of their Workloads."""
        if not self._gangs:
            return gangs
        keys = [self._by_id.get(id(obj)) or gang_behind(obj) for obj in objects.of("Workload")]
        every = self._gangs | gangs
        return {key: every[key] for key in keys}

    def set_aside(self, gangs: Mapping[Key, Gang], read: ByKind, objects: Objects) -> None:
        """Of the gangs of the Workloads that were `read`, those that have finished and have no tie to any other."""
        if sum(gang.state is State.FINISHED for gang in gangs.values()) < AT_A_TIME:
            return
        workloads = Counter(map(gang_behind, read["Workload"]))
        members: dict[_Chain, list[Obj]] = {}
        for obj in (*read["Workload"], *read["Pod"]):
            members.setdefault(chain_of(obj, objects), []).append(obj)
        for chain, (workload, *others) in members.items():
            gang = gangs[gang_behind(workload)] if workload["kind"] == "Workload" else None
            if gang is None or gang.state is not State.FINISHED or workloads[gang.key] > 1:
                continue
            job = objects.get(gang.key)
            if _is_over(workload, others) and _is_all_of_its_job(gang, job, others):
                self._gangs[gang.key], self._by_chain[chain] = gang, gang.key
                sources = self._sources[gang.key] = _Sources(chain, [workload, *others, *filter(None, [job])])
                self._by_id |= dict.fromkeys(map(id, sources.objects), gang.key)


def _is_over(workload: Obj, others: Sequence[Obj]) -> bool:
    """Whether the rest of its chain are pods that name it themselves, and that have run and ended."""
    name = key_of(workload).name
    return all(_LINKS.isdisjoint(annotations_of(obj)) for obj in (workload, *others)) and all(
        obj["kind"] == "Pod" and annotations_of(obj).get(names.WORKLOAD) == name and node_of(obj) and has_ended(obj)
        for obj in others
    )


def _is_all_of_its_job(gang: Gang, job: Obj | None, pods: Sequence[Obj]) -> bool:
    """Whether the object that has the gang's key, if any, can stand for no other gang."""
    if gang.replica is not None or gang.key.kind not in _KINDS:
        return False
    if job is None:
        return True
    return job in pods if job["kind"] == "Pod" else KINDS[job["kind"]].possible_replicas(job) is None
