"""A workload whose admission checks are all ready is admitted, and first placed if that was put off.

By Kueue's KEP a second pass then looks for room in the flavor that the workload holds quota in, and is tried again for
as long as it fails:
https://github.com/kubernetes-sigs/kueue/blob/v0.19.2/keps/2724-topology-aware-scheduling/README.md#determining-the-need-for-second-pass

Room is judged as by `needless-refusal`, for a workload that is to be placed in one flavor. A queue that is closed,
`blockAdmission` and a LimitRange excuse the wait. In a dump it is a note, since the next try may be some time off.
"""

from collections.abc import Iterator
from dataclasses import replace

from placecheck.judge.room import must_fit
from placecheck.kube.objects import Obj, dig, holds, key_of
from placecheck.kube.pods import limit_ranges
from placecheck.model.findings import Finding, Rule, Transition
from placecheck.model.observation import Gang, Observation, State
from placecheck.systems.kueue.catalog import Catalog
from placecheck.systems.kueue.excuses import quota_holders
from placecheck.systems.kueue.settings import blocks_admission
from placecheck.systems.kueue.workloads import gang_behind, read_workload


def awaits_second_pass(obj: Obj) -> bool:
    """Whether a Workload that holds quota has passed its checks, and is not admitted yet."""
    answers = {each["state"] for each in dig(obj, "status", "admissionChecks", default=())}
    is_decided = holds(obj, "Admitted") or holds(obj, "Evicted")
    return answers == {"Ready"} and read_workload(obj).active and not is_decided


def _is_held_up(transition: Transition, obj: Obj) -> bool:
    objects, namespace = transition.after.objects, key_of(obj).namespace
    is_closed = Catalog(objects).closed(namespace, read_workload(obj).local_queue) is not None
    is_limited = any(limit_ranges(objects, namespace, scope) for scope in ("Container", "Pod"))
    return is_closed or is_limited or blocks_admission(transition.terms.settings)


def _has_room(after: Observation, gang: Gang) -> bool:
    """Whether all its pods have a place, or certainly could. The count with which it got its quota stands."""
    pools = {name for each in gang.pod_sets if each.count and each.placement is None for name in each.pools}
    as_reserved = replace(gang, pod_sets=tuple(replace(each, min_count=None) for each in gang.pod_sets))
    return not pools or (len(pools) == 1 and must_fit(after, as_reserved))


def judge(transition: Transition) -> Iterator[Finding]:
    after = transition.after
    for obj, _ in quota_holders(after.objects):
        gang = after.gangs.get(gang_behind(obj))
        if gang is None or gang.state is not State.RESERVED or not awaits_second_pass(obj):
            continue
        if not _is_held_up(transition, obj) and _has_room(after, gang):
            yield Finding(
                "it holds quota and is not admitted, although its checks are ready and it has room",
                gang.key,
                wanted="admitted",
                observed="reserved",
                weight=transition.weight_at_rest,
            )


RULE = Rule("second-pass-due", judge, assumes_defaults=True)
