"""What a live run still waits for, read off the objects."""

import pytest

from placecheck.kube.objects import Objects, merged
from placecheck.systems.kueue.owed import owed_to_drained_queues

WORKLOAD = {
    "kind": "Workload",
    "metadata": {"name": "a", "namespace": "default"},
    "spec": {"queueName": "main", "podSets": []},
    "status": {"admission": {"clusterQueue": "main"}},
}
EVICTED = merged(WORKLOAD, {"status": {"conditions": [{"type": "Evicted", "status": "True"}]}})


@pytest.mark.parametrize(("kind", "scope"), [("ClusterQueue", {}), ("LocalQueue", {"namespace": "default"})])
def test_an_eviction_is_owed_in_a_queue_that_is_drained(kind, scope):
    def owed(policy, workload):
        queue = {"kind": kind, "metadata": {"name": "main", **scope}, "spec": {"stopPolicy": policy}}
        return len(list(owed_to_drained_queues(Objects([queue, workload]))))

    assert [owed("HoldAndDrain", WORKLOAD), owed("HoldAndDrain", EVICTED), owed("Hold", WORKLOAD)] == [1, 0, 0]
