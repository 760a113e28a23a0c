"""Shapes of input that only a known issue of the autoscaler can name."""

from placecheck.judge.traits import collector
from placecheck.model.findings import Transition
from placecheck.model.observation import Gang, PodSet
from placecheck.model.protocols import Trait
from placecheck.systems.autoscaler.rules.steps import requests_around
from placecheck.systems.autoscaler.settings import switches_of

AUTOSCALER_TRAITS: dict[str, Trait] = {}
trait = collector(AUTOSCALER_TRAITS)


@trait
def beside_a_consumed_booking(transition: Transition, gang: Gang, pod_set: PodSet) -> bool:
    """Its request is refused, and another is still booked although all its pods are bound."""
    requests, objects = requests_around(transition)[1], transition.after.objects
    # Kueue deactivates a job whose request has failed, and deletes the request.
    is_refused = any(each.key == gang.key and each.is_refused for each in requests) or "Deactivated" in gang.evictions
    return is_refused and any(each.is_booked and len(each.consumers(objects)) >= each.size for each in requests)


@trait
def unlike_bookings(transition: Transition, gang: Gang, pod_set: PodSet) -> bool:
    """Its request is one of several that are booked, and their pods are not all alike."""
    booked = [each for each in requests_around(transition)[1] if each.is_booked]
    needs = [part.needs for each in booked for part in each.parts]
    is_booked = any(each.key == gang.key for each in booked)
    return is_booked and len(booked) > 1 and any(each != needs[0] for each in needs)


@trait
def growing_backoff(transition: Transition, gang: Gang, pod_set: PodSet) -> bool:
    """Its request has been refused before, and the longest backoff is more than the first."""
    switches = switches_of(transition.terms.config)
    was_refused = any(each.key == gang.key and each.is_refused for each in requests_around(transition)[0])
    return was_refused and switches.max_backoff > switches.initial_backoff


@trait
def batched(transition: Transition, gang: Gang, pod_set: PodSet) -> bool:
    """The autoscaler checks requests in batches."""
    return switches_of(transition.terms.config).per_loop > 1
