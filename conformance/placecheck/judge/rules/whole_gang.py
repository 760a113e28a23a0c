"""An admitted gang has a place for every one of its pods.

The KEP and Kueue's documentation promise all-or-nothing admission. Counts are the admitted ones. A pod set of no pods
needs no placement, and neither does one that asks for no topology and has no flavor with one.
"""

from collections.abc import Iterator

from placecheck.judge.wording import plural, spell_counts
from placecheck.model.findings import Finding, Rule, Transition
from placecheck.model.observation import State


def judge(transition: Transition) -> Iterator[Finding]:
    for gang in transition.after.gangs.values():
        for pod_set in gang.pod_sets if gang.state is State.ADMITTED else ():
            placement = pod_set.placement
            if placement is None and (pod_set.stored or pod_set.locality.mode is None):
                continue
            placed = placement.size if placement else 0
            if placed != pod_set.count:
                yield Finding(
                    f"admitted with {plural(pod_set.count, 'pod')}, of which {placed} have a place",
                    gang.key,
                    pod_set.name,
                    wanted=f"places for {plural(pod_set.count, 'pod')}",
                    observed=spell_counts(placement.domains) if placement else "no placement",
                )


RULE = Rule("whole-gang", judge)
