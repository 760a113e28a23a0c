"""The stand-in for the controllers of a Deployment.

Its pods are alike, and a scheduler would take those that come together in any order. A replacement would also race
the jobs that wait for the room of the pod before it. So each pod but the first comes once all has settled.
"""

from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, field
from itertools import count, islice

from placecheck.errors import UnsupportedError
from placecheck.jobs.deployment import FIRST_REPLICA, replica_behind, replica_pod
from placecheck.jobs.serving import IN_TURN, replicas_of, stamped_template
from placecheck.kube.objects import Api, Key, Obj, RefusedError, annotations_of, dig, key_of, owner_of
from placecheck.kube.pods import has_ended, is_live, is_ready, is_slow_to_stop, node_of
from placecheck.model.protocols import Rejection
from placecheck.targets.kubelets import kill


@dataclass
class _Replica:
    # The latest of its pods.
    pod: Key
    # How many pods before that one have ended by themselves.
    failures: int = 0
    # By the UID of each Workload that it has had.
    evictions: dict[str, Counter[str]] = field(default_factory=dict)


class ReplicaSets:
    def __init__(self, api: Api, max_restarts: int, reject: Callable[[Rejection], None]) -> None:
        """`reject` is told of a Deployment whose pods a webhook refuses."""
        self._api, self._max_restarts, self._reject = api, max_restarts, reject
        self._replicas: dict[Key, dict[int, _Replica]] = {}
        # No name is used twice, or Kueue would take a pod for the owner of an earlier one's Workload.
        self._pods_made: Counter[tuple[Key, int]] = Counter()
        # The same, since all last stayed at rest.
        self._made_in_a_row: Counter[tuple[Key, int]] = Counter()
        self._refused: set[Key] = set()

    def forget(self, job: Key) -> None:
        self._replicas.pop(job, None)
        self._refused.discard(job)

    def note(self, workload: Obj) -> None:
        """Remember how often it has been evicted, if it is a replica's."""
        found = replica_behind(owner_of(workload))
        if found and (replica := self._replicas.get(found[0], {}).get(found[1])):
            evictions = replica.evictions[workload["metadata"]["uid"]] = Counter()
            for each in dig(workload, "status", "schedulingStats", "evictions", default=()):
                evictions[each["reason"]] += each["count"]

    def reconcile(self, job: Obj, pods: Sequence[Obj]) -> bool:
        """Make the first pod of a new Deployment, or delete those that it has too many. False if neither is due."""
        key, template = key_of(job), stamped_template(job, pods)
        if key in self._replicas:
            return self._shrink(job, {key_of(pod): pod for pod in pods if is_live(pod)})
        self._replicas[key] = {}
        if replicas_of(job):
            self._make_pods(job, template, [0])
        return bool(replicas_of(job))

    def lacking(self) -> Iterator[tuple[Obj, list[int]]]:
        """Each Deployment whose replicas lack pods, with the numbers of those."""
        objects = self._api.objects()
        for key, replicas in self._replicas.items():
            if (job := objects.get(key)) is None or key in self._refused:
                continue
            bereft = [number for number, each in replicas.items() if self._needs_a_pod(each, objects.get(each.pod))]
            unused = (number for number in count() if number not in replicas)
            if numbers := sorted([*bereft, *islice(unused, max(0, replicas_of(job) - len(replicas)))]):
                yield job, numbers

    def make_next_pod(self) -> bool:
        """One pod, or all that a large Deployment still lacks. False if none is lacking."""
        for job, numbers in self.lacking():
            for workload in self._api.objects().of("Workload"):
                self.note(workload)
            self._make_pods(job, stamped_template(job, ()), numbers[:1] if numbers[0] < IN_TURN else numbers)
            return True
        self._made_in_a_row.clear()
        return False

    def _needs_a_pod(self, replica: _Replica, pod: Obj | None) -> bool:
        if pod and has_ended(pod):
            return replica.failures < self._max_restarts
        return pod is None or not is_live(pod)

    def _make_pods(self, job: Obj, template: Obj, numbers: Sequence[int]) -> None:
        try:
            for number in numbers:
                self._make_pod(job, template, number)
        except RefusedError as refusal:
            if not refusal.by_webhook:
                raise
            self._refused.add(key_of(job))
            self._reject(Rejection(key_of(job), f"its pods are refused: {refusal}"))

    def _make_pod(self, job: Obj, template: Obj, number: int) -> None:
        key, replicas = key_of(job), self._replicas[key_of(job)]
        self._made_in_a_row[key, number] += 1
        if self._made_in_a_row[key, number] > 2 * self._max_restarts:
            raise UnsupportedError(f"the pods of {key} keep being evicted, and its stand-in has given up")
        earlier = replicas.get(number)
        evictions = sum(earlier.evictions.values() if earlier else (), Counter[str]())
        pod = replica_pod(job, template, number, self._pods_made[key, number], evictions)
        # A dump that placecheck has made may hold a pod of that name.
        while FIRST_REPLICA in annotations_of(job) and self._api.objects().get(key_of(pod)):
            self._pods_made[key, number] += 1
            pod = replica_pod(job, template, number, self._pods_made[key, number], evictions)
        self._api.create(pod)
        self._pods_made[key, number] += 1
        if earlier is None:
            replicas[number] = _Replica(key_of(pod))
        else:
            earlier.failures += has_ended(self._api.objects().get(earlier.pod) or {})
            earlier.pod = key_of(pod)

    def _shrink(self, job: Obj, live: dict[Key, Obj]) -> bool:
        """As in a ReplicaSet, pods without a node go first, then those that are not ready, then the last."""
        replicas = self._replicas[key_of(job)]

        def worth(number: int) -> tuple[bool, bool, int]:
            pod = live.get(replicas[number].pod)
            return bool(pod and node_of(pod)), bool(pod and is_ready(pod)), -number

        surplus = sorted(replicas, key=worth)[: max(0, len(replicas) - replicas_of(job))]
        for pod in filter(None, [live.get(replicas.pop(number).pod) for number in surplus]):
            if is_slow_to_stop(pod):
                self._api.delete(key_of(pod), linger=True)
            else:
                kill(self._api, pod)
        return bool(surplus)
