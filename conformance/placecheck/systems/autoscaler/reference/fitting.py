"""Whether one request fits beside the bookings.

The autoscaler puts each pod on the first node that passes the filters, and never goes back. Its nodes, and the booked
requests, come in no order. So every such run is possible: first the booked pods, then the request's in their order.
"""

from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from enum import StrEnum

from placecheck.kube.pods import Needs
from placecheck.kube.quantity import copies
from placecheck.systems.autoscaler.load import Room

# Placements that all the checks of one contest may try: about a second's work. Then either verdict is possible.
BUDGET = 50_000

Pods = tuple[tuple[int, int], ...]
"""Shapes, by their number, each with a count."""
_Host = tuple[frozenset[int], tuple[int, ...]]
"""The shapes that a node suits, and what it has free of each resource."""
_State = frozenset[tuple[_Host, int]]
"""Nodes that are alike are as good as each other, so they are only counted."""


class Fit(StrEnum):
    MUST = "must fit"
    MUST_NOT = "must not fit"
    EITHER = "either"


class _OverBudgetError(Exception):
    pass


class Fitting:
    def __init__(self, room: Room, shapes: Sequence[Needs]) -> None:
        self._resources = sorted({name for shape in shapes for name in shape.cost})
        self._costs = [shape.cost for shape in shapes]
        self._hosts = Counter(
            (
                frozenset(number for number, shape in enumerate(shapes) if not shape.obstacle(node)),
                tuple(free.get(name, 0) for name in self._resources),
            )
            for node, free in room
        )
        self._left = BUDGET

    def _slots(self, host: _Host, shape: int) -> int:
        return copies(self._costs[shape], dict(zip(self._resources, host[1], strict=True))) if shape in host[0] else 0

    def slots(self, shape: int, spoilt: int = 0) -> int:
        """How many pods of one shape fit, without the `spoilt` nodes that would take most."""
        total = 0
        for slots, nodes in sorted(((self._slots(host, shape), n) for host, n in self._hosts.items()), reverse=True):
            total, spoilt = total + slots * max(nodes - spoilt, 0), max(spoilt - nodes, 0)
        return total

    def rivals(self, shape: int, pods: Mapping[int, int]) -> dict[int, int]:
        """Those of the pods that may go to a node where this shape could."""
        own = [host for host in self._hosts if self._slots(host, shape)]
        return {other: count for other, count in pods.items() if any(self._slots(host, other) for host in own)}

    def _in_the_way(self, wanted: Counter[int], booked: Mapping[int, int]) -> Mapping[int, int]:
        """While no node can run out of pod slots, only pods that share a resource bear on each other."""
        pods, slots = wanted + Counter(booked), self._resources.index("pods")
        if any(
            sum(min(n, self._slots(host, each)) for each, n in pods.items()) > host[1][slots] for host in self._hosts
        ):
            return booked
        linked = set(wanted)
        for _ in booked:
            shared = {name for shape in linked for name in self._costs[shape]} - {"pods"}
            linked |= {shape for shape in booked if not shared.isdisjoint(self._costs[shape])}
        return {shape: count for shape, count in booked.items() if shape in linked}

    def fit(self, request: Pods, booked: Mapping[int, int]) -> Fit:
        wanted: Counter[int] = Counter()
        for shape, count in request:
            wanted[shape] += count
        booked = self._in_the_way(wanted, booked)
        rivals = {shape: self.rivals(shape, wanted + Counter(booked)) for shape in wanted}
        unlike = {shape: sum(own.values()) - own.get(shape, 0) for shape, own in rivals.items()}
        # Where only like pods compete, counting is exact. A pod of another shape spoils one node at worst.
        surely_taken = {shape: 0 if unlike[shape] else booked.get(shape, 0) for shape in wanted}
        if any(self.slots(shape) < wanted[shape] + surely_taken[shape] for shape in wanted):
            return Fit.MUST_NOT
        if all(self.slots(shape, unlike[shape]) >= wanted[shape] + booked.get(shape, 0) for shape in wanted):
            return Fit.MUST
        try:
            return self._by_every_run(request, booked)
        except _OverBudgetError:
            return Fit.EITHER

    def _placed(self, state: _State, shape: int) -> Iterator[_State]:
        """Each way to place one pod."""
        for host, _ in state:
            if self._slots(host, shape):
                self._left -= 1
                if self._left < 0:
                    raise _OverBudgetError
                cost, hosts = self._costs[shape], Counter(dict(state))
                hosts[host] -= 1
                free = tuple(has - cost.get(name, 0) for name, has in zip(self._resources, host[1], strict=True))
                hosts[host[0], free] += 1
                yield frozenset((+hosts).items())

    def _after_bookings(self, booked: Mapping[int, int]) -> set[_State]:
        """Every way in which the booked pods can take nodes first. One that finds none is dropped.

        Source: `bookCapacity`, https://github.com/kubernetes/autoscaler/blob/cluster-autoscaler-1.36.1/cluster-autoscaler/processors/provreq/processor.go#L140
        """
        ends: set[_State] = set()
        runs = {(frozenset(self._hosts.items()), tuple(booked.values()))}
        while runs:
            following = set()
            for state, left in runs:
                steps = {
                    (placed, (*left[:position], left[position] - 1, *left[position + 1 :]))
                    for position, shape in enumerate(booked)
                    if left[position]
                    for placed in self._placed(state, shape)
                }
                following |= steps
                # Known issue autoscaler-dropped-booking: pods that are left over lose their booking.
                if not steps:
                    ends.add(state)
            runs = following
        return ends

    def _by_every_run(self, request: Pods, booked: Mapping[int, int]) -> Fit:
        """Each of the request's pods takes any node that passes the filters. The first to find none ends the check.

        Source: `TrySchedulePods`, https://github.com/kubernetes/autoscaler/blob/cluster-autoscaler-1.36.1/cluster-autoscaler/simulator/scheduling/hinting_simulator.go#L53
        """
        states, may_fail = self._after_bookings(booked), False
        for shape in (shape for shape, count in request for _ in range(count)):
            choices = [set(self._placed(state, shape)) for state in states]
            states, may_fail = set().union(*choices), may_fail or not all(choices)
            if not states:
                return Fit.MUST_NOT
        return Fit.EITHER if may_fail else Fit.MUST
