"""Once a job has started, a pod of it that fits somewhere is not kept waiting.

Koordinator documents that after a gang is satisfied under `once-satisfied`, its pods are scheduled like any other:
https://github.com/koordinator-sh/koordinator/blob/v1.8.0/docs/proposals/scheduling/20220901-gang-scheduling.md#after-gang
Gangs with another match policy are not judged, nor pods that something else may hold up. In a dump it is a note.
"""

from collections.abc import Iterator

from placecheck.judge.occupancy import spots
from placecheck.judge.wording import plural
from placecheck.model.findings import Finding, Rule, Transition, Weight
from placecheck.model.observation import State
from placecheck.systems.koordinator.observe import EVERYWHERE


def judge(transition: Transition) -> Iterator[Finding]:
    after = transition.after
    for gang in (gang for gang in after.gangs.values() if gang.state is State.ADMITTED and not gang.excuses):
        for pod_set in gang.pod_sets:
            waiting = [pod for pod in pod_set.pods if not pod.node]
            rooms = (spot.node.name for spot in spots(after, EVERYWHERE) if spot.room(pod_set.needs))
            if waiting and (node := next(rooms, None)):
                yield Finding(
                    f"it has started, and {plural(len(waiting), 'pod')} of it still waiting although {node} has room",
                    gang.key,
                    pod_set.name,
                    wanted=f"{waiting[0].key.name} bound, such as to {node}",
                    observed="not bound",
                    weight=Weight.NOTE if transition.is_dump else Weight.BROKEN,
                )


RULE = Rule("no-straggler", judge, assumes_defaults=True)
