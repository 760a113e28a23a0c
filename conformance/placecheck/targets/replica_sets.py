"""The stand-in for the controllers of a Deployment.

Its pods are alike, and a scheduler would take those that come together in any order. So that a scenario can name
them, each new replica comes once the last has settled. A pod that has gone or failed is replaced at once.
"""

from collections import Counter
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from itertools import count, islice

from placecheck.jobs.deployment import replica_behind, replica_pod
from placecheck.jobs.serving import IN_TURN, replicas_of, stamped_template
from placecheck.kube.objects import Api, Key, Obj, RefusedError, dig, key_of, owner_of
from placecheck.kube.pods import has_ended, is_live, is_ready, is_slow_to_stop, is_terminating, node_of
from placecheck.model.protocols import Rejection
from placecheck.targets.kubelets import kill


@dataclass
class _Replica:
    # The latest of its pods.
    pod: Key | None = None
    # By the UID of each Workload that it has had.
    evictions: dict[str, Counter[str]] = field(default_factory=dict)


class ReplicaSets:
    def __init__(self, api: Api, may_restart: Callable[[Key], bool], reject: Callable[[Rejection], None]) -> None:
        """`reject` is told of a Deployment whose pods a webhook refuses."""
        self._api, self._may_restart, self._reject = api, may_restart, reject
        self._replicas: dict[Key, dict[int, _Replica]] = {}
        # No name is used twice, or Kueue would take a pod for the owner of an earlier one's Workload.
        self._pods_made: Counter[tuple[Key, int]] = Counter()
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

    def short_of_replicas(self) -> list[Obj]:
        """The Deployments whose next replica waits for its turn."""
        jobs = (job for job in self._api.objects().of("Deployment") if key_of(job) not in self._refused)
        # Its first comes without waiting.
        return [job for job in jobs if len(self._replicas.get(key_of(job), [0])) < replicas_of(job)]

    def grow(self, job: Obj) -> None:
        """Give it its next replica, or all that remain if it is large."""
        replicas = self._replicas.setdefault(key_of(job), {})
        more = 1 if len(replicas) < IN_TURN else replicas_of(job) - len(replicas)
        free = list(islice((number for number in count() if number not in replicas), more))
        replicas |= {number: _Replica() for number in free}

    def reconcile(self, job: Obj, pods: Sequence[Obj]) -> bool:
        """Delete the pods that it has too many, and make those that its replicas lack. False if there are neither."""
        key = key_of(job)
        if key not in self._replicas:
            self._replicas[key] = {}
            if replicas_of(job):
                self.grow(job)
        template, present = stamped_template(job, pods), {key_of(pod): pod for pod in pods}
        if self._shrink(job, present):
            return True
        lacking = [number for number in self._replicas[key] if self._lacks_pod(key, number, present)]
        if key in self._refused or not lacking:
            return False
        for workload in self._api.objects().of("Workload"):
            self.note(workload)
        try:
            for number in lacking:
                self._make_pod(job, template, number)
        except RefusedError as refusal:
            if not refusal.by_webhook:
                raise
            self._refused.add(key)
            self._reject(Rejection(key, f"its pods are refused: {refusal}"))
        return True

    def _lacks_pod(self, job: Key, number: int, present: dict[Key, Obj]) -> bool:
        latest = self._replicas[job][number].pod
        pod = present.get(latest) if latest else None
        if pod is None or is_terminating(pod):
            return True
        return has_ended(pod) and self._may_restart(job._replace(name=f"{job.name}-{number}"))

    def _make_pod(self, job: Obj, template: Obj, number: int) -> None:
        key = key_of(job)
        replica = self._replicas[key][number]
        evictions = sum(replica.evictions.values(), Counter[str]())
        pod = replica_pod(job, template, number, self._pods_made[key, number], evictions)
        self._api.create(pod)
        replica.pod = key_of(pod)
        self._pods_made[key, number] += 1

    def _shrink(self, job: Obj, present: dict[Key, Obj]) -> bool:
        """As in a ReplicaSet, pods without a node go first, then those that are not ready, then the newest."""
        replicas = self._replicas[key_of(job)]
        if len(replicas) <= replicas_of(job):
            return False
        live = {number: pod for number, each in replicas.items() if each.pod and (pod := present.get(each.pod))}
        live = {number: pod for number, pod in live.items() if is_live(pod)}

        def worth(number: int) -> tuple[bool, bool, int]:
            return number in live and bool(node_of(live[number])), number in live and is_ready(live[number]), -number

        for number in sorted(replicas, key=worth)[: len(replicas) - replicas_of(job)]:
            del replicas[number]
            if number in live and is_slow_to_stop(live[number]):
                self._api.delete(key_of(live[number]), linger=True)
            elif number in live:
                kill(self._api, live[number])
        return True
