"""Ways in which Kueue leaves undone what it owes a gang that it has admitted."""

from collections import Counter
from dataclasses import replace

from placecheck.jobs import KINDS
from placecheck.judge.room import must_fit
from placecheck.kube.objects import condition, dig
from placecheck.kube.pods import is_live, node_of
from placecheck.model.findings import Case
from placecheck.model.observation import State
from placecheck.model.steps import MakePods
from placecheck.systems.kueue.catalog import Catalog, FlavorResource
from placecheck.systems.kueue.excuses import quota_by_queue, quota_held, quota_holders
from placecheck.systems.kueue.rules.can_run import failed_unbound, why_no_pods
from placecheck.systems.kueue.rules.growth_due import added_pods, successor
from placecheck.systems.kueue.rules.pods_charged import given_back, running
from placecheck.systems.kueue.rules.replacement_due import Hosts
from placecheck.systems.kueue.shortage import queue_of, workloads_of
from placecheck.systems.kueue.workloads import gang_behind


def gave_back_unused_parallelism(case: Case) -> bool:
    """It has given back quota for its Job's parallelism less the completions that remain, as far as it had any."""
    job, pod_set = case.after.objects.get(case.gang.job), case.pod_set
    succeeded = dig(job, "status", "succeeded", default=0)
    unused = dig(job, "spec", "parallelism", default=1) - dig(job, "spec", "completions", default=0) + succeeded
    spare = {given_back(obj, pod_set) for obj in workloads_of(case.after, case.gang)}
    return bool(succeeded) and not spare.isdisjoint({unused, min(unused, pod_set.count)})


def took_quota_of_running_pods(case: Case) -> bool:
    """This step has admitted it within its quota, but only as a Job has given back that for unused parallelism."""
    after, gang = case.after, case.gang
    queue = queue_of(Catalog(after.objects), after, gang)
    if queue is None or gang.state is not State.ADMITTED or not case.transition.added(gang, case.pod_set):
        return False
    booked = quota_by_queue(after.objects, less_spare=True)[queue.name]
    uncharged = Counter[FlavorResource]()
    for obj in (obj for obj, name in quota_holders(after.objects) if name == queue.name):
        other = after.gangs.get(gang_behind(obj))
        if other and gave_back_unused_parallelism(replace(case, gang=other, pod_set=other.pod_sets[0])):
            pods = other.pod_sets[0]
            for resource, flavor in pods.flavors.items():
                uncharged[FlavorResource(flavor, resource)] += pods.needs.cost.get(resource, 0) * running(pods)
            uncharged.subtract(quota_held(obj, less_spare=True))
    return any(booked[each] <= queue.quota(each).nominal < booked[each] + more for each, more in uncharged.items())


def gave_back_no_more_than_before(case: Case) -> bool:
    """The pods that it runs without quota are those that it had given back before this step."""
    before, after = (
        {given_back(obj, case.pod_set) for obj in workloads_of(each, case.gang)}
        for each in (case.transition.before, case.after)
    )
    return any(after) and after == before and running(case.pod_set) <= case.pod_set.count


def runs_on_what_it_gave_back(case: Case) -> bool:
    """Its job runs, and says that fewer pods have ended for good than it has given back."""
    objects, kind = case.after.objects, KINDS.get(case.gang.job.kind)
    job = objects.get(case.gang.job)
    if job is None or kind is None or not kind.is_running(job):
        return False
    ended = kind.spare(job, kind.roles(job, objects)).get(case.pod_set.name, 0)
    return any(given_back(obj, case.pod_set) > ended for obj in workloads_of(case.after, case.gang))


def late_pod_has_gone(case: Case) -> bool:
    """The step has made a pod of it, and none is left. A suspended job's operator deletes those that get bound."""
    actions = case.transition.step.actions if case.transition.step else ()
    was_made = any(isinstance(action, MakePods) and action.pods.job == case.gang.job for action in actions)
    return was_made and all(case.before.objects.get(pod.key) for pod in case.pod_set.pods)


def failed_beside_a_sibling(case: Case) -> bool:
    """Its job runs. Pods were failed before they were bound, and only on hosts where another of its gang runs."""
    occupied = {pod.leaf(each.placement) for each in case.gang.pod_sets for pod in each.live_pods() if pod.node}
    hosts = Hosts(case.transition)
    # A host that all of them have left is the business of `replacement-due`.
    failed = {leaf for leaf in failed_unbound(case.pod_set) if not hosts.failure(case.gang, case.pod_set, leaf[-1])}
    return bool(failed) and failed <= occupied and not why_no_pods(case.transition, case.gang)


def kept_for_a_neighbour(case: Case) -> bool:
    """It keeps hosts that have failed for it, and on each runs a pod of its namespace that is not its own."""
    hosts, pods = Hosts(case.transition), case.after.objects.of("Pod")
    namespace = case.gang.key.namespace
    occupied = {node_of(pod) for pod in pods if is_live(pod) and pod["metadata"].get("namespace") == namespace}
    failed = [leaf[-1] for leaf in case.pod_set.places() if hosts.failure(case.gang, case.pod_set, leaf[-1])]
    return bool(failed) and all(hosts.node(host) and host in occupied for host in failed)


def as_if_own_pods_counted_twice(case: Case) -> bool:
    """The pods that it would add have room, but not if those that it has took theirs twice."""
    after, gang = case.after, case.gang
    waiting = successor(after, gang)
    if waiting is None:
        return False
    twin, more = replace(gang, key=gang.key._replace(kind="")), added_pods(gang, waiting)
    return must_fit(after, more) and not must_fit(replace(after, gangs={**after.gangs, twin.key: twin}), more)


def never_requeued(case: Case) -> bool:
    """It waits, and its Workload says that it has not been queued again since Kueue deactivated it."""
    verdicts = (condition(obj, "Requeued") for obj in workloads_of(case.after, case.gang))
    is_out = any(each.get("status") == "False" and each["reason"].startswith("DeactivatedDueTo") for each in verdicts)
    return case.gang.state is State.PENDING and is_out


def waits_for_a_replacement(case: Case) -> bool:
    """It has the placement that it had, and its Workload names a host of that as unhealthy."""
    earlier = case.transition.before.gangs.get(case.gang.key)
    placements = [each.placement for each in case.gang.pod_sets]
    return bool(case.gang.mending and earlier and placements == [each.placement for each in earlier.pod_sets])


def never_suspended(case: Case) -> bool:
    """It has been evicted in this step, and its job has not been suspended."""
    was = case.before.gangs.get(case.gang.key)
    is_suspended = dig(case.after.objects.get(case.gang.job), "spec", "suspend")
    return was is not None and was.evictions != case.gang.evictions and not is_suspended
