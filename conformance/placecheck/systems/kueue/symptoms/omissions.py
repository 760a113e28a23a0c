"""Ways in which Kueue leaves undone what it owes a gang that it has admitted."""

from dataclasses import replace

from placecheck.judge.room import must_fit
from placecheck.kube.objects import dig
from placecheck.kube.pods import is_live, node_of
from placecheck.model.findings import Case
from placecheck.systems.kueue.rules.can_run import failed_unbound, why_no_pods
from placecheck.systems.kueue.rules.growth_due import added_pods, successor
from placecheck.systems.kueue.rules.pods_charged import given_back
from placecheck.systems.kueue.rules.replacement_due import Hosts
from placecheck.systems.kueue.shortage import workloads_of


def gave_back_unused_parallelism(case: Case) -> bool:
    """It has given back quota for its Job's parallelism less the completions that remain, as far as it had any."""
    job, pod_set = case.after.objects.get(case.gang.job), case.pod_set
    succeeded = dig(job, "status", "succeeded", default=0)
    unused = dig(job, "spec", "parallelism", default=1) - dig(job, "spec", "completions", default=0) + succeeded
    spare = {given_back(obj, pod_set) for obj in workloads_of(case.after, case.gang)}
    return bool(succeeded) and not spare.isdisjoint({unused, min(unused, pod_set.count)})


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
