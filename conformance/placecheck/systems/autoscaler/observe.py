"""From API objects to an Observation. A request is a gang that gets a verdict, and never a placement."""

from collections.abc import Mapping, Sequence

from placecheck.jobs.provisioning import BACKLOG
from placecheck.kube.nodes import read_node
from placecheck.kube.objects import Objects, holds, key_of, labels_of
from placecheck.kube.pods import node_of
from placecheck.kube.resizes import held_needs
from placecheck.model.observation import Cause, Gang, Observation, Pod, PodSet, Reason, State
from placecheck.model.protocols import Rejection
from placecheck.model.steps import Settings
from placecheck.systems.autoscaler.load import counted_pods
from placecheck.systems.autoscaler.loops import loops_in, name_in_log
from placecheck.systems.autoscaler.requests import NO_ROOM, Request, read_requests
from placecheck.systems.autoscaler.settings import switches_of


def _verdict(request: Request) -> tuple[State, tuple[Reason, ...]]:
    obj, refusal = request.obj, request.verdict
    cause = Cause.ROOM if refusal.get("reason") == NO_ROOM else Cause.INVALID
    said = (Reason(f"{refusal.get('reason')}: {refusal.get('message', '')}", cause),)
    if holds(obj, "Failed"):
        return State.REJECTED, said
    if holds(obj, "Provisioned"):
        return State.FINISHED if holds(obj, "BookingExpired") else State.ADMITTED, ()
    if refusal:
        return State.PENDING, said
    if not request.is_taken:
        return State.PENDING, (Reason("its class or its processorInstance is not this autoscaler's", Cause.QUEUE),)
    return State.UNANSWERED, ()


def _gang(request: Request, last_loops: Mapping[str, int]) -> Gang:
    state, reasons = _verdict(request)
    return Gang(
        request.key,
        state,
        tuple(PodSet(pod_set.name, pod_set.count, pod_set.needs) for pod_set in request.pod_sets),
        reasons=reasons,
        backlog=labels_of(request.obj).get(BACKLOG),
        loop=last_loops.get(name_in_log(request.key)),
    )


class Observer:
    def __init__(self, settings: Settings) -> None:
        self._switches = switches_of(settings.config)

    def __call__(self, objects: Objects, rejections: Sequence[Rejection] = ()) -> Observation:
        last_loops = {name: loop.number for loop in loops_in(objects) for name in loop.checked}
        gangs = {each.job: Gang(each.job, State.REJECTED, reasons=(Reason(each.message),)) for each in rejections}
        requests = read_requests(objects, self._switches.instance)
        return Observation(
            nodes={node.name: node for node in map(read_node, objects.of("Node"))},
            gangs=gangs | {each.key: _gang(each, last_loops) for each in requests},
            unmanaged=[
                Pod(key_of(pod), held_needs(pod).cost, {}, node_of(pod))
                for pod in counted_pods(objects, self._switches.priority_cutoff)
                if node_of(pod)
            ],
            objects=objects,
        )
