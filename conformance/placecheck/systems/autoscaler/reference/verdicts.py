"""Who wins among the requests that are due, and why."""

import math
from collections import Counter
from collections.abc import Callable, Sequence

from placecheck.kube.objects import Key
from placecheck.kube.pods import Needs
from placecheck.kube.quantity import add, copies
from placecheck.model.observation import Cause, Reason
from placecheck.systems.autoscaler.load import Room
from placecheck.systems.autoscaler.reference.contest import possible_winners
from placecheck.systems.autoscaler.reference.fitting import Fit, Fitting, Pods
from placecheck.systems.autoscaler.requests import Request
from placecheck.systems.autoscaler.settings import Switches


def _pods_of(request: Request, shapes: list[Needs]) -> Pods:
    """Each pod set's shape by its position in `shapes`, to which new ones are added."""
    for pod_set in request.pod_sets:
        if pod_set.needs not in shapes:
            shapes.append(pod_set.needs)
    return tuple((shapes.index(pod_set.needs), pod_set.count) for pod_set in request.pod_sets)


def _why(fitting: Fitting, request: Request, pods: Pods, booked: Counter[int], span: tuple[int, int], of: int) -> str:
    least, most = span
    if most == 0:
        for pod_set, (shape, count) in zip(request.pod_sets, pods, strict=True):
            slots, held = fitting.slots(shape), sum(fitting.rivals(shape, booked).values())
            if slots < count or len(pods) == 1:
                booked_pods = "1 booked pod" if held == 1 else f"{held} booked pods"
                beside = f", where {booked_pods} may also go" if held and slots >= count else ""
                own = "1 pod" if count == 1 else f"{count} pods"
                return f"it must not fit: {pod_set.name} has {own}, and the nodes have room for {slots}{beside}"
        return "it must not fit: its pod sets and the bookings do not all find room, in any order"
    if least == of:
        return "it must fit, whichever nodes its pods and the booked ones take"
    if of == 1:
        return "it may fit or not, by the order in which nodes and requests are tried"
    return f"{least if least == most else f'{least} to {most}'} of these {of} like requests win, and chance picks them"


def loops_taken(requests: int, switches: Switches) -> Reason:
    batched = math.ceil(requests / switches.batch_size)
    return Reason(
        f"its backlog of {requests} takes {requests} loops without batching, "
        f"and {batched} in batches of {switches.batch_size}",
        facts={"loopsWithoutBatching": requests, "loopsWithBatching": batched},
    )


def decide(
    due: Sequence[Request], bookings: Sequence[Request], room: Room, has_won: Callable[[Key], bool] | None
) -> tuple[dict[Key, Reason], bool]:
    """Each request's reason, which for a winner has no cause, and whether other winners are possible.

    `has_won` tells how a real run has gone. That way is taken if it is open.
    """
    shapes, booked = list[Needs](), Counter[int]()
    for shape, count in (each for request in bookings for each in _pods_of(request, shapes)):
        booked[shape] += count
    sorts: dict[Pods, list[Request]] = {}
    for request in due:
        sorts.setdefault(_pods_of(request, shapes), []).append(request)
    fitting = Fitting(room, shapes)
    possible = possible_winners(fitting, [(pods, len(own)) for pods, own in sorts.items()], booked)
    seen = tuple(sum(has_won(each.key) for each in own) for own in sorts.values()) if has_won else None
    if has_won and (possible is None or seen in possible):
        winners = {each.key for each in due if has_won(each.key)}
    else:
        winners = _in_turn(room, bookings, due)
    reasons, is_open = {}, False
    for position, (pods, own) in enumerate(sorts.items()):
        counts = [each[position] for each in possible] if possible else [0, len(own)]
        span = min(counts), max(counts)
        fit = Fit.MUST if span[0] == len(own) else Fit.EITHER if span[1] else Fit.MUST_NOT
        is_open = is_open or fit is Fit.EITHER
        facts = {"fit": fit.value, "like": len(own), "leastWinners": span[0], "mostWinners": span[1]}
        for each in own:
            why = _why(fitting, each, pods, booked, span, len(own))
            reasons[each.key] = Reason(why, None if each.key in winners else Cause.ROOM, facts=facts)
    return reasons, is_open


def _in_turn(room: Room, bookings: Sequence[Request], due: Sequence[Request]) -> set[Key]:
    """One possible run: requests and nodes in the order given, all in one batch."""

    def has_placed(request: Request, room: Room) -> bool:
        short = 0
        for pod_set in request.pod_sets:
            left, needs = pod_set.count, pod_set.needs
            for position, (node, free) in enumerate(room):
                if left and not needs.obstacle(node) and (taken := min(left, copies(needs.cost, free))):
                    room[position], left = (node, dict(free)), left - taken
                    add(room[position][1], needs.cost, -taken)
            short += left
        return not short

    room, winners = list(room), set()
    for request in bookings:
        has_placed(request, room)
    for request in due:
        if has_placed(request, trial := list(room)):
            room = trial
            winners.add(request.key)
    return winners
