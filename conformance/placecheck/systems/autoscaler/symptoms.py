"""Wrong answers that only the autoscaler gives."""

from placecheck.jobs.provisioning import KIND
from placecheck.judge.search import OverBudgetError, Search, Spot, Unit
from placecheck.kube.objects import condition, holds
from placecheck.kube.pods import read_needs
from placecheck.model.findings import Weight
from placecheck.model.symptoms import Case
from placecheck.systems.autoscaler.load import counted_pods, free_room, home_of
from placecheck.systems.autoscaler.loops import name_in_log
from placecheck.systems.autoscaler.requests import NO_ROOM
from placecheck.systems.autoscaler.rules import bookings_fit
from placecheck.systems.autoscaler.rules.certain_fit import certainly_fits
from placecheck.systems.autoscaler.rules.steps import loops_during, requests_around


def _certainly_fits(case: Case, *, spent_bookings_count: bool) -> bool:
    """Whether it fits wherever the pods go that are booked, or have no node yet. A spent booking's pods all run."""
    objects = case.after.objects
    bookings = [
        each
        for each in requests_around(case.transition)[1]
        if each.is_booked and (spent_bookings_count or len(each.consumers(objects)) < each.size)
    ]
    pods = counted_pods(objects)
    others = [(pod_set.needs, pod_set.count) for each in bookings for pod_set in each.pod_sets]
    others += [(read_needs(pod["spec"]), 1) for pod in pods if not home_of(pod)]
    return certainly_fits([(each.needs, each.count) for each in case.gang.pod_sets], free_room(objects, pods), others)


def refused_with_room(case: Case) -> bool:
    """Its request stands refused for want of room, and certainly fits."""
    request = case.after.objects.get(case.gang.key) if case.gang.key.kind == KIND else None
    verdict = condition(request, "Failed" if holds(request, "Failed") else "Provisioned") if request else {}
    is_refused = verdict.get("reason") == NO_ROOM
    # Kueue deactivates a job whose request has failed, and deletes the request.
    return (is_refused or "Deactivated" in case.gang.evictions) and _certainly_fits(case, spent_bookings_count=False)


def no_new_verdict(case: Case) -> bool:
    """No loop of this step has written a verdict on its request."""
    return not any(name_in_log(case.gang.key) in loop.checked for loop in loops_during(case.transition))


def as_if_running_pods_were_still_booked(case: Case) -> bool:
    """A booking counted beside its running pods, which is why it has no certain room."""
    return not _certainly_fits(case, spent_bookings_count=True)


def overbooked(case: Case) -> bool:
    """Its request is Provisioned and fits by itself, but no packing holds it beside the other bookings."""
    findings = bookings_fit.judge(case.transition)
    if not any(each.gang == case.gang.key and each.weight is Weight.BROKEN for each in findings):
        return False
    objects = case.after.objects
    # The rule too leaves out the pods that came in this step, which may be its own.
    spots = [Spot(node, (), free) for node, free in free_room(objects, counted_pods(case.before.objects))]
    try:
        return (
            Search().some([Unit(each.name, each.count, each.needs) for each in case.gang.pod_sets], spots) is not None
        )
    except OverBudgetError:
        return False
