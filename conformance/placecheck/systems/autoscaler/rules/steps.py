"""The requests and loops of one step."""

from placecheck.kube.objects import Obj
from placecheck.model.findings import Transition
from placecheck.systems.autoscaler.load import counted_pods
from placecheck.systems.autoscaler.loops import Loop, loops_in
from placecheck.systems.autoscaler.requests import Request, read_requests
from placecheck.systems.autoscaler.settings import switches_of


def requests_around(transition: Transition) -> tuple[list[Request], list[Request]]:
    """Those before the step, and those after it."""
    instance = switches_of(transition.terms.config).instance
    return read_requests(transition.before.objects, instance), read_requests(transition.after.objects, instance)


def loops_during(transition: Transition) -> list[Loop]:
    return [] if transition.is_dump else loops_in(transition.after.objects, since=transition.before.objects)


def pods_around(transition: Transition) -> tuple[list[Obj], list[Obj]]:
    """The pods that the autoscaler counts, before and after the step."""
    cutoff = switches_of(transition.terms.config).priority_cutoff
    return counted_pods(transition.before.objects, cutoff), counted_pods(transition.after.objects, cutoff)
