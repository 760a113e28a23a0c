"""Shapes of input that have to do with devices."""

from placecheck.model.findings import Transition
from placecheck.model.observation import Gang, PodSet
from placecheck.systems.kueue.devices.charges import backed_resources


def resource_of_a_device_class(transition: Transition, gang: Gang, pod_set: PodSet) -> bool:
    """Its pods ask for an extended resource that a DeviceClass provides."""
    backed = backed_resources(transition.after.objects, transition.terms.settings)
    return any(pod_set.needs.requests.get(name) for name in backed)
