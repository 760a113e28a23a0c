"""Traits of a ClusterQueue's flavors, and of the quota and room in them."""

from dataclasses import replace
from itertools import chain

from placecheck.judge.occupancy import units_of
from placecheck.judge.room import may_fit, must_fit, without
from placecheck.kube.selectors import untolerated
from placecheck.model.findings import Transition
from placecheck.model.observation import Gang, PodSet
from placecheck.systems.kueue.catalog import Catalog
from placecheck.systems.kueue.shortage import Shortage, queue_of


def selects_a_label_of_another_flavor(transition: Transition, gang: Gang, pod_set: PodSet) -> bool:
    """A flavor suits it, but does not mention a label that its node selector names and another of its flavors has."""
    known, selector = Catalog(transition.after.objects).flavors, pod_set.needs.selector
    flavors = [known[name] for name in pod_set.pools if name in known]
    mentioned = selector.keys() & {label for flavor in flavors for label in flavor.labels}
    return any(
        mentioned - flavor.labels.keys()
        and all(selector.get(label, value) == value for label, value in flavor.labels.items())
        and not untolerated(flavor.taints, [*pod_set.needs.tolerations, *flavor.tolerations])
        for flavor in flavors
    )


def group_of_plain_flavors(transition: Transition, gang: Gang, pod_set: PodSet) -> bool:
    """One of its ClusterQueue's resource groups has no flavor with a topology, and another has."""
    queue = queue_of(Catalog(transition.after.objects), transition.after, gang)
    groups = queue.groups if queue else ()
    return {transition.after.pools.keys().isdisjoint(group.flavors) for group in groups} == {True, False}


def two_topology_flavors(transition: Transition, gang: Gang, pod_set: PodSet) -> bool:
    """Its requests fall into two resource groups that both have a flavor with a topology."""
    queue = queue_of(Catalog(transition.after.objects), transition.after, gang)
    groups = {queue.group_of(name) for name in pod_set.needs.requests} if queue else set()
    return sum(not transition.after.pools.keys().isdisjoint(group.flavors) for group in groups if group) > 1


def over_half_the_quota(transition: Transition, gang: Gang, pod_set: PodSet) -> bool:
    """It holds quota, and its ClusterQueue could not give it as much again."""
    shortage = Shortage(transition.after, gang)
    return any(shortage.lacking(flavor) for flavor in pod_set.flavors.values())


def flavor_with_quota_and_no_room(transition: Transition, gang: Gang, pod_set: PodSet) -> bool:
    """One of its flavors has quota for it, and would have no room even if it preempted all that it may."""
    shortage = Shortage(transition.after, gang)
    cleared = without(transition.after, shortage.victims)
    return any(not shortage.lacking(name) and not may_fit(cleared, shortage.kept_to(name)) for name in shortage.flavors)


def later_pod_set_never_fits(transition: Transition, gang: Gang, pod_set: PodSet) -> bool:
    """Its first pod sets lack room only because of other workloads, and a later one would even without those."""
    after, shortage = transition.after, Shortage(transition.after, gang)
    empty = without(after, after.gangs)
    for whole in map(shortage.kept_to, shortage.flavors):
        units = units_of(whole)
        starts = (replace(whole, pod_sets=tuple(chain(*units[:end]))) for end in range(1, len(units)))
        if not must_fit(empty, whole) and any(may_fit(empty, each) and not must_fit(after, each) for each in starts):
            return True
    return False


def victim_of_another_resource(transition: Transition, gang: Gang, pod_set: PodSet) -> bool:
    """It is short of quota, and preempting those that use the scarce resources would not give it room."""
    after, shortage = transition.after, Shortage(transition.after, gang)
    for flavor in shortage.flavors:
        scarce = shortage.lacking(flavor)
        victims = (after.gangs[key] for key in shortage.victims)
        users = [other.key for other in victims if any(scarce & each.needs.cost.keys() for each in other.pod_sets)]
        if scarce and not may_fit(without(after, users), shortage.kept_to(flavor)):
            return True
    return False


def several_flavors(transition: Transition, gang: Gang, pod_set: PodSet) -> bool:
    """Its ClusterQueue has more than one flavor."""
    queue = queue_of(Catalog(transition.after.objects), transition.after, gang)
    return queue is not None and sum(len(group.flavors) for group in queue.groups) > 1


def resources_of_two_groups(transition: Transition, gang: Gang, pod_set: PodSet) -> bool:
    """Its requests fall into more than one of its ClusterQueue's resource groups."""
    queue = queue_of(Catalog(transition.after.objects), transition.after, gang)
    return queue is not None and len({queue.group_of(name) for name in pod_set.needs.requests}) > 1
