"""A pod set that requires a level lies in one domain of that level.

Kueue documents this of `podset-required-topology`:
https://github.com/kubernetes-sigs/kueue/blob/v0.19.2/site/content/en/docs/concepts/topology_aware_scheduling.md#user-facing-apis

It holds after the replacement of a node too. A domain is its whole path of labels. A node that is gone has no domain,
and the rest are judged without it.
"""

from collections import Counter
from collections.abc import Iterator, Sequence

from placecheck.judge.changes import stayed_put
from placecheck.judge.wording import spell_counts
from placecheck.kube.nodes import level_name
from placecheck.model.findings import Finding, Rule, Transition, Weight
from placecheck.model.observation import Gang, Mode, PodSet, Values


def in_one_domain(transition: Transition, gang: Gang, members: Sequence[PodSet], subject: str) -> Iterator[Finding]:
    if stayed_put(transition, gang, members):
        return
    level, name = members[0].locality.level or "", members[-1].name
    spread: Counter[Values] = Counter()
    for pod_set in members:
        pool = transition.after.pool_of(pod_set)
        depth = pool.levels.index(level) + 1 if pool and level in pool.levels else 0
        for leaf, count in pod_set.places().items():
            # The domain is empty where it cannot be told.
            spread[(transition.after.path(pod_set, leaf) or ())[:depth]] += count
    unknown = spread.pop((), 0)
    if len(spread) > 1:
        message = f"{subject} requires one {level_name(level)} and is spread over {len(spread)}"
        yield Finding(message, gang.key, name, wanted=f"one {level_name(level)}", observed=spell_counts(spread))
    elif unknown and not gang.mending:
        message = "a node or the topology is missing, so its domains are unknown"
        yield Finding(message, gang.key, name, weight=Weight.NOT_JUDGED)


def judge(transition: Transition) -> Iterator[Finding]:
    for gang, pod_set, _ in transition.after.placed():
        if pod_set.locality.mode is Mode.REQUIRED:
            yield from in_one_domain(transition, gang, [pod_set], "it")


RULE = Rule("required-domain", judge, of_decisions=True)
