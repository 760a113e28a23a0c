"""A pod set that requires a level lies in one domain of that level.

The KEP promises this of `podset-required-topology`, after the replacement of a node too. A domain is its whole path of
labels.
"""

from collections import Counter
from collections.abc import Iterator, Sequence

from placecheck.judge.wording import spell_counts
from placecheck.kube.nodes import level_name
from placecheck.model.findings import Finding, Rule, Transition, Weight
from placecheck.model.observation import Gang, Mode, Observation, PodSet, Values


def in_one_domain(after: Observation, gang: Gang, members: Sequence[PodSet], subject: str) -> Iterator[Finding]:
    level, name = members[0].locality.level or "", members[-1].name
    spreads = [after.spread(each, level) for each in members]
    if any(spread is None for spread in spreads):
        if not gang.mending:
            yield Finding(
                "a node or the topology is missing, so its domains are unknown",
                gang.key,
                name,
                weight=Weight.NOT_JUDGED,
            )
        return
    total: Counter[Values] = sum(filter(None, spreads), Counter())
    if len(total) > 1:
        message = f"{subject} requires one {level_name(level)} and is spread over {len(total)}"
        yield Finding(message, gang.key, name, wanted=f"one {level_name(level)}", observed=spell_counts(total))


def judge(transition: Transition) -> Iterator[Finding]:
    for gang, pod_set, _ in transition.after.placed():
        if pod_set.locality.mode is Mode.REQUIRED:
            yield from in_one_domain(transition.after, gang, [pod_set], "it")


RULE = Rule("required-domain", judge)
