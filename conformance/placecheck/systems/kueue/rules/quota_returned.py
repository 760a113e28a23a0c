"""What a workload gives back leaves its queues' books, so that they return to zero.

The API promises that a queue's status shows the quota and the number of the workloads that hold a reservation now:
https://github.com/kubernetes-sigs/kueue/blob/v0.19.2/apis/kueue/v1beta2/clusterqueue_types.go

Kueue writes that status a second late. A live run waits for one that shows too much, and not for one that shows too
little, which is therefore not judged. Nor is a queue that is being deleted, or a trace that was recorded without that
wait. Kueue counts an admission before it has written it, so nothing is judged while a job has no answer: that job
breaks `no-verdict`. Nor is anything while one that waits may ask for less than a slice, whose empty placement
cannot be written. In a dump it is a note.
"""

from collections import Counter, defaultdict
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import filterfalse

from placecheck.kube.objects import Key, Obj, Objects, dig, holds, key_of
from placecheck.kube.pods import is_terminating
from placecheck.kube.quantity import amount, spell
from placecheck.model.findings import Finding, Rule, Transition
from placecheck.model.observation import Gang, Observation, PodSet, State
from placecheck.systems.kueue.catalog import FlavorResource
from placecheck.systems.kueue.excuses import quota_held, quota_holders
from placecheck.systems.kueue.rules.pods_charged import given_back
from placecheck.systems.kueue.shortage import workloads_of
from placecheck.systems.kueue.workloads import read_workload


@dataclass(frozen=True)
class Surplus:
    """One figure of a queue's status that is more than its Workloads account for."""

    queue: Key
    figure: str
    held: str
    shown: str


def _surplus(queue: Obj, holders: list[Obj], count_field: str, usage_field: str) -> Iterator[Surplus]:
    key, count = key_of(queue), dig(queue, "status", count_field, default=0)
    if count > len(holders):
        yield Surplus(key, count_field, str(len(holders)), str(count))
    held: Counter[FlavorResource] = Counter()
    flavors = dig(queue, "status", usage_field, default=())
    for obj in holders if flavors else ():
        held.update(quota_held(obj, less_spare=True))
    for flavor in flavors:
        for each in flavor.get("resources", ()):
            resource = each["name"]
            own, shown = held[FlavorResource(flavor["name"], resource)], amount(resource, each.get("total", 0))
            if shown > own:
                figure = f"{usage_field} of {resource} in flavor {flavor['name']}"
                yield Surplus(key, figure, spell(resource, own), spell(resource, shown))


def overstated(objects: Objects) -> Iterator[Surplus]:
    """All that the status of a ClusterQueue or a LocalQueue shows too much of."""
    holders: defaultdict[Key, list[Obj]] = defaultdict(list)
    for obj, name in quota_holders(objects):
        holders[Key("ClusterQueue", "", name)].append(obj)
        holders[Key("LocalQueue", key_of(obj).namespace, read_workload(obj).local_queue)].append(obj)
    for queue in filterfalse(is_terminating, (*objects.of("ClusterQueue"), *objects.of("LocalQueue"))):
        reserving = holders[key_of(queue)]
        admitted = [obj for obj in reserving if holds(obj, "Admitted")]
        yield from _surplus(queue, reserving, "reservingWorkloads", "flavorsReservation")
        yield from _surplus(queue, admitted, "admittedWorkloads", "flavorsUsage")


def pods_left(observation: Observation, gang: Gang, pod_set: PodSet) -> int:
    """How many pods a gang that waits still asks for, since others have succeeded."""
    spare = (given_back(obj, pod_set) for obj in workloads_of(observation, gang))
    return pod_set.count - max(spare, default=0)


def waits_with_less_than_a_slice(observation: Observation, gang: Gang) -> bool:
    """Whether it may be given an empty placement, which Kueue counts and then fails to write."""
    return gang.state is State.PENDING and any(
        0 < min(pods_left(observation, gang, each), each.min_count or each.count) < layer.size
        for each in gang.pod_sets
        for layer in each.locality.layers
    )


def judge(transition: Transition) -> Iterator[Finding]:
    if not (transition.is_dump or transition.after.counters_awaited):
        return
    gangs = transition.after.gangs.values()
    if any(gang.state is State.UNANSWERED or waits_with_less_than_a_slice(transition.after, gang) for gang in gangs):
        return
    by_queue: defaultdict[Key, list[Surplus]] = defaultdict(list)
    for each in overstated(transition.after.objects):
        by_queue[each.queue].append(each)
    for queue, figures in by_queue.items():
        yield Finding(
            f"the status of {queue} shows more than its workloads hold",
            wanted="\n".join(f"{each.figure}: {each.held}" for each in figures),
            observed="\n".join(f"{each.figure}: {each.shown}" for each in figures),
            weight=transition.weight_at_rest,
        )


RULE = Rule("quota-returned", judge)
