"""Under fair sharing, a workload is preempted for another queue only if that has the lower share.

Kueue documents for each strategy how the preemptor's share, with the preemptor, must compare with the victim's:
https://github.com/kubernetes-sigs/kueue/blob/v0.19.2/site/content/en/docs/concepts/preemption.md#preemption-strategies
In a tree of cohorts those are the shares of the two branches where they part, and each cohort on the victim's branch
must borrow:
https://github.com/kubernetes-sigs/kueue/blob/v0.19.2/keps/1714-fair-sharing/README.md#choosing-clusterqueues-to-preempt-from
Behind a gate, a queue that stays within its nominal quota takes that back whatever the shares are.

A step does not show in which order things happened. So the preemptor's side counts with the least that it can have
used, and the victim's with the most. The rule holds if any workload that was waiting had the right. A victim that no
policy allows is the business of `allowed-victims`.

In a dump, a victim's condition names its preemptor. It is judged if no other workload of the cohort tree has come or
gone since, as far as the dump shows. A deleted workload or an edited weight leaves no trace, so a finding is a note.
"""

import math
from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from functools import reduce
from itertools import takewhile
from operator import or_

from placecheck.kube.memo import Recall
from placecheck.kube.objects import Key, Obj, annotations_of, condition, dig, holds, key_of, seconds_of
from placecheck.model.findings import Finding, Rule, Transition, Weight
from placecheck.systems.kueue import names
from placecheck.systems.kueue.catalog import Catalog, FlavorResource, Queue
from placecheck.systems.kueue.excuses import Excuses, holds_quota, quota_held
from placecheck.systems.kueue.gates import is_on
from placecheck.systems.kueue.rules.preemptions import evictions_of, preemptions, preemptor_named_by
from placecheck.systems.kueue.rules.shares import borrowed_by, share_of
from placecheck.systems.kueue.sharing import FINAL_SHARE, INITIAL_SHARE, WITHIN_NOMINAL, preemption_strategies
from placecheck.systems.kueue.workloads import gang_behind, read_workload

_Quota = Counter[FlavorResource]


class _Bounds:
    """The least and the most that each queue can have used when a victim was chosen."""

    def __init__(self, transition: Transition, catalog: Catalog) -> None:
        self._settings = transition.terms.settings
        self._excuses = Excuses(transition.after.objects, catalog, self._settings, Recall())
        self._least, self._most = defaultdict[str, _Quota](Counter), defaultdict[str, _Quota](Counter)

    def count(self, forms: Sequence[Obj], *, held_throughout: bool, was_evicted: bool) -> None:
        """Count in a Workload, which had these forms. One that was evicted may have been in any flavor."""
        queue = self._excuses.queue_of(read_workload(forms[-1]))
        if queue is None:
            return
        held = [quota_held(obj, less_spare=True) for obj in forms if holds_quota(obj)]
        if held_throughout:
            self._least[queue.name] += held[0] & held[-1]
        unseen = self._in_each_flavor(forms[-1], queue) if was_evicted else _Quota()
        self._most[queue.name] += reduce(or_, held, unseen)

    def _in_each_flavor(self, obj: Obj, queue: Queue) -> _Quota:
        wanted = self._excuses.wanted(read_workload(obj), queue)
        return Counter({each: wanted[each.resource] for each in queue.quotas if wanted.get(each.resource)})

    def _least_wanted(self, obj: Obj, queue: Queue) -> _Quota:
        """What it is certain to ask for. That is nothing where it has a choice of flavors, or may need fewer pods."""
        is_partial = any(each.min_count is not None for each in read_workload(obj).pod_sets)
        if is_partial or dig(obj, "status", "reclaimablePods") or names.ELASTIC in annotations_of(obj):
            return Counter()
        wanted = self._in_each_flavor(obj, queue)
        choices = Counter(each.resource for each in wanted)
        return Counter({each: amount for each, amount in wanted.items() if choices[each.resource] == 1})

    def objection(self, victim: Obj, home: Queue, claimant: Obj, queue: Queue) -> str | None:
        """In words, why the shares do not let this workload of another queue take the victim, if they do not."""
        own_side, their_side = queue.apart_from(home), home.apart_from(queue)
        branch = takewhile(lambda account: account is not their_side.parent, (home, *home.ancestors()))
        if within_quota := next((account for account in branch if not borrowed_by(account, self._most)), None):
            return f"{within_quota.name} borrowed nothing"

        with_claimant = {**self._least, queue.name: self._least[queue.name] + self._least_wanted(claimant, queue)}
        contested = borrowed_by(home, self._most).keys() & self._in_each_flavor(claimant, queue)
        if is_on(self._settings, WITHIN_NOMINAL) and contested - borrowed_by(queue, with_claimant).keys():
            return None

        freed = quota_held(victim, less_spare=True) if holds_quota(victim) else self._least_wanted(victim, home)
        own, initial = share_of(own_side, with_claimant), share_of(their_side, self._most)
        final = share_of(their_side, {**self._most, home.name: self._most[home.name] - freed})
        # A dump need not come with the configuration.
        strategies = preemption_strategies(self._settings) or [FINAL_SHARE, INITIAL_SHARE]
        # Two infinite shares are compared without their weights, of which the documentation says nothing.
        is_below_initial = own < initial or own == initial == math.inf
        if (FINAL_SHARE in strategies and own <= final) or (INITIAL_SHARE in strategies and is_below_initial):
            return None
        return (
            f"with {gang_behind(claimant).name}, {own_side.name} has a share of {own:.4g}, "
            f"and {their_side.name} goes from {initial:.4g} to {final:.4g}"
        )


def _bounds_of_step(transition: Transition, catalog: Catalog) -> _Bounds:
    before, after, bounds = transition.before.objects, transition.after.objects, _Bounds(transition, catalog)
    for key in dict.fromkeys(map(key_of, (*before.of("Workload"), *after.of("Workload")))):
        forms = [obj for obj in (before.get(key), after.get(key)) if obj]
        was_evicted = evictions_of(before.get(key)) != evictions_of(forms[-1])
        has_stayed = sum(map(holds_quota, forms)) == 2 and not was_evicted
        bounds.count(forms, held_throughout=has_stayed, was_evicted=was_evicted)
    return bounds


def _unfair(gang: Key, objections: Sequence[str | None], weight: Weight) -> Iterator[Finding]:
    if all(objections):
        yield Finding(
            "it was preempted for another queue, although the shares did not allow that",
            gang,
            wanted="left running",
            observed="\n".join(dict.fromkeys(filter(None, objections))),
            weight=weight,
        )


def _judge_step(transition: Transition, catalog: Catalog) -> Iterator[Finding]:
    taken = [each for each in preemptions(transition, catalog) if each.claimants and not each.is_outranked_at_home]
    if not taken:
        return
    bounds = _bounds_of_step(transition, catalog)
    for each in taken:
        objections = [bounds.objection(each.victim, each.home, obj, queue) for obj, queue in each.claimants]
        yield from _unfair(each.gang, objections, Weight.BROKEN)


def _preemptor_of(obj: Obj) -> str | None:
    """The UID of the workload for which it was preempted, until it holds quota again."""
    return preemptor_named_by(obj) if holds(obj, "Preempted") else None


def _changed_at(obj: Obj, name: str) -> float:
    return seconds_of(condition(obj, name).get("lastTransitionTime")) if holds(obj, name) else 0


def _judge_dump(transition: Transition, catalog: Catalog) -> Iterator[Finding]:
    workloads = transition.after.objects.of("Workload")
    victims = [obj for obj in workloads if condition(obj, "Preempted").get("reason") == "InCohortFairSharing"]
    if not victims:
        return
    by_uid = {dig(obj, "metadata", "uid"): obj for obj in workloads}
    queues = {
        key_of(obj): catalog.queue_for(key_of(obj).namespace, read_workload(obj).local_queue) for obj in workloads
    }
    for victim in filter(_preemptor_of, victims):
        uid, gang = _preemptor_of(victim), gang_behind(victim)
        claimant, home = by_uid.get(uid), queues[key_of(victim)]
        queue = claimant and queues[key_of(claimant)]
        if not claimant or not home or not queue or queue is home or queue.root is not home.root:
            yield Finding("its preemptor is not in the dump, in its cohort tree", gang, weight=Weight.NOT_JUDGED)
            continue
        tree = set(home.root.queues())
        others = [obj for obj in workloads if queues[key_of(obj)] in tree and obj is not claimant]
        bystanders = (obj for obj in others if _preemptor_of(obj) != uid)
        changes = (_changed_at(obj, name) for obj in bystanders for name in ("QuotaReserved", "Evicted", "Finished"))
        if max(changes, default=0) >= _changed_at(victim, "Preempted"):
            yield Finding("other workloads have come or gone since it was preempted", gang, weight=Weight.NOT_JUDGED)
            continue
        bounds = _Bounds(transition, catalog)
        for obj in others:
            was_taken = _preemptor_of(obj) == uid
            bounds.count([obj], held_throughout=holds_quota(obj) and not was_taken, was_evicted=was_taken)
        yield from _unfair(gang, [bounds.objection(victim, home, claimant, queue)], Weight.NOTE)


def judge(transition: Transition) -> Iterator[Finding]:
    if transition.is_dump:
        yield from _judge_dump(transition, Catalog(transition.after.objects))
    elif transition.terms.fair_sharing:
        yield from _judge_step(transition, Catalog(transition.after.objects))


RULE = Rule("fair-victims", judge, assumes_defaults=True, of_decisions=True, of_choices=True)
