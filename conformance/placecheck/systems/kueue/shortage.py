"""What a gang lacks of its ClusterQueue's own quota, and whom it may preempt there. Cohorts are left out."""

from collections import Counter
from collections.abc import Collection
from dataclasses import replace

from placecheck.kube.objects import Key, Obj, dig
from placecheck.model.observation import Gang, Observation, PodSet
from placecheck.systems.kueue.catalog import Catalog, FlavorResource, Queue
from placecheck.systems.kueue.excuses import quota_held, quota_holders
from placecheck.systems.kueue.workloads import PodSetSpec, gang_behind, read_workload


def workloads_of(observed: Observation, gang: Gang) -> list[Obj]:
    return [obj for obj in observed.objects.of("Workload") if gang_behind(obj) == gang.key]


def pod_set_specs_of(observed: Observation, gang: Gang, pod_set: PodSet) -> list[PodSetSpec]:
    """The pod set as the gang's Workloads state it."""
    workloads = map(read_workload, workloads_of(observed, gang))
    return [spec for workload in workloads for spec in workload.pod_sets if spec.name == pod_set.name]


def queue_of(catalog: Catalog, observed: Observation, gang: Gang) -> Queue | None:
    workload = next(map(read_workload, workloads_of(observed, gang)), None)
    return catalog.queue_for(workload.key.namespace, workload.local_queue) if workload else None


def charged_for(observed: Observation, gang: Gang, pod_set: PodSet) -> set[str]:
    """The resources for which Kueue says that the pod set needs quota. Empty if it has not said."""
    statuses = (dig(obj, "status", "resourceRequests", default=()) for obj in workloads_of(observed, gang))
    own = (each.get("resources", {}) for requests in statuses for each in requests if each["name"] == pod_set.name)
    return set(pod_set.flavors).union(*own)


class Shortage:
    def __init__(self, observed: Observation, gang: Gang) -> None:
        self._gang, self._queue = gang, queue_of(Catalog(observed.objects), observed, gang)
        holders = quota_holders(observed.objects)
        self._holders = [obj for obj, name in holders if self._queue and name == self._queue.name]
        # The flavors with a topology in which it may be placed.
        self.flavors = sorted(observed.pools.keys() & {name for each in gang.pod_sets for name in each.pools})
        self.victims: set[Key] = set()
        if self._queue and self._queue.preempts_within != "Never":
            priority = max(read_workload(obj).priority for obj in workloads_of(observed, gang))
            outranked = {gang_behind(obj) for obj in self._holders if read_workload(obj).priority < priority}
            self.victims = outranked & observed.gangs.keys()

    def lacking(self, flavor: str, gone: Collection[Key] = ()) -> set[str]:
        """The resources of which the flavor has too little quota for the whole gang, once those in `gone` have left."""
        queue, needed = self._queue, Counter[FlavorResource]()
        if queue is None:
            return set()
        for each in self._gang.pod_sets:
            needed.update({FlavorResource(flavor, name): cost * each.count for name, cost in each.needs.cost.items()})
        own = [each for each in needed if (group := queue.group_of(each.resource)) and flavor in group.flavors]
        for obj in self._holders:
            if gang_behind(obj) not in gone:
                needed.update(quota_held(obj, less_spare=True))
        return {each.resource for each in own if needed[each] > queue.quota(each).nominal}

    def kept_to(self, flavor: str) -> Gang:
        """The gang, in full, with no other choice of flavor."""
        pod_sets = tuple(replace(each, pools=(flavor,), min_count=None) for each in self._gang.pod_sets)
        return replace(self._gang, pod_sets=pod_sets)
