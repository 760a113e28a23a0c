"""What only the reference knows of an observation: its reasons, its doubts, and what it left to chance."""

from collections.abc import Iterable
from dataclasses import replace

from placecheck.kube.pods import gates_of
from placecheck.model.findings import Sight
from placecheck.model.observation import Gang, Observation
from placecheck.model.observation import State as Standing
from placecheck.systems.kueue import names
from placecheck.systems.kueue.reference.controllers import (
    pods,
)
from placecheck.systems.kueue.reference.controllers.lifecycle import Tracked
from placecheck.systems.kueue.reference.controllers.status import with_usage
from placecheck.systems.kueue.reference.scheduler.entry import Entry
from placecheck.systems.kueue.reference.state import State
from placecheck.systems.kueue.reference.tas.simulator import virtual_pods
from placecheck.systems.kueue.settings import sight_of
from placecheck.systems.kueue.workloads import gang_key


def explained(state: State, jobs: Iterable[Tracked], observation: Observation) -> Observation:
    gangs = dict(observation.gangs)
    for tracked in {id(each): each for each in jobs for entry in each.entries if not entry.finished}.values():
        for entry in reversed([each for each in tracked.entries if not each.finished]):
            key = gang_key(entry.job, entry.replica)
            if key in gangs:
                gangs[key] = _explained_gang(state, gangs[key], entry, tracked)
    objects = with_usage(observation.objects, state)
    return replace(observation, gangs=gangs, objects=objects, doubts=tuple(state.doubts))


def _explained_gang(state: State, gang: Gang, entry: Entry, tracked: Tracked) -> Gang:
    pod_set_specs = {pod_set.name: pod_set for pod_set in entry.workload.pod_sets}

    def by_chance(name: str) -> bool:
        marked = [pod for pod in tracked.pods_of(entry) if names.ADMISSION_GATE not in gates_of(pod)]
        if marked or name not in entry.pod_set_assignments:
            return name in entry.by_chance
        return not pods.would_be_ranked(state, entry, pod_set_specs[name], tracked.pods_of(entry))

    pod_sets = tuple(
        replace(each, ranks_by_chance=by_chance(each.name)) if each.placement else each for each in gang.pod_sets
    )
    if entry.claim and sight_of(state.settings) is Sight.PLACED_PODS:
        pod_sets = tuple(replace(each, virtual_pods=tuple(virtual_pods(entry, each.name))) for each in pod_sets)
    said = gang.reasons if gang.state is Standing.RESERVED or not entry.reasons else ()
    return replace(gang, pod_sets=pod_sets, reasons=(*said, *entry.reasons))
