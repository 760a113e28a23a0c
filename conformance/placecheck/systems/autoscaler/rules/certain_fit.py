"""A request that certainly fits is not refused.

The class is documented as a check of whether the cluster has room for the pods:
https://github.com/kubernetes/autoscaler/blob/cluster-autoscaler-1.36.1/cluster-autoscaler/FAQ.md#how-can-i-use-provisioningrequest-to-run-batch-workloads
Nothing promises a good packing, so "certainly" is by a count that holds wherever the other pods go: each of them takes
away at most the slots that its size could cover. Among like pods that count is exact. Every pod and booking of before
or after the step counts, except a booking whose pods all run, which count themselves. In a dump it is a note.
"""

from collections.abc import Iterable, Iterator, Sequence

from placecheck.judge.wording import plural
from placecheck.kube.objects import Obj, condition, key_of
from placecheck.kube.pods import Needs, read_needs
from placecheck.kube.quantity import copies
from placecheck.model.findings import Finding, Rule, Transition, Weight
from placecheck.systems.autoscaler.load import Room, free_room, home_of, unmodelled_load
from placecheck.systems.autoscaler.loops import name_in_log
from placecheck.systems.autoscaler.requests import Request
from placecheck.systems.autoscaler.rules.steps import loops_during, pods_around, requests_around
from placecheck.systems.autoscaler.verbs import Advance

Pods = Sequence[tuple[Needs, int]]


def sure_slots(needs: Needs, room: Room, others: Pods) -> int:
    """How many pods with these needs fit, wherever the others go."""
    usable = [(node, free, copies(needs.cost, free)) for node, free in room if not needs.obstacle(node)]
    sure = sum(slots for _, _, slots in usable)
    for other, count in others:
        shared = [
            (slots, copies(other.cost, free)) for node, free, slots in usable if slots and not other.obstacle(node)
        ]
        covered = max(-(-other.cost.get(name, 0) // cost) for name, cost in needs.cost.items() if cost)
        most = max((slots for slots, theirs in shared if theirs), default=0)
        sure -= min(count, sum(theirs for _, theirs in shared)) * min(covered, most)
    return sure


def unplaced(bookings: Iterable[Request], pods: Iterable[Obj]) -> Pods:
    """What may go to any node: booked pods, and real ones that have none yet."""
    booked = [(pod_set.needs, pod_set.count) for each in bookings for pod_set in each.pod_sets]
    return booked + [(read_needs(pod["spec"]), 1) for pod in pods if not home_of(pod)]


def certainly_fits(own: Pods, room: Room, others: Pods) -> bool:
    return all(sure_slots(needs, room, [*others, *own[:at]]) >= count for at, (needs, count) in enumerate(own))


def judge(transition: Transition) -> Iterator[Finding]:
    before, after = transition.before.objects, transition.after.objects
    earlier, requests = requests_around(transition)
    checked = {name for loop in loops_during(transition) for name in loop.checked}
    refused = [
        each for each in requests if each.is_refused and (transition.is_dump or name_in_log(each.key) in checked)
    ]
    moved = transition.before.nodes != transition.after.nodes and not transition.is_dump
    pods = {(key_of(pod), home_of(pod)): pod for moment in pods_around(transition) for pod in moment}.values()
    if not refused or moved or any(unmodelled_load(pods)):
        return
    # In such a step bookings end before anything is tried again.
    advances = transition.step and any(isinstance(each, Advance) for each in transition.step.actions)
    bookings = {each.key: each for each in (*([] if advances else earlier), *requests) if each.is_booked}
    ran = after if transition.is_dump else before
    room = free_room(after, pods)
    others = unplaced((each for each in bookings.values() if not each.is_spent(ran)), pods)
    for request in (each for each in refused if not each.missing and not any(each.unmodelled(after))):
        if certainly_fits([(pod_set.needs, pod_set.count) for pod_set in request.pod_sets], room, others):
            said = condition(request.obj, "Failed") or condition(request.obj, "Provisioned")
            yield Finding(
                f"it is refused, although its {plural(request.size, 'pod')} would fit wherever the booked pods go",
                request.key,
                wanted="Provisioned: True",
                observed=f"{said['type']}: {said['status']}, {said.get('reason')}",
                weight=Weight.NOTE if transition.is_dump else Weight.BROKEN,
            )


RULE = Rule("certain-fit", judge, assumes_defaults=True)
