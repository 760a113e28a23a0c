"""Shapes of input that only Kueue's objects show."""

from placecheck.judge.traits import collector, group_of_unlike_resources, requests_nothing
from placecheck.kube.objects import Obj, annotations_of, dig, key_of, labels_of
from placecheck.kube.pods import container_defaults
from placecheck.model.findings import Transition
from placecheck.model.observation import Gang, Observation, PodSet, State
from placecheck.model.protocols import Trait
from placecheck.systems.kueue import names
from placecheck.systems.kueue.catalog import Catalog, Queue
from placecheck.systems.kueue.workloads import Part, chain_of, gang_behind, read_workload

KUEUE_TRAITS: dict[str, Trait] = {}
trait = collector(KUEUE_TRAITS)


def _workloads(observed: Observation, gang: Gang) -> list[Obj]:
    return [obj for obj in observed.objects.of("Workload") if gang_behind(obj) == gang.key]


def _parts(transition: Transition, gang: Gang, pod_set: PodSet) -> list[Part]:
    workloads = map(read_workload, _workloads(transition.after, gang))
    return [part for workload in workloads for part in workload.parts if part.name == pod_set.name]


def _queue(catalog: Catalog, observed: Observation, gang: Gang) -> Queue | None:
    workload = next(map(read_workload, _workloads(observed, gang)), None)
    return catalog.queue_for(workload.key.namespace, workload.local_queue) if workload else None


def _limits_without_requests(transition: Transition, gang: Gang, pod_set: PodSet) -> set[str]:
    containers = (each for part in _parts(transition, gang, pod_set) for each in part.pod_spec["containers"])
    return {
        name
        for each in containers
        for name in dig(each, "resources", "limits", default={})
        if name not in dig(each, "resources", "requests", default={})
    }


def _is_stuck(transition: Transition, gang: Gang) -> bool:
    return gang.state in (State.PENDING, State.UNANSWERED) and any(
        any(layer.size > (each.min_count or each.count) for layer in each.locality.layers)
        or requests_nothing(transition, gang, each)
        or (group_of_unlike_resources(transition, gang, each) and several_flavors(transition, gang, each))
        for each in gang.pod_sets
    )


@trait
def behind_a_stuck_workload(transition: Transition, gang: Gang, pod_set: PodSet) -> bool:
    """In its ClusterQueue waits another workload, of a shape that Kueue tries for ever."""
    after, catalog = transition.after, Catalog(transition.after.objects)
    stuck = (other for other in after.gangs.values() if other.key != gang.key and _is_stuck(transition, other))
    return any(_queue(catalog, after, other) is _queue(catalog, after, gang) for other in stuck)


@trait
def room_freed_by_another_queue(transition: Transition, gang: Gang, pod_set: PodSet) -> bool:
    """It was waiting when a workload of a ClusterQueue outside its cohort gave up a place."""
    before, catalog = transition.before, Catalog(transition.after.objects)
    still = {(other.key, each.name, placement) for other, each, placement in transition.after.placed()}
    left = (other for other, each, placement in before.placed() if (other.key, each.name, placement) not in still)
    own = _queue(catalog, before, gang)
    return own is not None and any(
        queue and queue.root is not own.root for queue in (_queue(catalog, before, other) for other in left)
    )


@trait
def waits_beside_a_sibling_queue(transition: Transition, gang: Gang, pod_set: PodSet) -> bool:
    """It is pending, and so is a workload of another ClusterQueue of its cohort, for the same flavor and resource."""
    after, catalog = transition.after, Catalog(transition.after.objects)
    own = _queue(catalog, after, gang)
    rivals = (
        _queue(catalog, after, other)
        for other in after.gangs.values()
        if other.state is State.PENDING
        for each in other.pod_sets
        if set(each.pools) & set(pod_set.pools) and each.needs.requests.keys() & pod_set.needs.requests.keys()
    )
    waits = own is not None and gang.state is State.PENDING
    return waits and any(own and queue and queue is not own and queue.root is own.root for queue in rivals)


@trait
def group_counts_from_zero(transition: Transition, gang: Gang, pod_set: PodSet) -> bool:
    """It is in a group, and the operator gives its first pod the index 0."""
    labels = {part.request.index_label for part in _parts(transition, gang, pod_set) if part.request.group}
    pods = filter(None, (transition.after.objects.get(pod.key) for pod in pod_set.pods))
    return any(labels_of(pod).get(label or "") == "0" for pod in pods for label in labels)


@trait
def counts_from_one(transition: Transition, gang: Gang, pod_set: PodSet) -> bool:
    """The operator gives none of its pods the index 0."""
    labels = {part.request.index_label for part in _parts(transition, gang, pod_set)}
    pods = filter(None, (transition.after.objects.get(pod.key) for pod in pod_set.pods))
    return min((labels_of(pod).get(label or "", "") for pod in pods for label in labels), default="") == "1"


@trait
def limits_alone(transition: Transition, gang: Gang, pod_set: PodSet) -> bool:
    """A container states a limit without a request."""
    return bool(_limits_without_requests(transition, gang, pod_set))


@trait
def limit_beside_a_default_request(transition: Transition, gang: Gang, pod_set: PodSet) -> bool:
    """A container states a limit without a request, for which a LimitRange has a default."""
    defaults = container_defaults(transition.after.objects, gang.key.namespace)["requests"]
    return bool(_limits_without_requests(transition, gang, pod_set) & defaults.keys())


@trait
def beside_an_annotated_pod(transition: Transition, gang: Gang, pod_set: PodSet) -> bool:
    """A bound pod that Kueue never admitted has a topology annotation."""
    pods = filter(None, (transition.after.objects.get(pod.key) for pod in transition.after.unmanaged))
    return any(names.TOPOLOGY_MARKS & annotations_of(pod).keys() for pod in pods)


@trait
def grown(transition: Transition, gang: Gang, pod_set: PodSet) -> bool:
    """It is an elastic job whose first Workload has been replaced."""
    return any(chain_of(obj)[1] != key_of(obj).name for obj in _workloads(transition.after, gang))


@trait
def several_flavors(transition: Transition, gang: Gang, pod_set: PodSet) -> bool:
    """Its ClusterQueue has more than one flavor."""
    queue = _queue(Catalog(transition.after.objects), transition.after, gang)
    return queue is not None and sum(len(group.flavors) for group in queue.groups) > 1


@trait
def resources_of_two_groups(transition: Transition, gang: Gang, pod_set: PodSet) -> bool:
    """Its requests fall into more than one of its ClusterQueue's resource groups."""
    queue = _queue(Catalog(transition.after.objects), transition.after, gang)
    return queue is not None and len({queue.group_of(name) for name in pod_set.needs.requests}) > 1
