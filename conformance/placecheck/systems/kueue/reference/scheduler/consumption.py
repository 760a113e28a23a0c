"""Admission fair sharing: what each LocalQueue has consumed, which orders a ClusterQueue's line and its victims.

Kueue measures this by the wall clock, while the reference's clock stands still between steps. So a LocalQueue's usage
has a margin, and an order that lies within the margins is a doubt.

Source: https://github.com/kubernetes-sigs/kueue/blob/v0.19.2/site/content/en/docs/concepts/admission_fair_sharing.md
"""

import math
from collections import defaultdict
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field
from typing import NamedTuple

from placecheck.errors import UnsupportedError
from placecheck.kube.objects import Key, Obj, dig, key_of
from placecheck.systems.kueue.catalog import BY_USAGE, Queue
from placecheck.systems.kueue.reference.scheduler.entry import Entry
from placecheck.systems.kueue.sharing import Sampling, reported_consumption, weighted_usage

# The time that a real cluster is allowed to take for settling once.
_SECONDS_TO_SETTLE = 5
# By resource, in whole units: CPUs, devices or bytes.
_Amounts = dict[str, float]


class Usage(NamedTuple):
    """The lower is admitted first, and the higher is preempted first."""

    value: float
    margin: float

    def is_close_to(self, other: "Usage") -> bool:
        return abs(self.value - other.value) < self.margin + other.margin


@dataclass
class _History:
    consumed: _Amounts = field(default_factory=dict)
    # The most that its admitted workloads have held at once.
    peak: _Amounts = field(default_factory=dict)
    # The moment and the time of its first admission.
    since: tuple[int, float] | None = None
    # It comes from the LocalQueue's status, which lacks what was admitted after the last sample.
    is_reported: bool = False


def local_queue_of(entry: Entry) -> Key:
    return Key("LocalQueue", entry.key.namespace, entry.workload.local_queue)


def _goes_by_usage(queue: Obj) -> bool:
    return bool(dig(queue, "spec", "admissionScope", "admissionMode") == BY_USAGE)


def _added(amounts: _Amounts, more: Mapping[str, float], times: float = 1) -> _Amounts:
    return amounts | {name: amounts.get(name, 0) + amount * times for name, amount in more.items()}


def _in_units(amounts: Iterable[tuple[str, int]]) -> _Amounts:
    total: _Amounts = {}
    for name, amount in amounts:
        total = _added(total, {name: amount / 1000 if name == "cpu" else amount})
    return total


def _admitted_by_local_queue(entries: Iterable[Entry]) -> dict[Key, _Amounts]:
    held = defaultdict[Key, list[tuple[str, int]]](list)
    for entry in entries:
        if entry.is_admitted and entry.claim:
            held[local_queue_of(entry)] += ((each.resource, amount) for each, amount in entry.claim.quota.items())
    return {key: _in_units(amounts) for key, amounts in held.items()}


@dataclass
class Consumption:
    # None if admission fair sharing is off.
    sampling: Sampling | None = None
    _histories: defaultdict[Key, _History] = field(default_factory=lambda: defaultdict(_History))
    # The entry penalties of workloads that have been given quota, and have not been admitted since.
    _pending: dict[Entry, tuple[Key, _Amounts]] = field(default_factory=dict)

    def orders(self, queue: Queue) -> bool:
        return self.sampling is not None and queue.goes_by_usage

    def notice(self, old: Obj | None, new: Obj | None) -> None:
        """A LocalQueue begins with the history in its status, and takes its history with it."""
        obj = new or old
        assert obj is not None
        key = key_of(obj)
        consumed = reported_consumption(new or {})
        if key.kind == "LocalQueue" and (new is None or consumed != reported_consumption(old or {})):
            self._histories[key] = _History(consumed, is_reported=bool(consumed))
        elif (
            key.kind == "ClusterQueue" and self.sampling and old and new and _goes_by_usage(old) != _goes_by_usage(new)
        ):
            # Kueue then charges and preempts by the new mode, and orders the line by the old one until it restarts.
            raise UnsupportedError(f"the reference does not model a change to the admissionMode of {key}")

    def restart(self, sampling: Sampling | None) -> None:
        """Penalties that are pending are forgotten, and the rest is read back from the LocalQueues.

        Source: `initializeAfsIfNeeded`, https://github.com/kubernetes-sigs/kueue/blob/v0.19.2/pkg/controller/core/localqueue_controller.go#L340
        """
        self.sampling = sampling
        self._pending.clear()
        for history in self._histories.values():
            history.is_reported = bool(history.consumed)

    def charge(self, entry: Entry, queue: Queue) -> None:
        """A workload that is given quota counts at once, as if all that it asks for had run for one interval.

        Source: `shouldApplyEntryPenalty`, https://github.com/kubernetes-sigs/kueue/blob/v0.19.2/pkg/scheduler/scheduler.go#L1306
        """
        if self.sampling and self.orders(queue):
            requests = _in_units(
                (name, amount * entry.wanted(pod_set))
                for pod_set in entry.workload.pod_sets
                for name, amount in entry.demands[pod_set.name].charge.items()
                if queue.group_of(name)
            )
            penalty = _added({}, requests, self.sampling.part_of(self.sampling.interval))
            self._pending[entry] = local_queue_of(entry), penalty

    def settle(self, entry: Entry, entries: Iterable[Entry], now: tuple[int, float]) -> None:
        """Once it is admitted, its penalty is part of its LocalQueue's history.

        Source: `updateAfsConsumedUsage`, https://github.com/kubernetes-sigs/kueue/blob/v0.19.2/pkg/controller/core/workload_controller.go#L1554
        """
        if self.sampling is None:
            return
        key = local_queue_of(entry)
        history, held = self._histories[key], _admitted_by_local_queue(entries).get(key, {})
        if entry in self._pending:
            history.consumed = _added(history.consumed, self._pending.pop(entry)[1])
        history.peak |= {name: max(amount, history.peak.get(name, 0)) for name, amount in held.items()}
        history.since = history.since or now

    def drop_stranded(self) -> None:
        """A penalty goes once its workload has ended, has moved, or is inactive without quota. Eviction keeps it.

        Source: `reconcileAfsPenaltiesOnUpdate`, https://github.com/kubernetes-sigs/kueue/blob/v0.19.2/pkg/controller/core/workload_controller.go#L1510
        """
        for entry, (key, _) in list(self._pending.items()):
            if key != local_queue_of(entry) or (entry.queue is None and not entry.waits):
                del self._pending[entry]

    def let_pass(self, seconds: float, entries: Iterable[Entry]) -> None:
        """Each history moves towards what is admitted now, by half of the way in every half-life.

        Source: `reconcileConsumedUsage`, https://github.com/kubernetes-sigs/kueue/blob/v0.19.2/pkg/controller/core/localqueue_controller.go#L388
        """
        if self.sampling is None:
            return
        part, admitted = self.sampling.part_of(seconds), _admitted_by_local_queue(entries)
        for key in {*self._histories, *admitted}:
            history = self._histories[key]
            history.consumed = _added(_added({}, history.consumed, 1 - part), admitted.get(key, {}), part)

    def usage(self, key: Key, local_queue: Obj, now: tuple[int, float]) -> Usage:
        """Its history and its pending penalties, by the weights of the resources and by its own.

        The margin is for the time that the steps have really taken, and for what fell between two samples.
        """
        sampling, history = self.sampling, self._histories[key]
        assert sampling is not None
        amounts = history.consumed if sampling.half_life else {}
        for charged, penalty in self._pending.values():
            if charged == key:
                amounts = _added(amounts, penalty)
        value = weighted_usage(amounts, local_queue, sampling.weights)
        if value == math.inf or not sampling.half_life:
            return Usage(value, 0)
        if history.is_reported:
            return Usage(value, math.inf)
        if history.since is None:
            return Usage(value, 0)
        moments, waited = now[0] - history.since[0] + 1, now[1] - history.since[1]
        unknown_seconds = moments * _SECONDS_TO_SETTLE + min(waited, moments * sampling.interval)
        at_stake = max(value, weighted_usage(history.peak, local_queue, sampling.weights))
        return Usage(value, at_stake * sampling.part_of(unknown_seconds))
