"""Provisioned requests fit together.

A check of capacity books what it finds, so that no other request is promised the same room:
https://github.com/kubernetes/autoscaler/blob/cluster-autoscaler-1.36.1/cluster-autoscaler/FAQ.md#how-can-i-use-provisioningrequest-to-run-batch-workloads
An exact search looks for any packing. Only a new verdict is blamed, and older bookings count only while they fit by
themselves and none of their pods runs. Pods that came or went in the same step do not count. In a dump it is a note.
"""

from collections.abc import Iterator, Sequence

from placecheck.jobs.provisioning import ANSWERED
from placecheck.judge.search import OverBudgetError, Search, Spot, Unit
from placecheck.judge.wording import plural
from placecheck.kube.objects import key_of, labels_of
from placecheck.model.findings import Finding, Rule, Transition, Weight
from placecheck.systems.autoscaler.load import free_room, home_of
from placecheck.systems.autoscaler.requests import Request
from placecheck.systems.autoscaler.rules.steps import pods_around, requests_around


def _fit_together(requests: Sequence[Request], spots: Sequence[Spot]) -> bool:
    units: list[Unit] = []
    for pod_set in (pod_set for request in requests for pod_set in request.pod_sets):
        like = [unit for unit in units if unit.needs == pod_set.needs]
        units = [unit for unit in units if unit not in like]
        units.append(Unit(pod_set.name, pod_set.count + sum(unit.count for unit in like), pod_set.needs))
    # The search enumerates all but the last, which is best the most numerous.
    return not units or Search().some(sorted(units, key=lambda unit: unit.count), spots) is not None


def judge(transition: Transition) -> Iterator[Finding]:
    before, after = transition.before, transition.after
    earlier, requests = requests_around(transition)
    held = {each.key for each in earlier if each.is_booked}
    held |= {each.key for each in requests if ANSWERED in labels_of(each.obj) and not transition.is_dump}
    booked = [each for each in requests if each.is_booked and not any(each.unmodelled(after.objects))]
    booked = [each for each in booked if not each.consumers(after.objects if transition.is_dump else before.objects)]
    old, new = ([each for each in booked if (each.key in held) is was] for was in (True, False))
    if not new or (before.nodes != after.nodes and not transition.is_dump):
        return
    earlier_pods, pods = pods_around(transition)
    homes = {key_of(pod): home_of(pod) for pod in earlier_pods}
    stayed = [pod for pod in pods if transition.is_dump or homes.get(key_of(pod)) == home_of(pod)]
    spots = [Spot(node, (), free) for node, free in free_room(after.objects, stayed)]
    try:
        if _fit_together([*old, *new], spots):
            return
        alone = not _fit_together(new, spots)
        if not alone and not _fit_together(old, spots):
            return
    except OverBudgetError:
        yield Finding("the search ran out of steps", new[0].key, weight=Weight.NOT_JUDGED)
        return
    blamed = new if alone else [*new, *old]
    beside = f" beside {plural(len(blamed) - 1, 'other booking')}" if len(blamed) > 1 else ""
    yield Finding(
        f"it is Provisioned, although no packing holds it{beside}",
        new[0].key,
        wanted="Provisioned requests that fit together",
        observed="\n".join(f"{each.key.name}: {plural(each.size, 'pod')}" for each in blamed),
        weight=Weight.NOTE if transition.is_dump else Weight.BROKEN,
    )


RULE = Rule("bookings-fit", judge)
