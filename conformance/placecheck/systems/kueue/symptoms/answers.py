"""Wrong verdicts and placements that only Kueue gives."""

from collections.abc import Callable
from dataclasses import replace

from placecheck.judge.misreadings import as_it_is, overfills
from placecheck.judge.room import causes_of, may_fit, must_fit, without
from placecheck.judge.symptoms import partly_placed, wholly_placed
from placecheck.kube.nodes import HOSTNAME, Node
from placecheck.kube.objects import Obj, condition, dig, holds, key_of, seconds_of
from placecheck.kube.pods import scheduler_of
from placecheck.kube.quantity import copies
from placecheck.model.findings import Case
from placecheck.model.observation import Cause, PodSet, State
from placecheck.systems.kueue.catalog import Catalog
from placecheck.systems.kueue.rules import reclaim_due
from placecheck.systems.kueue.shortage import Shortage, pod_set_specs_of, queue_of, workloads_of

# Timestamps are whole seconds, and a pod has its own a moment before it can be seen.
_SLACK = 1


# Verdicts


def refused_for_flavor(case: Case) -> bool:
    """It is pending because no flavor suits it, and not for quota or room."""
    return case.gang.state is State.PENDING and causes_of(case.gang) <= {Cause.FLAVOR}


def spares_its_victims(case: Case) -> bool:
    """It waits for quota or room, and would have both if it preempted what it may in its own ClusterQueue."""
    after, gang, shortage = case.after, case.gang, Shortage(case.after, case.gang)
    if gang.state is not State.PENDING or not causes_of(gang) <= {Cause.QUOTA, Cause.ROOM}:
        return False
    fits_now = any(not shortage.lacking(name) and may_fit(after, shortage.kept_to(name)) for name in shortage.flavors)
    cleared = without(after, shortage.victims)
    return not fits_now and any(
        not shortage.lacking(name, shortage.victims) and must_fit(cleared, shortage.kept_to(name))
        for name in shortage.flavors
    )


def spares_its_borrowers(case: Case) -> bool:
    """It waits for quota or room, and would have both if it took back what its ClusterQueue has lent."""
    is_due = any(each.gang == case.gang.key for each in reclaim_due.judge(case.transition))
    return is_due and causes_of(case.gang) <= {Cause.QUOTA, Cause.ROOM}


def held_by_a_gate(case: Case) -> bool:
    """It is pending, and Kueue says that its admission is gated."""
    return case.gang.state is State.PENDING and any("is gated by" in each.message for each in case.gang.reasons)


def left_as_it_was(case: Case) -> bool:
    """It is admitted, and has the admission and the placement that it had before this step."""
    earlier = case.transition.earlier(case.gang, case.pod_set)
    return case.gang.state is State.ADMITTED and earlier is not None and earlier.placement == case.pod_set.placement


def cannot_start_in_full(case: Case) -> bool:
    """It lacks the quota or the room for its full count."""
    shortage = Shortage(case.after, case.gang)
    return all(shortage.lacking(name) or not must_fit(case.after, shortage.kept_to(name)) for name in shortage.flavors)


def refused_for_its_scheduler(case: Case) -> bool:
    """It is pending, with a message that names the scheduler of its pods."""
    named = {scheduler_of({"spec": spec.pod_spec}) for spec in pod_set_specs_of(case.after, case.gang, case.pod_set)}
    is_named = any(name in reason.message for name in named for reason in case.gang.reasons)
    return case.gang.state is State.PENDING and is_named


def refused_by_balancing(case: Case) -> bool:
    """It is pending, with a message that balanced placement has found no domains for it."""
    is_named = any("Balanced Placement: Cannot find" in reason.message for reason in case.gang.reasons)
    return case.gang.state is State.PENDING and is_named


def _has_kept_its_priority(case: Case, workload: Obj) -> bool:
    """Whether the Workload has the priority that it had, which is not the value of its WorkloadPriorityClass."""
    named, priority = dig(workload, "spec", "priorityClassRef", default={}), dig(workload, "spec", "priority")
    if named.get("kind") != "WorkloadPriorityClass":
        return False
    value = dig(case.after.objects.named(named["kind"], named["name"]), "value", default=priority)
    return bool(value != priority == dig(case.before.objects.get(key_of(workload)), "spec", "priority"))


def stands_by_an_old_priority(case: Case) -> bool:
    """Its state and its evictions are as they were, and a Workload of its queue has not got its class's new value."""
    after, gang, was = case.after, case.gang, case.was
    if was is None or (was.state, was.evictions) != (gang.state, gang.evictions):
        return False
    catalog = Catalog(after.objects)
    own = queue_of(catalog, after, gang)
    queued = (other for other in after.gangs.values() if queue_of(catalog, after, other) is own)
    return any(_has_kept_its_priority(case, obj) for other in queued for obj in workloads_of(after, other))


def second_pass_withheld(case: Case) -> bool:
    """It holds quota and all its admission checks are ready, yet it has no placement."""
    workloads = workloads_of(case.after, case.gang)
    states = {each["state"] for obj in workloads for each in dig(obj, "status", "admissionChecks", default=())}
    return case.gang.state is State.RESERVED and case.pod_set.placement is None and states == {"Ready"}


# Placements


def remainder_unplaced(case: Case) -> bool:
    """Exactly the pods beyond its last whole slice have no place."""
    pod_set = case.pod_set
    remainders = [pod_set.count % layer.size for layer in pod_set.locality.layers[:1] if layer.size > 0]
    return partly_placed(case) and pod_set.count - pod_set.places().total() in remainders


def regrown_from_scratch(case: Case) -> bool:
    """Each of its pods has a place, and a host that it had before this step is gone, not ready or cordoned."""
    earlier = case.transition.earlier(case.gang, case.pod_set)
    leaves = (case.after.nodes_of(case.pod_set, leaf) for leaf in (earlier.places() if earlier else ()))
    return wholly_placed(case) and any(not any(node.usable for node in nodes) for nodes in leaves)


def one_leader_placed(case: Case) -> bool:
    """It is the smaller pod set of its group, and exactly one pod of it has a place, whatever its count."""
    pod_set = case.pod_set
    is_smaller = any(each.count >= pod_set.count for each in case.gang.partners(pod_set))
    return is_smaller and pod_set.places().total() == 1 != pod_set.count


def _holds_too_few(case: Case, counts: Callable[[Node], bool]) -> bool:
    """Whether the nodes that count hold, one by one, fewer pods than some leaf has been given."""
    cost = case.pod_set.needs.cost
    return any(
        sum(copies(cost, node.allocatable) for node in case.after.nodes_of(case.pod_set, leaf) if counts(node)) < count
        for leaf, count in case.pod_set.places().items()
    )


def fits_only_in_sum(case: Case) -> bool:
    """The nodes of a leaf have room for its pods when they are added up, and not one by one."""
    return _holds_too_few(case, lambda node: node.usable) and not overfills(case, as_it_is)


def fits_only_on_tainted_nodes(case: Case) -> bool:
    """A leaf holds its pods only if nodes count whose taints they do not tolerate."""
    pool = case.after.pool_of(case.pod_set)
    needs = replace(case.pod_set.needs, selector={}, terms=None).given({}, pool.tolerations if pool else ())
    is_short = _holds_too_few(case, lambda node: node.usable and not needs.obstacle(node))
    return is_short and not _holds_too_few(case, lambda node: node.usable) and not overfills(case, as_it_is)


def one_pod_runs_on_each_host(case: Case) -> bool:
    """Each of its pods has a place, and each host has a pod of its gang bound, if it has pods at all."""
    bound = {pod.selector.get(HOSTNAME) for each in case.gang.pod_sets for pod in each.pods if pod.node}
    return wholly_placed(case) and (not case.pod_set.pods or all(leaf[-1] in bound for leaf in case.pod_set.places()))


# Gated pods


def nothing_ungated(case: Case) -> bool:
    """It has a place, and all its pods are still gated."""
    pods = case.pod_set.live_pods()
    return bool(pods and case.pod_set.places()) and all(pod.gated for pod in pods)


def _has_sent_all_but_the_gated(pod_set: PodSet) -> bool:
    sent, ungated = pod_set.sent(), sum(not pod.gated for pod in pod_set.live_pods())
    return sent.total() == ungated and sent <= pod_set.places()


def added_pod_gated(case: Case) -> bool:
    """Of the pods by which it grew some have been sent, and others stay gated. No pod is out of its place."""
    earlier, pod_set = case.transition.earlier(case.gang, case.pod_set), case.pod_set
    if earlier is None or not any(pod.gated for pod in pod_set.live_pods()):
        return False
    return _has_sent_all_but_the_gated(pod_set) and earlier.sent() < pod_set.sent()


def late_pod_gated(case: Case) -> bool:
    """Pods that were made after its latest Workload was admitted stay gated. All its other pods have been sent."""
    admitted = [obj for obj in workloads_of(case.after, case.gang) if holds(obj, "Admitted")]
    times = [seconds_of(condition(obj, "Admitted").get("lastTransitionTime")) for obj in admitted]
    gated = [pod for pod in case.pod_set.pods if pod.gated and not pod.ended]
    if not (times and gated and case.pod_set.placement):
        return False
    return _has_sent_all_but_the_gated(case.pod_set) and all(pod.created >= max(times) - _SLACK for pod in gated)
