"""How far a rolling update of numbered replicas has got, by what its pods show.

Source: https://lws.sigs.k8s.io/docs/concepts/rollout-strategy/
"""

from collections.abc import Collection
from dataclasses import dataclass


@dataclass(frozen=True)
class Rollout:
    replicas: int
    max_surge: int
    max_unavailable: int
    # Replicas below this are left as they are.
    partition: int
    outdated: Collection[int]
    ready: Collection[int]
    # Whether replicas exist that were made for an update only.
    has_surged: bool

    def _is_done(self, replica: int) -> bool:
        return replica in self.ready and replica not in self.outdated

    @property
    def surge(self) -> int:
        """How many extra replicas there are. Towards the end, only those that stand in for one that is not done."""
        due = range(self.partition, self.replicas)
        if not self.has_surged and not any(replica in self.outdated for replica in due):
            return 0
        behind = sum(not self._is_done(replica) for replica in due)
        return self.max_surge if behind > self.max_surge else max(0, behind - self.max_unavailable)

    @property
    def size(self) -> int:
        return self.replicas + self.surge

    def replaced_now(self) -> set[int]:
        """The update works down from the last replica, on as many at once as may be unavailable or are extra."""
        end = self.size
        while end and self._is_done(end - 1):
            end -= 1
        start = max(0, end - self.max_unavailable - self.surge)
        # For each earlier replica that is unavailable anyway, one fewer is taken out of service.
        first_in_service = start + sum(replica not in self.ready for replica in range(start))
        in_turn = (each for each in range(max(start, self.partition), end) if each in self.outdated)
        return {replica for replica in in_turn if replica >= first_in_service or replica not in self.ready}
