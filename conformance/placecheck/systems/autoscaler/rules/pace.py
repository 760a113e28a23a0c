"""How fast verdicts come. These three read the loops that a run has counted in the autoscaler's log.

`batch-size`: no loop checks more requests than the batch size, or than one without batching.
`batch-saves-loops`: with batching, a backlog takes fewer loops than it has requests, unless the timebox ends a batch
or other requests share one.
`pods-get-a-loop`: while a backlog is worked off over several loops, ordinary pending pods get one too.
https://github.com/kubernetes/autoscaler/blob/cluster-autoscaler-1.36.1/cluster-autoscaler/FAQ.md#how-can-i-tune-cluster-autoscalers-performance-for-processing-provisioningrequests
"""

from collections.abc import Iterator

from placecheck.jobs.provisioning import BACKLOG, KIND
from placecheck.judge.wording import plural
from placecheck.kube.objects import Key, Obj, annotations_of, condition, key_of, labels_of, owner_of
from placecheck.kube.pods import read_needs
from placecheck.kube.quantity import copies
from placecheck.model.findings import Finding, Rule, Transition
from placecheck.model.steps import Submit
from placecheck.systems.autoscaler.load import free_room, home_of
from placecheck.systems.autoscaler.loops import Loop, name_in_log
from placecheck.systems.autoscaler.requests import CONSUMES
from placecheck.systems.autoscaler.rules.steps import loops_during, pods_around
from placecheck.systems.autoscaler.settings import switches_of


def _size(transition: Transition) -> Iterator[Finding]:
    allowed = switches_of(transition.terms.config).per_loop
    for loop in (each for each in loops_during(transition) if len(each.checked) > allowed):
        yield Finding(
            f"one loop has checked {len(loop.checked)} requests",
            Key(KIND, *loop.checked[0].partition("/")[::2]),
            wanted=f"at most {allowed}",
            observed="\n".join(loop.checked),
        )
        return


def _backlogs(transition: Transition) -> Iterator[tuple[Key, int, list[Loop]]]:
    """Of each backlog: its first request, how many got a verdict, and the loops that gave their first ones."""
    if not transition.step:
        return
    for action in transition.step.actions:
        if isinstance(action, Submit) and BACKLOG in labels_of(action.objects[0]):
            left, working = {name_in_log(key_of(obj)) for obj in action.objects}, []
            for loop in loops_during(transition):
                if not left.isdisjoint(loop.checked):
                    working.append(loop)
                left -= set(loop.checked)
            yield key_of(action.objects[0]), len(action.objects) - len(left), working


def _saving(transition: Transition) -> Iterator[Finding]:
    size = switches_of(transition.terms.config).per_loop
    for key, answered, working in _backlogs(transition):
        # Other requests that are due may take the rest of a batch.
        if size > 1 and answered > 1 and all(len(loop.checked) == 1 and not loop.cut for loop in working):
            message = f"its backlog of {answered} has taken {len(working)} loops, as it would without batching"
            yield Finding(message, key, wanted=f"batches of up to {size}", observed="one request in each loop")


def _needs_a_node(pod: Obj, transition: Transition) -> bool:
    """Whether only a scale-up could help it, all through the step."""
    objects, needs = transition.after.objects, read_needs(pod["spec"])
    was = transition.before.objects.get(key_of(pod)) or {}
    if home_of(pod) or owner_of(pod) or any(map(annotations_of(pod).get, CONSUMES)):
        return False
    room = free_room(objects, pods_around(transition)[1])
    return all(condition(each, "PodScheduled").get("reason") == "Unschedulable" for each in (was, pod)) and not any(
        copies(needs.cost, free) and not needs.obstacle(node) for node, free in room
    )


def _turns(transition: Transition) -> Iterator[Finding]:
    for key, _, working in (each for each in _backlogs(transition) if len(each[2]) > 2):
        pod = next((each for each in pods_around(transition)[1] if _needs_a_node(each, transition)), None)
        between = range(working[0].number, working[-1].number + 1)
        if pod and not any(loop.pods and loop.number in between for loop in loops_during(transition)):
            yield Finding(
                f"its backlog has kept {key_of(pod)} from a scale-up",
                key,
                wanted="a loop for pending pods",
                observed=f"{plural(len(working), 'loop')} in a row for requests",
            )


SIZE = Rule("batch-size", _size)
SAVING = Rule("batch-saves-loops", _saving, assumes_defaults=True)
TURNS = Rule("pods-get-a-loop", _turns, assumes_defaults=True)
