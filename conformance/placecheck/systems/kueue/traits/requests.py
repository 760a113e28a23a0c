"""Traits of what pods request, and of how that is counted."""

from itertools import chain

from placecheck.kube.objects import annotations_of, dig
from placecheck.kube.pods import container_defaults
from placecheck.kube.quantity import amounts
from placecheck.model.findings import Transition
from placecheck.model.observation import Gang, PodSet
from placecheck.systems.kueue import names
from placecheck.systems.kueue.devices.charges import backed_resources
from placecheck.systems.kueue.shortage import charged_for, pod_set_specs_of


def _limits_without_requests(transition: Transition, gang: Gang, pod_set: PodSet) -> set[str]:
    specs = pod_set_specs_of(transition.after, gang, pod_set)
    stated = (dig(container, "resources") for spec in specs for container in spec.pod_spec["containers"])
    unmatched = (dig(each, "limits", default={}).keys() - dig(each, "requests", default={}) for each in stated)
    return set(chain.from_iterable(unmatched))


def limits_alone(transition: Transition, gang: Gang, pod_set: PodSet) -> bool:
    """A container states a limit without a request."""
    return bool(_limits_without_requests(transition, gang, pod_set))


def limit_beside_a_default_request(transition: Transition, gang: Gang, pod_set: PodSet) -> bool:
    """A container states a limit without a request, for which a LimitRange has a default."""
    defaults = container_defaults(transition.after.objects, gang.key.namespace)["requests"]
    return bool(_limits_without_requests(transition, gang, pod_set) & defaults.keys())


def request_over_a_default_limit(transition: Transition, gang: Gang, pod_set: PodSet) -> bool:
    """A container without a limit requests more than the limit that a LimitRange gives it."""
    defaults = amounts(container_defaults(transition.after.objects, gang.key.namespace)["limits"])
    for spec in pod_set_specs_of(transition.after, gang, pod_set):
        for container in chain(spec.pod_spec.get("initContainers", ()), spec.pod_spec["containers"]):
            requests = amounts(dig(container, "resources", "requests", default={}))
            defaulted = defaults.keys() - dig(container, "resources", "limits", default={})
            if any(requests.get(name, 0) > defaults[name] for name in defaulted):
                return True
    return False


def beside_an_annotated_pod(transition: Transition, gang: Gang, pod_set: PodSet) -> bool:
    """A bound pod that Kueue never admitted has a topology annotation."""
    pods = filter(None, (transition.after.objects.get(pod.key) for pod in transition.after.unmanaged))
    return any(names.TOPOLOGY_MARKS & annotations_of(pod).keys() for pod in pods)


def uncharged_resource(transition: Transition, gang: Gang, pod_set: PodSet) -> bool:
    """It requests a resource that does not count for its quota, such as an excluded or a replaced one."""
    charged = charged_for(transition.after, gang, pod_set)
    return bool(charged and pod_set.needs.requests.keys() - charged)


def generated_resource(transition: Transition, gang: Gang, pod_set: PodSet) -> bool:
    """It needs quota for a resource that it does not request, which a transformation has made."""
    return bool(charged_for(transition.after, gang, pod_set) - pod_set.needs.cost.keys())


def resource_of_a_device_class(transition: Transition, gang: Gang, pod_set: PodSet) -> bool:
    """Its pods ask for an extended resource that a DeviceClass provides."""
    backed = backed_resources(transition.after.objects, transition.terms.settings)
    return any(pod_set.needs.requests.get(name) for name in backed)
