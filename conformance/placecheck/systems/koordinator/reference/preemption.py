"""kube-scheduler's preemption, for one pod. Preferred nodes play no part in it."""

from dataclasses import dataclass

from placecheck.kube.pods import is_terminating
from placecheck.systems.koordinator.reference.room import Claim, Host, Room

# Added to each victim's priority, so that more victims never cost less.
_OFFSET = 2**31


@dataclass(frozen=True)
class Clearing:
    node: str
    victims: tuple[Claim, ...]
    # Set if other victims would have done as well, and only the times at which they started would tell.
    by_chance: bool


def _victims(host: Host, pod: Claim) -> list[Claim]:
    """All less important pods are taken off, and then put back, the most important first, while the pod still fits.

    Source: `SelectVictimsOnNode`, https://github.com/kubernetes/kubernetes/blob/v1.35.2/pkg/scheduler/framework/plugins/defaultpreemption/default_preemption.go#L207
    """
    lesser = sorted((each for each in host.pods if each.priority < pod.priority), key=lambda each: -each.priority)
    host, victims = host.holding(each for each in host.pods if each not in lesser), []
    if host.objection(pod):
        return []
    for each in lesser:
        if host.plus(each).objection(pod):
            victims.append(each)
        else:
            host = host.plus(each)
    return victims


def could_preempt(pod: Claim, room: Room) -> bool:
    return pod.may_preempt and any(each.priority < pod.priority for host in room.values() for each in host.pods)


def preempt(pod: Claim, room: Room) -> Clearing | None:
    """The node whose most important victim is the least so, and then the one with the lowest sum. A pod whose earlier
    victims are still leaving takes no more.

    Source: `pickOneNodeForPreemption`, https://github.com/kubernetes/kubernetes/blob/v1.35.2/pkg/scheduler/framework/preemption/preemption.go#L651
    """
    nominated = room.get(pod.nominated or "")
    if nominated and any(each.priority < pod.priority and is_terminating(each.obj) for each in nominated.pods):
        return None
    costs = {
        (name, tuple(victims)): (victims[0].priority, sum(each.priority + _OFFSET for each in victims), len(victims))
        for name, host in room.items()
        if (victims := _victims(host, pod))
    }
    if not costs:
        return None
    (name, chosen), *ties = [option for option, cost in costs.items() if cost == min(costs.values())]
    spared = {each.priority for each in room[name].pods if each not in chosen}
    return Clearing(name, chosen, bool(ties) or any(each.priority in spared for each in chosen))
