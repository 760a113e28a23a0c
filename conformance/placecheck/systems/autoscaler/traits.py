"""Shapes of input that only a known issue of the autoscaler can name."""

from placecheck.kube.objects import condition, created_at, seconds_of
from placecheck.model.findings import Transition
from placecheck.model.observation import Gang, PodSet
from placecheck.model.steps import Wait
from placecheck.systems.autoscaler.rules.steps import requests_around
from placecheck.systems.autoscaler.settings import switches_of
from placecheck.systems.autoscaler.verbs import Advance


def beside_a_consumed_booking(transition: Transition, gang: Gang, pod_set: PodSet) -> bool:
    """Its request is refused, and another is still booked although all its pods are bound."""
    requests, objects = requests_around(transition)[1], transition.after.objects
    # Kueue deactivates a job whose request has failed, and deletes the request.
    is_refused = any(each.key == gang.key and each.is_refused for each in requests) or "Deactivated" in gang.evictions
    return is_refused and any(each.is_booked and each.is_spent(objects) for each in requests)


def unlike_bookings(transition: Transition, gang: Gang, pod_set: PodSet) -> bool:
    """Its request is one of several that are booked, and their pods are not all alike."""
    booked = [each for each in requests_around(transition)[1] if each.is_booked]
    needs = [pod_set_spec.needs for each in booked for pod_set_spec in each.pod_sets]
    is_booked = any(each.key == gang.key for each in booked)
    return is_booked and len(booked) > 1 and any(each != needs[0] for each in needs)


def growing_backoff(transition: Transition, gang: Gang, pod_set: PodSet) -> bool:
    """Its request has been refused before, and the longest backoff is more than the first."""
    switches = switches_of(transition.terms.config)
    was_refused = any(each.key == gang.key and each.is_refused for each in requests_around(transition)[0])
    return was_refused and switches.max_backoff > switches.initial_backoff


def batched(transition: Transition, gang: Gang, pod_set: PodSet) -> bool:
    """The autoscaler checks requests in batches."""
    return switches_of(transition.terms.config).per_loop > 1


def unbatched(transition: Transition, gang: Gang, pod_set: PodSet) -> bool:
    """The autoscaler checks one request in a loop."""
    return not batched(transition, gang, pod_set)


def _seconds_refused(transition: Transition, gang: Gang) -> float:
    """How long its refusal has stood by the scenario's clock. Earlier steps have dated it back, as this one does."""
    request = transition.before.objects.get(gang.key)
    if request is None or transition.step is None:
        return 0
    refused = seconds_of(condition(request, "Provisioned").get("lastTransitionTime"))
    in_this_step = sum(each.seconds for each in transition.step.actions if isinstance(each, Advance | Wait))
    return max(created_at(request) - refused, 0) + in_this_step


def retry_is_due(transition: Transition, gang: Gang, pod_set: PodSet) -> bool:
    """Its request was refused at least the first backoff ago."""
    return _seconds_refused(transition, gang) >= switches_of(transition.terms.config).initial_backoff


def within_the_longest_backoff(transition: Transition, gang: Gang, pod_set: PodSet) -> bool:
    """Its request was refused less than the longest backoff ago."""
    return _seconds_refused(transition, gang) < switches_of(transition.terms.config).max_backoff
