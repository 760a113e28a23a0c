"""The pod sets of a group that requires a level lie in one domain together.

Kueue documents `podset-group-name` as the way to have several pod sets scheduled in one domain:
https://github.com/kubernetes-sigs/kueue/blob/v0.19.2/site/content/en/docs/concepts/topology_aware_scheduling.md#user-facing-apis

A group that only prefers a level is judged by `preferred-level`.
"""

from collections.abc import Iterator

from placecheck.judge.occupancy import units_of
from placecheck.judge.rules.required_domain import in_one_domain
from placecheck.model.findings import Finding, Rule, Transition
from placecheck.model.observation import Mode


def judge(transition: Transition) -> Iterator[Finding]:
    for gang in transition.after.placed_gangs():
        for members in units_of(gang):
            wishes = {(each.locality.mode, each.locality.level) for each in members}
            agreed = len(wishes) == 1 and members[0].locality.mode is Mode.REQUIRED
            if len(members) > 1 and agreed and all(each.placement for each in members):
                yield from in_one_domain(transition, gang, members, f"group {members[0].locality.group}")


RULE = Rule("group-together", judge, of_decisions=True)
