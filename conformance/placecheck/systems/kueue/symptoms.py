"""Wrong answers that only Kueue's objects show."""

from collections.abc import Callable, Collection, Sequence
from dataclasses import replace

from placecheck.judge.misreadings import View, is_mended_by, with_plenty_of, with_pod_sets
from placecheck.judge.room import causes_of, may_fit, must_fit, without
from placecheck.judge.traits import collector
from placecheck.kube.objects import Key, Obj, annotations_of, condition, dig, holds, seconds_of
from placecheck.kube.pods import Needs, as_created, container_defaults, read_needs, scheduler_of, with_resources
from placecheck.model.observation import Cause, Gang, Observation, Pod, PodSet, State
from placecheck.model.symptoms import Case, Symptom
from placecheck.systems.kueue import names
from placecheck.systems.kueue.shortage import Shortage, charged_for, pod_set_specs_of, workloads_of

KUEUE_SYMPTOMS: dict[str, Symptom] = {}
symptom = collector(KUEUE_SYMPTOMS)

# Timestamps are whole seconds, and a pod has its own a moment before it can be seen.
_SLACK = 1


@symptom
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


@symptom
def cannot_start_in_full(case: Case) -> bool:
    """It lacks the quota or the room for its full count."""
    shortage = Shortage(case.after, case.gang)
    return all(shortage.lacking(name) or not must_fit(case.after, shortage.kept_to(name)) for name in shortage.flavors)


@symptom
def refused_for_its_scheduler(case: Case) -> bool:
    """It is pending, with a message that names the scheduler of its pods."""
    named = {
        scheduler_of({"spec": pod_set.pod_spec}) for pod_set in pod_set_specs_of(case.after, case.gang, case.pod_set)
    }
    is_named = any(name in reason.message for name in named for reason in case.gang.reasons)
    return case.gang.state is State.PENDING and is_named


@symptom
def second_pass_withheld(case: Case) -> bool:
    """It holds quota and all its admission checks are ready, yet it has no placement."""
    checks = [
        each
        for obj in workloads_of(case.after, case.gang)
        for each in dig(obj, "status", "admissionChecks", default=())
    ]
    is_cleared = bool(checks) and all(each["state"] == "Ready" for each in checks)
    return case.gang.state is State.RESERVED and case.pod_set.placement is None and is_cleared


@symptom
def late_pod_gated(case: Case) -> bool:
    """Pods that were made after its latest Workload was admitted stay gated. All its other pods have been sent."""
    admitted = [obj for obj in workloads_of(case.after, case.gang) if holds(obj, "Admitted")]
    times = [seconds_of(condition(obj, "Admitted").get("lastTransitionTime")) for obj in admitted]
    gated = [pod for pod in case.pod_set.pods if pod.gated and not pod.ended]
    if not (times and gated and case.pod_set.placement):
        return False
    placement = case.pod_set.placement
    sent = [pod.leaf(placement) for pod in case.pod_set.pods if not (pod.gated or pod.ended or pod.terminating)]
    are_in_place = all(leaf and sent.count(leaf) <= placement.counts()[leaf] for leaf in set(sent))
    return are_in_place and all(pod.created >= max(times) - _SLACK for pod in gated)


@symptom
def as_if_uncharged_resources_were_free(case: Case) -> bool:
    """No node ran out of the resources that do not count for its quota."""
    uncharged = case.pod_set.needs.requests.keys() - charged_for(case.after, case.gang, case.pod_set)
    return is_mended_by(case, with_plenty_of(uncharged))


@symptom
def as_if_annotated_pods_took_no_room(case: Case) -> bool:
    """Pods that have a topology annotation and that Kueue never admitted took no room."""

    def view(seen: Observation) -> Observation:
        marks = {pod.key: annotations_of(seen.objects.get(pod.key) or {}) for pod in seen.unmanaged}
        return replace(
            seen, unmanaged=[pod for pod in seen.unmanaged if names.TOPOLOGY_MARKS.isdisjoint(marks[pod.key])]
        )

    return is_mended_by(case, view)


def _with_needs(change: Callable[[Observation, Gang, Needs, Obj], Needs]) -> View:
    """A view in which each pod set has the needs that `change` makes of its own and of its template's spec."""

    def view(seen: Observation) -> Observation:
        def changed(gang: Gang, pod_set: PodSet) -> PodSet:
            pod_sets = pod_set_specs_of(seen, gang, pod_set)
            return (
                replace(pod_set, needs=change(seen, gang, pod_set.needs, pod_sets[-1].pod_spec))
                if pod_sets
                else pod_set
            )

        return with_pod_sets(changed)(seen)

    return view


@symptom
def as_if_default_requests_came_first(case: Case) -> bool:
    """A LimitRange's default request counted in place of a container's own limit."""

    def defaulted(seen: Observation, gang: Gang, needs: Needs, spec: Obj) -> Needs:
        defaults = container_defaults(seen.objects, gang.key.namespace)["requests"]
        misread = with_resources(spec, lambda limits, requests: {"limits": limits, "requests": defaults | requests})
        return replace(needs, requests=read_needs(as_created(misread, seen.objects, gang.key.namespace)).requests)

    return is_mended_by(case, _with_needs(defaulted))


@symptom
def as_if_templates_were_bare(case: Case) -> bool:
    """Neither a flavor nor an admission check added to its tolerations or its node selector."""

    def bare(seen: Observation, gang: Gang, needs: Needs, spec: Obj) -> Needs:
        written = read_needs(spec)
        return replace(needs, selector=written.selector, tolerations=written.tolerations)

    def view(seen: Observation) -> Observation:
        pools = {name: replace(pool, tolerations=()) for name, pool in seen.pools.items()}
        return replace(_with_needs(bare)(seen), pools=pools)

    return is_mended_by(case, view)


@symptom
def as_if_host_network_took_no_ports(case: Case) -> bool:
    """A template had only the host ports that it states."""
    return is_mended_by(case, _with_needs(lambda seen, gang, needs, spec: replace(needs, ports=read_needs(spec).ports)))


@symptom
def as_if_unplaced_pods_took_no_ports(case: Case) -> bool:
    """Of a workload that is placed on hosts in part, the other pods held no host ports."""

    def view(seen: Observation) -> Observation:
        mixed = {gang.key for gang, _, placement in seen.placed() if placement.by_host}

        def portless(pods: Sequence[Pod], hidden: Collection[Key]) -> tuple[Pod, ...]:
            return tuple(replace(pod, ports=()) if pod.key in hidden else pod for pod in pods)

        hidden = {
            pod.key
            for key in mixed
            for each in seen.gangs[key].pod_sets
            if not (each.placement and each.placement.by_host)
            for pod in each.pods
        }
        changed = with_pod_sets(lambda gang, each: replace(each, pods=portless(each.pods, hidden)))(seen)
        return replace(changed, unmanaged=portless(seen.unmanaged, hidden), leftovers=portless(seen.leftovers, hidden))

    return is_mended_by(case, view)
