"""Wrong answers that only the autoscaler gives."""

from placecheck.judge.search import OverBudgetError, Search, Spot, Unit
from placecheck.model.findings import Case, Weight
from placecheck.systems.autoscaler.load import free_room
from placecheck.systems.autoscaler.loops import name_in_log
from placecheck.systems.autoscaler.requests import NO_ROOM
from placecheck.systems.autoscaler.rules import bookings_fit
from placecheck.systems.autoscaler.rules.certain_fit import certainly_fits, unplaced
from placecheck.systems.autoscaler.rules.steps import loops_during, pods_around, requests_around


def _certainly_fits(case: Case, *, spent_bookings_count: bool) -> bool:
    """Whether it fits wherever the pods go that are booked, or have no node yet. A spent booking's pods all run."""
    objects = case.after.objects
    pods = pods_around(case.transition)[1]
    bookings = (each for each in requests_around(case.transition)[1] if each.is_booked)
    others = unplaced((each for each in bookings if spent_bookings_count or not each.is_spent(objects)), pods)
    return certainly_fits([(each.needs, each.count) for each in case.gang.pod_sets], free_room(objects, pods), others)


def refused_with_room(case: Case) -> bool:
    """Its request stands refused for want of room, and certainly fits."""
    own = (each for each in requests_around(case.transition)[1] if each.key == case.gang.key)
    is_refused = any(each.verdict.get("reason") == NO_ROOM for each in own)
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
    spots = [Spot(node, (), free) for node, free in free_room(objects, pods_around(case.transition)[0])]
    units = [Unit(each.name, each.count, each.needs) for each in case.gang.pod_sets]
    try:
        return Search().some(units, spots) is not None
    except OverBudgetError:
        return False
