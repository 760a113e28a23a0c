"""An elastic job that asks for more pods gets them, if it has the quota and the room for those that it adds.

Kueue documents that it makes a Workload of the new size, which replaces the old one once it is admitted:
https://github.com/kubernetes-sigs/kueue/blob/v0.19.2/site/content/en/docs/concepts/elastic_workload.md#lifecycle

Whatever excuses a refusal under `needless-refusal` excuses this one, with only the added pods counted. A job that is
placed is judged under the gate that lets it grow, if it is unconstrained and its present hosts are sound.
"""

from collections.abc import Iterator
from dataclasses import replace

from placecheck.judge.changes import has_failed
from placecheck.judge.room import must_fit
from placecheck.judge.wording import plural
from placecheck.kube.memo import Recall
from placecheck.kube.objects import Obj, annotations_of, holds, key_of
from placecheck.model.findings import Finding, Rule, Transition, Weight
from placecheck.model.observation import Gang, Locality, Mode, Observation, PodSet, State
from placecheck.systems.kueue import names
from placecheck.systems.kueue.catalog import Catalog
from placecheck.systems.kueue.excuses import Excuses, has_verdict, holds_quota
from placecheck.systems.kueue.gates import is_on
from placecheck.systems.kueue.rules.replacement_due import admitted_gangs
from placecheck.systems.kueue.shortage import workloads_of
from placecheck.systems.kueue.workloads import read_workload


def successor(observation: Observation, gang: Gang) -> Obj | None:
    """The Workload that waits to replace that of an admitted gang."""
    own = workloads_of(observation, gang) if gang.state is State.ADMITTED else ()
    return next((obj for obj in reversed(own) if not holds_quota(obj) and not holds(obj, "Finished")), None)


def added_pods(gang: Gang, waiting: Obj) -> Gang:
    """What the Workload that waits asks for beyond the gang's present size, as a gang of its own."""
    counts = {each.name: each.count for each in read_workload(waiting).pod_sets}
    pod_sets = tuple(
        replace(each, count=max(0, counts.get(each.name, 0) - each.count), placement=None, pods=())
        for each in gang.pod_sets
    )
    return Gang(key_of(waiting), State.PENDING, pod_sets)


def _may_stay_put(transition: Transition, pod_set: PodSet) -> bool:
    """Whether Kueue promises to leave its pods where they are, and to put new ones wherever there is room."""
    return (
        is_on(transition.terms.settings, "ElasticJobsViaWorkloadSlicesWithTAS")
        and pod_set.locality == Locality(Mode.UNCONSTRAINED)
        and pod_set.places().total() == pod_set.count
        and not any(has_failed(transition.after, pod_set, leaf) for leaf in pod_set.places())
    )


def _is_due(transition: Transition, gang: Gang, waiting: Obj) -> bool:
    after, more, whole = transition.after, added_pods(gang, waiting), read_workload(waiting)
    counts = {each.name: each.count for each in more.pod_sets}
    added = replace(whole, pod_sets=tuple(replace(each, count=counts.get(each.name, 0)) for each in whole.pod_sets))
    excuses = Excuses(after.objects, Catalog(after.objects), transition.terms.settings, Recall())
    if not any(counts.values()) or gang.mending or any(excuses.of(waiting, added)):
        return False
    return all(_may_stay_put(transition, each) for each in gang.pod_sets) and must_fit(after, more)


def judge(transition: Transition) -> Iterator[Finding]:
    for obj, gang in admitted_gangs(transition):
        waiting = successor(transition.after, gang) if names.ELASTIC in annotations_of(obj) else None
        if waiting is None or not _is_due(transition, gang, waiting):
            continue
        # In a dump the answer, or a retry, may be on its way.
        is_certain = has_verdict(waiting) and not gang.excuses
        yield Finding(
            "it does not grow although it has quota and room for the pods that it adds",
            gang.key,
            wanted=plural(sum(each.count for each in read_workload(waiting).pod_sets), "pod"),
            observed=plural(sum(each.count for each in gang.pod_sets), "pod"),
            weight=Weight.BROKEN if is_certain else transition.weight_at_rest,
        )


RULE = Rule("growth-due", judge, assumes_defaults=True)
