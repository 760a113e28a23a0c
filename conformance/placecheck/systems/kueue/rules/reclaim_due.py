"""A workload that fits within its queue's nominal quota takes that back from those who have borrowed it.

Kueue documents that it then takes candidates from queues that borrow, as `reclaimWithinCohort` allows, until it fits:
https://github.com/kubernetes-sigs/kueue/blob/v0.19.2/site/content/en/docs/concepts/preemption.md#targets

A queue loses workloads only while it borrows, and which ones is not promised. So the quota counts as free if every
borrower can be cut back to its own, but only the room of workloads that would borrow even if they were alone. Left out
are cohorts of cohorts, a choice of flavors, pod sets that are placed one after another, and a cohort in which another
queue has a workload waiting, since that may come first. The workloads of a queue that is on hold run to their end.
Under fair sharing, only a gate promises that the shares do not matter.
"""

from collections import Counter
from collections.abc import Collection, Iterator
from dataclasses import replace

from placecheck.judge.occupancy import units_of
from placecheck.judge.room import must_fit, without
from placecheck.judge.wording import spell_state
from placecheck.kube.memo import Recall
from placecheck.kube.objects import Obj, holds
from placecheck.model.findings import Finding, Rule, Transition
from placecheck.model.observation import Gang, Observation, State
from placecheck.systems.kueue.catalog import Catalog, FlavorResource, Queue
from placecheck.systems.kueue.excuses import Excuses, quota_held, quota_holders
from placecheck.systems.kueue.gates import is_on
from placecheck.systems.kueue.rules.preemption_due import wanted_by, weight_of_waiting
from placecheck.systems.kueue.sharing import WITHIN_NOMINAL
from placecheck.systems.kueue.shortage import workloads_of
from placecheck.systems.kueue.workloads import Workload, gang_behind, read_workload


def _borrows(queue: Queue, holders: Collection[Obj], wanted: set[FlavorResource], *, less_spare: bool) -> bool:
    """Whether these Workloads take more than the queue's nominal quota of something that is wanted."""
    held = sum((quota_held(obj, less_spare=less_spare) for obj in holders), Counter[FlavorResource]())
    return any(held[each] > queue.quota(each).nominal for each in wanted)


def _certain_victims(after: Observation, gang: Gang, workload: Workload, queue: Queue) -> list[Obj] | None:
    """The borrowers that cannot stay. None if nobody borrows, or if the policy leaves some queue borrowing."""
    wanted, is_lent, victims = wanted_by(gang), False, list[Obj]()
    for other in (each for each in queue.root.queues() if each is not queue):
        holders = [obj for obj, name in quota_holders(after.objects) if name == other.name]
        safe = [obj for obj in holders if queue.reclaims != "Any" and read_workload(obj).priority >= workload.priority]
        if _borrows(other, holders if other.inactive else safe, wanted, less_spare=False):
            return None
        is_lent = is_lent or _borrows(other, holders, wanted, less_spare=True)
        victims += (obj for obj in holders if _borrows(other, [obj], wanted, less_spare=True))
    return victims if is_lent else None


def _is_due(after: Observation, gang: Gang, workload: Workload, queue: Queue, excuses: Excuses) -> bool:
    siblings = [each for each in queue.root.children if each is not queue]
    if queue.parent is not queue.root or any(each.children or excuses.has_waiting(each) for each in siblings):
        return False
    if len(units_of(gang)) != 1 or len({flavor for each in gang.pod_sets for flavor in each.pools}) != 1:
        return False
    if set(gang.excuses) - excuses.short_of_quota(workload, queue) or excuses.exceeds_nominal(workload, queue):
        return False
    victims = _certain_victims(after, gang, workload, queue)
    whole = replace(gang, pod_sets=tuple(replace(each, min_count=None) for each in gang.pod_sets))
    return victims is not None and must_fit(without(after, set(map(gang_behind, victims))), whole)


def judge(transition: Transition) -> Iterator[Finding]:
    after, terms = transition.after, transition.terms
    catalog = Catalog(after.objects)
    goes_by_shares = terms.fair_sharing and not is_on(terms.settings, WITHIN_NOMINAL)
    if goes_by_shares or all(queue.reclaims == "Never" for queue in catalog.queues.values()):
        return
    excuses = Excuses(after.objects, catalog, terms.settings, Recall())
    for gang in (each for each in after.gangs.values() if each.state is State.PENDING):
        obj = next((each for each in workloads_of(after, gang) if not holds(each, "Finished")), None)
        if obj is None:
            continue
        workload = read_workload(obj)
        queue, own = excuses.queue_of(workload), tuple(excuses.of(obj, workload))
        if queue and queue.reclaims != "Never" and _is_due(after, replace(gang, excuses=own), workload, queue, excuses):
            yield Finding(
                f"it waits although it would fit if ClusterQueue {queue.name} took back the quota that it has lent",
                gang.key,
                wanted="admitted",
                observed=spell_state(gang),
                weight=weight_of_waiting(gang, own),
            )


RULE = Rule("reclaim-due", judge, assumes_defaults=True)
