"""Shapes of input that only Kueue's objects show."""

from collections.abc import Iterable, Iterator
from dataclasses import replace
from itertools import chain

from placecheck.jobs.leaderworkerset import is_mostly_updated, replicas_of
from placecheck.judge.misreadings import with_pod_sets
from placecheck.judge.occupancy import spots, units_of
from placecheck.judge.room import may_fit, must_fit, without
from placecheck.judge.rules.host_ports import lasting_holders
from placecheck.judge.traits import group_of_unlike_resources, less_than_a_slice, requests_nothing
from placecheck.kube.memo import Recall
from placecheck.kube.nodes import HOSTNAME, Node
from placecheck.kube.objects import annotations_of, condition, dig, holds, key_of, labels_of
from placecheck.kube.pods import KUBE_SCHEDULER, container_defaults, read_needs, scheduler_of
from placecheck.kube.ports import clash
from placecheck.kube.quantity import amounts
from placecheck.kube.selectors import untolerated
from placecheck.model.findings import Sight, Transition
from placecheck.model.observation import Gang, PodSet, Pool, State
from placecheck.systems.kueue import names
from placecheck.systems.kueue.catalog import Catalog
from placecheck.systems.kueue.excuses import Excuses, has_verdict, quota_holders
from placecheck.systems.kueue.rules import preemption_due
from placecheck.systems.kueue.rules.growth_due import successor
from placecheck.systems.kueue.rules.quota_returned import pods_left, waits_with_less_than_a_slice
from placecheck.systems.kueue.shortage import Shortage, charged_for, pod_set_specs_of, queue_of, workloads_of
from placecheck.systems.kueue.workloads import (
    PodSetSpec,
    cannot_be_placed_elastically,
    chain_of,
    pod_set_updates,
    read_workload,
)


def _limits_without_requests(transition: Transition, gang: Gang, pod_set: PodSet) -> set[str]:
    specs = pod_set_specs_of(transition.after, gang, pod_set)
    stated = (dig(container, "resources") for spec in specs for container in spec.pod_spec["containers"])
    unmatched = (dig(each, "limits", default={}).keys() - dig(each, "requests", default={}) for each in stated)
    return set(chain.from_iterable(unmatched))


def _indexes(transition: Transition, pod_set: PodSet, specs: Iterable[PodSetSpec]) -> set[str]:
    """What the operator has put on its pods under the index labels that these name."""
    labels = {spec.request.index_label or "" for spec in specs}
    pods = filter(None, (transition.after.objects.get(pod.key) for pod in pod_set.pods))
    return {labels_of(pod).get(label, "") for pod in pods for label in labels}


def _gave_up_a_place(transition: Transition) -> Iterator[Gang]:
    still = {(gang.key, each.name, placement) for gang, each, placement in transition.after.placed()}
    placed = transition.before.placed()
    return (gang for gang, each, placement in placed if (gang.key, each.name, placement) not in still)


def _is_stuck(transition: Transition, gang: Gang) -> bool:
    return gang.state in (State.PENDING, State.UNANSWERED) and any(
        less_than_a_slice(transition, gang, each)
        or requests_nothing(transition, gang, each)
        or (group_of_unlike_resources(transition, gang, each) and several_flavors(transition, gang, each))
        for each in gang.pod_sets
    )


def behind_a_stuck_workload(transition: Transition, gang: Gang, pod_set: PodSet) -> bool:
    """In its ClusterQueue waits another workload, of a shape that Kueue tries for ever."""
    after, catalog = transition.after, Catalog(transition.after.objects)
    stuck = (other for other in after.gangs.values() if other.key != gang.key and _is_stuck(transition, other))
    return any(queue_of(catalog, after, other) is queue_of(catalog, after, gang) for other in stuck)


def lost_its_twin(transition: Transition, gang: Gang, pod_set: PodSet) -> bool:
    """It had no verdict, and waited beside a refused workload of its shape, which this step has changed."""
    before, after = transition.before.objects, transition.after.objects
    excuses = Excuses(before, Catalog(before), transition.terms.settings, Recall())
    silent = (obj for obj in workloads_of(transition.before, gang) if not has_verdict(obj))
    twins = filter(None, (excuses.refused_twin(obj, read_workload(obj)) for obj in silent))
    return any(dig(after.get(key_of(twin)), "spec", default=twin["spec"]) != twin["spec"] for twin in twins)


def rest_of_a_slice(transition: Transition, gang: Gang, pod_set: PodSet) -> bool:
    """It waits, and so many of its pods have succeeded that fewer than one slice are left."""
    sizes = (layer.size for layer in pod_set.locality.layers)
    is_short = any(0 < pods_left(transition.after, gang, pod_set) < size <= pod_set.count for size in sizes)
    return gang.state is State.PENDING and is_short


def queued_with_the_rest_of_a_slice(transition: Transition, gang: Gang, pod_set: PodSet) -> bool:
    """In its ClusterQueue waits a workload, perhaps itself, that has fewer pods left than one slice."""
    after, catalog = transition.after, Catalog(transition.after.objects)
    pod_sets = ((other, each) for other in after.gangs.values() for each in other.pod_sets)
    stuck = (other for other, each in pod_sets if rest_of_a_slice(transition, other, each))
    return any(queue_of(catalog, after, other) is queue_of(catalog, after, gang) for other in stuck)


def victim_of_less_than_a_slice(transition: Transition, gang: Gang, pod_set: PodSet) -> bool:
    """It has been preempted, and in its ClusterQueue waits another workload, which may ask for less than one slice."""
    after, catalog = transition.after, Catalog(transition.after.objects)
    others = (other for other in after.gangs.values() if other.key != gang.key)
    stuck = (other for other in others if waits_with_less_than_a_slice(after, other))
    own = queue_of(catalog, after, gang)
    return "Preempted" in gang.evictions and any(queue_of(catalog, after, other) is own for other in stuck)


def priority_lowered_without_a_class(transition: Transition, gang: Gang, pod_set: PodSet) -> bool:
    """This step lowered the priority of a Workload that holds quota, and that names no WorkloadPriorityClass."""
    return any(
        read_workload(new).priority < read_workload(old).priority
        and dig(new, "spec", "priorityClassRef", "kind") != "WorkloadPriorityClass"
        for new, _ in quota_holders(transition.after.objects)
        if (old := transition.before.objects.get(key_of(new)))
    )


def behind_separate_pod_sets(transition: Transition, gang: Gang, pod_set: PodSet) -> bool:
    """In its ClusterQueue waits another workload whose pod sets get their flavors one by one."""
    after, catalog = transition.after, Catalog(transition.after.objects)
    for other in after.gangs.values():
        units = {each.locality.group or each.name for each in other.pod_sets}
        is_refused = other.key != gang.key and other.state is State.PENDING
        if is_refused and len(units) > 1 and queue_of(catalog, after, other) is queue_of(catalog, after, gang):
            return True
    return False


def placed_with_another_queue(transition: Transition, gang: Gang, pod_set: PodSet) -> bool:
    """A workload of another ClusterQueue has come to one of its leaves in the same step."""
    after, catalog = transition.after, Catalog(transition.after.objects)
    leaves, own = transition.added(gang, pod_set).keys(), queue_of(catalog, after, gang)
    came = (other for other, each, _ in after.placed() if leaves & transition.added(other, each).keys())
    return any(queue_of(catalog, after, other) is not own for other in came)


def room_freed_by_another_queue(transition: Transition, gang: Gang, pod_set: PodSet) -> bool:
    """It was waiting when a workload of a ClusterQueue outside its cohort gave up a place."""
    before, catalog = transition.before, Catalog(transition.after.objects)
    left = _gave_up_a_place(transition)
    own = queue_of(catalog, before, gang)
    return own is not None and any(
        queue and queue.root is not own.root for queue in (queue_of(catalog, before, other) for other in left)
    )


def room_freed_in_a_stopped_queue(transition: Transition, gang: Gang, pod_set: PodSet) -> bool:
    """It was waiting when a workload of a stopped LocalQueue gave up a place."""
    before, catalog = transition.before, Catalog(transition.after.objects)
    workloads = (obj for other in _gave_up_a_place(transition) for obj in workloads_of(before, other))
    return any(catalog.stop_policy(key_of(obj).namespace, obj["spec"]["queueName"]) != "None" for obj in workloads)


def reactivated_after_kueue(transition: Transition, gang: Gang, pod_set: PodSet) -> bool:
    """Its Workload is active again, and was last evicted because Kueue itself deactivated it."""
    active = (obj for obj in workloads_of(transition.after, gang) if obj["spec"].get("active", True))
    evictions = (condition(obj, "Evicted") for obj in active if holds(obj, "Evicted"))
    return any(each.get("reason", "").startswith("DeactivatedDueTo") for each in evictions)


def has_reclaimed(transition: Transition, gang: Gang, pod_set: PodSet) -> bool:
    """It is admitted, and pods that it was admitted with have succeeded and given their quota back."""
    placed = (each for each in gang.pod_sets if each.placement)
    left = ((pods_left(transition.after, gang, each), each.placement) for each in placed)
    return gang.state is State.ADMITTED and any(placement and count < placement.size for count, placement in left)


def flavor_edited(transition: Transition, gang: Gang, pod_set: PodSet) -> bool:
    """This step changed the taints, tolerations or labels of a flavor."""
    return any(
        dig(old, "spec", field) != dig(transition.after.objects.get(key_of(old)) or old, "spec", field)
        for old in transition.before.objects.of("ResourceFlavor")
        for field in ("nodeTaints", "tolerations", "nodeLabels")
    )


def selects_a_label_of_another_flavor(transition: Transition, gang: Gang, pod_set: PodSet) -> bool:
    """A flavor suits it, but does not mention a label that its node selector names and another of its flavors has."""
    known, selector = Catalog(transition.after.objects).flavors, pod_set.needs.selector
    flavors = [known[name] for name in pod_set.pools if name in known]
    mentioned = selector.keys() & {label for flavor in flavors for label in flavor.labels}
    return any(
        mentioned - flavor.labels.keys()
        and all(selector.get(label, value) == value for label, value in flavor.labels.items())
        and not untolerated(flavor.taints, [*pod_set.needs.tolerations, *flavor.tolerations])
        for flavor in flavors
    )


def priority_class_edited(transition: Transition, gang: Gang, pod_set: PodSet) -> bool:
    """This step changed the value of a WorkloadPriorityClass."""
    classes = transition.before.objects.of("WorkloadPriorityClass")
    return any((transition.after.objects.get(key_of(old)) or old).get("value") != old.get("value") for old in classes)


def unmanaged_pod_shrank(transition: Transition, gang: Gang, pod_set: PodSet) -> bool:
    """A pod that no gang owns requests less than before this step."""
    costs = {pod.key: pod.cost for pod in transition.before.unmanaged}
    return any(
        pod.cost.get(name, 0) < was
        for pod in transition.after.unmanaged
        for name, was in costs.get(pod.key, {}).items()
    )


def waits_beside_a_sibling_queue(transition: Transition, gang: Gang, pod_set: PodSet) -> bool:
    """It is pending, and so is a workload of another ClusterQueue of its cohort, for the same flavor and resource."""
    after, catalog = transition.after, Catalog(transition.after.objects)
    own = queue_of(catalog, after, gang)
    rivals = (
        queue_of(catalog, after, other)
        for other in after.gangs.values()
        if other.state is State.PENDING
        for each in other.pod_sets
        if set(each.pools) & set(pod_set.pools) and each.needs.requests.keys() & pod_set.needs.requests.keys()
    )
    waits = own is not None and gang.state is State.PENDING
    return waits and any(own and queue and queue is not own and queue.root is own.root for queue in rivals)


def group_counts_from_zero(transition: Transition, gang: Gang, pod_set: PodSet) -> bool:
    """It is in a group, and the operator gives its first pod the index 0."""
    grouped = [spec for spec in pod_set_specs_of(transition.after, gang, pod_set) if spec.request.group]
    return "0" in _indexes(transition, pod_set, grouped)


def counts_from_one(transition: Transition, gang: Gang, pod_set: PodSet) -> bool:
    """The operator gives none of its pods the index 0."""
    return min(_indexes(transition, pod_set, pod_set_specs_of(transition.after, gang, pod_set)), default="") == "1"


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


def grown(transition: Transition, gang: Gang, pod_set: PodSet) -> bool:
    """It is an elastic job whose first Workload has been replaced."""
    after = transition.after
    return any(chain_of(obj, after.objects)[1] != key_of(obj).name for obj in workloads_of(after, gang))


def grew_in_this_step(transition: Transition, gang: Gang, pod_set: PodSet) -> bool:
    """It is an elastic job that has got more places in this step."""
    return grown(transition, gang, pod_set) and bool(transition.added(gang, pod_set)) and not transition.is_dump


def grew_earlier(transition: Transition, gang: Gang, pod_set: PodSet) -> bool:
    """It is an elastic job that has grown, but not in this step."""
    return grown(transition, gang, pod_set) and not grew_in_this_step(transition, gang, pod_set)


def elastic_and_evicted(transition: Transition, gang: Gang, pod_set: PodSet) -> bool:
    """It is an elastic job that was evicted before this step, and has kept its quota."""
    elastic = (obj for obj in workloads_of(transition.before, gang) if names.ELASTIC in annotations_of(obj))
    return any(holds(obj, "Evicted") and holds(obj, "QuotaReserved") for obj in elastic)


def on_a_troubled_host(transition: Transition, gang: Gang, pod_set: PodSet) -> bool:
    """It has a place on a host that is not ready, or has a taint that it does not tolerate."""
    leaves = pod_set.places() if pod_set.is_on_hosts else ()
    nodes = (node for leaf in leaves for node in transition.after.nodes_of(pod_set, leaf))
    return any(not node.ready or untolerated(node.taints, pod_set.needs.tolerations) for node in nodes)


def pod_sent_to_a_removed_node(transition: Transition, gang: Gang, pod_set: PodSet) -> bool:
    """It has pods that were sent to a host and are not bound, and none of those hosts exists any more."""
    hosts = {pod.selector.get(HOSTNAME) for pod in pod_set.live_pods() if not pod.node and not pod.gated}
    return bool(hosts) and hosts.isdisjoint(node.labels.get(HOSTNAME) for node in transition.after.nodes.values())


def waits_to_grow(transition: Transition, gang: Gang, pod_set: PodSet) -> bool:
    """It is an elastic job that runs, and whose larger Workload is not admitted."""
    return successor(transition.after, gang) is not None


def waited_to_grow(transition: Transition, gang: Gang, pod_set: PodSet) -> bool:
    """Before this step it was an elastic job that ran, and whose larger Workload was not admitted."""
    was = transition.before.gangs.get(gang.key)
    return was is not None and successor(transition.before, was) is not None


def more_parallelism_than_completions(transition: Transition, gang: Gang, pod_set: PodSet) -> bool:
    """It is a Job whose parallelism is above its completions."""
    spec = dig(transition.after.objects.get(gang.job), "spec", default={})
    return "completions" in spec and bool(spec.get("parallelism", 1) > spec["completions"])


def beside_surplus_parallelism(transition: Transition, gang: Gang, pod_set: PodSet) -> bool:
    """Another job is a Job whose parallelism is above its completions."""
    others = (other for other in transition.after.gangs.values() if other.key != gang.key)
    return any(more_parallelism_than_completions(transition, other, pod_set) for other in others)


def split_group(transition: Transition, gang: Gang, pod_set: PodSet) -> bool:
    """Another pod set stands between the members of its group."""
    group = pod_set.locality.group
    positions = [at for at, each in enumerate(gang.pod_sets) if group and each.locality.group == group]
    return bool(positions) and positions[-1] - positions[0] >= len(positions)


def elastic_with_a_level(transition: Transition, gang: Gang, pod_set: PodSet) -> bool:
    """It is elastic and names a level, under the gate with which Kueue must refuse that."""
    own = workloads_of(transition.after, gang)
    return any(cannot_be_placed_elastically(obj, read_workload(obj), transition.terms.settings) for obj in own)


def beside_a_split_group(transition: Transition, gang: Gang, pod_set: PodSet) -> bool:
    """A pod set of its job stands between the members of a group."""
    return any(split_group(transition, gang, each) for each in gang.pod_sets)


def victim_of_a_split_group(transition: Transition, gang: Gang, pod_set: PodSet) -> bool:
    """A workload with a split group waits, and would certainly run if it preempted this one and its like."""
    after = transition.after
    waiting = (after.gangs[each.gang] for each in preemption_due.judge(transition) if each.gang)
    split = (other for other in waiting if any(split_group(transition, other, each) for each in other.pod_sets))
    return any(gang.key in Shortage(after, other).victims for other in split)


def unconstrained_false(transition: Transition, gang: Gang, pod_set: PodSet) -> bool:
    """It sets `unconstrained` to false, and names no level."""
    requests = (spec.request for spec in pod_set_specs_of(transition.after, gang, pod_set))
    return any(each.unconstrained is False and not (each.required or each.preferred) for each in requests)


def launcher_as_node(transition: Transition, gang: Gang, pod_set: PodSet) -> bool:
    """It is a TrainJob whose runtime has `runLauncherAsNode`."""
    objects = transition.after.objects
    named = dig(objects.get(gang.key), "spec", "runtimeRef", default={})
    kind = named.get("kind", "ClusterTrainingRuntime")
    runtime = objects.named(kind, named.get("name", ""), gang.key.namespace if kind == "TrainingRuntime" else "")
    return bool(dig(runtime, "spec", "mlPolicy", "mpi", "runLauncherAsNode"))


def uncharged_resource(transition: Transition, gang: Gang, pod_set: PodSet) -> bool:
    """It requests a resource that does not count for its quota, such as an excluded or a replaced one."""
    charged = charged_for(transition.after, gang, pod_set)
    return bool(charged and pod_set.needs.requests.keys() - charged)


def generated_resource(transition: Transition, gang: Gang, pod_set: PodSet) -> bool:
    """It needs quota for a resource that it does not request, which a transformation has made."""
    return bool(charged_for(transition.after, gang, pod_set) - pod_set.needs.cost.keys())


def group_of_plain_flavors(transition: Transition, gang: Gang, pod_set: PodSet) -> bool:
    """One of its ClusterQueue's resource groups has no flavor with a topology, and another has."""
    queue = queue_of(Catalog(transition.after.objects), transition.after, gang)
    groups = queue.groups if queue else ()
    return {transition.after.pools.keys().isdisjoint(group.flavors) for group in groups} == {True, False}


def two_topology_flavors(transition: Transition, gang: Gang, pod_set: PodSet) -> bool:
    """Its requests fall into two resource groups that both have a flavor with a topology."""
    queue = queue_of(Catalog(transition.after.objects), transition.after, gang)
    groups = {queue.group_of(name) for name in pod_set.needs.requests} if queue else set()
    return sum(not transition.after.pools.keys().isdisjoint(group.flavors) for group in groups if group) > 1


def over_half_the_quota(transition: Transition, gang: Gang, pod_set: PodSet) -> bool:
    """It holds quota, and its ClusterQueue could not give it as much again."""
    shortage = Shortage(transition.after, gang)
    return any(shortage.lacking(flavor) for flavor in pod_set.flavors.values())


def flavor_with_quota_and_no_room(transition: Transition, gang: Gang, pod_set: PodSet) -> bool:
    """One of its flavors has quota for it, and would have no room even if it preempted all that it may."""
    shortage = Shortage(transition.after, gang)
    cleared = without(transition.after, shortage.victims)
    return any(not shortage.lacking(name) and not may_fit(cleared, shortage.kept_to(name)) for name in shortage.flavors)


def later_pod_set_never_fits(transition: Transition, gang: Gang, pod_set: PodSet) -> bool:
    """Its first pod sets lack room only because of other workloads, and a later one would even without those."""
    after, shortage = transition.after, Shortage(transition.after, gang)
    empty = without(after, after.gangs)
    for whole in map(shortage.kept_to, shortage.flavors):
        units = units_of(whole)
        starts = (replace(whole, pod_sets=tuple(chain(*units[:end]))) for end in range(1, len(units)))
        if not must_fit(empty, whole) and any(may_fit(empty, each) and not must_fit(after, each) for each in starts):
            return True
    return False


def victim_of_another_resource(transition: Transition, gang: Gang, pod_set: PodSet) -> bool:
    """It is short of quota, and preempting those that use the scarce resources would not give it room."""
    after, shortage = transition.after, Shortage(transition.after, gang)
    for flavor in shortage.flavors:
        scarce = shortage.lacking(flavor)
        victims = (after.gangs[key] for key in shortage.victims)
        users = [other.key for other in victims if any(scarce & each.needs.cost.keys() for each in other.pod_sets)]
        if scarce and not may_fit(without(after, users), shortage.kept_to(flavor)):
            return True
    return False


def several_flavors(transition: Transition, gang: Gang, pod_set: PodSet) -> bool:
    """Its ClusterQueue has more than one flavor."""
    queue = queue_of(Catalog(transition.after.objects), transition.after, gang)
    return queue is not None and sum(len(group.flavors) for group in queue.groups) > 1


def resources_of_two_groups(transition: Transition, gang: Gang, pod_set: PodSet) -> bool:
    """Its requests fall into more than one of its ClusterQueue's resource groups."""
    queue = queue_of(Catalog(transition.after.objects), transition.after, gang)
    return queue is not None and len({queue.group_of(name) for name in pod_set.needs.requests}) > 1


def _simulated_pools(transition: Transition, pod_set: PodSet) -> list[Pool]:
    pools = transition.after.pools_for(pod_set) if transition.terms.simulated else []
    return [pool for pool in pools if pool.levels[-1] == HOSTNAME]


def _rivals(transition: Transition, gang: Gang, pod_set: PodSet) -> Iterator[tuple[Gang, PodSet]]:
    """The pod sets of other gangs that have pods or a place, and want one of its host ports."""
    if transition.terms.sight is Sight.NO_PODS:
        return
    for other in transition.after.gangs.values():
        if other.key != gang.key and other.state in (State.ADMITTED, State.RESERVED):
            yield from ((other, each) for each in other.pod_sets if clash(pod_set.needs.ports, each.needs.ports))


def _unready_hosts(transition: Transition, pod_set: PodSet) -> Iterator[Node]:
    for pool in _simulated_pools(transition, pod_set):
        leaves = transition.after.leaves(pool, (HOSTNAME,))
        yield from (node for leaf in pod_set.places() for node in leaves.get(leaf, ()) if not node.ready)


def simulated_without_additions(transition: Transition, gang: Gang, pod_set: PodSet) -> bool:
    """The simulator chooses its hosts, and a flavor's tolerations or an admission check change which suit it."""
    updates = [each for obj in workloads_of(transition.after, gang) for each in pod_set_updates(obj, pod_set.name)]
    for pool in _simulated_pools(transition, pod_set):
        for bare in (read_needs(spec.pod_spec) for spec in pod_set_specs_of(transition.after, gang, pod_set)):
            whole = bare.given({}, pool.tolerations)
            for update in updates:
                whole = whole.given(update.get("nodeSelector", {}), update.get("tolerations", ()))
            nodes = filter(pool.holds, transition.after.nodes.values())
            if any(bool(bare.obstacle(node)) != bool(whole.obstacle(node)) for node in nodes):
                return True
    return False


def simulated_for_another_scheduler(transition: Transition, gang: Gang, pod_set: PodSet) -> bool:
    """The simulator chooses its hosts, and its pods name a scheduler that is not the default one."""
    named = {scheduler_of({"spec": spec.pod_spec}) for spec in pod_set_specs_of(transition.after, gang, pod_set)}
    return bool(_simulated_pools(transition, pod_set) and named - {KUBE_SCHEDULER})


def simulated_on_an_untainted_failure(transition: Transition, gang: Gang, pod_set: PodSet) -> bool:
    """The simulator has put it on a host that is not ready, and that has no taint."""
    return any(not node.taints for node in _unready_hosts(transition, pod_set))


def simulated_on_a_tolerated_failure(transition: Transition, gang: Gang, pod_set: PodSet) -> bool:
    """The simulator has put it on a host that is not ready, and whose taints it tolerates."""
    return any(node.taints and not pod_set.needs.obstacle(node) for node in _unready_hosts(transition, pod_set))


def ports_from_host_network(transition: Transition, gang: Gang, pod_set: PodSet) -> bool:
    """It, or a pod set with which it vies for a host port, has host ports that only `hostNetwork` gives it."""
    return any(
        read_needs(spec.pod_spec).ports != each.needs.ports
        for owner, each in ((gang, pod_set), *_rivals(transition, gang, pod_set))
        for spec in pod_set_specs_of(transition.after, owner, each)
    )


def shares_a_port_with_its_own(transition: Transition, gang: Gang, pod_set: PodSet) -> bool:
    """Two pods of its gang want the same host port, and are placed on one host. No earlier pod has it on its hosts."""
    own = transition.added(gang, pod_set)
    if any(leaf in own and clash(pod_set.needs.ports, ports) for leaf, ports, _ in lasting_holders(transition)):
        return False
    return any(
        count > (each is pod_set) and leaf in own
        for each in gang.pod_sets
        if clash(pod_set.needs.ports, each.needs.ports)
        for leaf, count in each.places().items()
    )


def leader_with_other_ports(transition: Transition, gang: Gang, pod_set: PodSet) -> bool:
    """The members of its group want different host ports."""
    differ = any(each.needs.ports != pod_set.needs.ports for each in gang.partners(pod_set))
    return differ and transition.terms.sight is not Sight.NO_PODS


def waits_for_a_port(transition: Transition, gang: Gang, pod_set: PodSet) -> bool:
    """It is pending where host ports are checked, and wants one of a workload that holds quota."""
    return gang.state is State.PENDING and any(_rivals(transition, gang, pod_set))


def port_of_a_victim(transition: Transition, gang: Gang, pod_set: PodSet) -> bool:
    """It would have no room if the workloads that it may preempt gave up all but their host ports."""
    victims = Shortage(transition.after, gang).victims

    def ports_alone(other: Gang, each: PodSet) -> PodSet:
        return replace(each, needs=replace(each.needs, requests={})) if other.key in victims else each

    holds_a_port = any(other.key in victims for other, _ in _rivals(transition, gang, pod_set))
    return holds_a_port and not may_fit(with_pod_sets(ports_alone)(transition.after), gang)


def port_of_a_mixed_workload(transition: Transition, gang: Gang, pod_set: PodSet) -> bool:
    """It wants a host port of a pod set that is not placed on hosts, in a workload with other, virtual pods."""
    return transition.terms.sight is Sight.PLACED_PODS and any(
        not each.is_on_hosts and any(sibling.is_on_hosts for sibling in other.pod_sets)
        for other, each in _rivals(transition, gang, pod_set)
    )


def port_of_a_finished_pod(transition: Transition, gang: Gang, pod_set: PodSet) -> bool:
    """It wants a host port of a pod that has succeeded, and still has a virtual pod."""
    return transition.terms.sight is Sight.PLACED_PODS and any(
        each.is_on_hosts and pod.phase == "Succeeded"
        for _, each in _rivals(transition, gang, pod_set)
        for pod in each.pods
    )


def node_without_room_for_the_leader(transition: Transition, gang: Gang, pod_set: PodSet) -> bool:
    """It leads a group, and some node has no room for it, or is closed to its workers."""
    workers = [each for each in gang.partners(pod_set) if each.count >= pod_set.count]
    return any(
        not spot.room(replace(each.needs, requests=pod_set.needs.requests).given({}, pool.tolerations))
        for each in workers
        for pool in transition.after.pools_for(pod_set)
        for spot in spots(transition.after, pool)
    )


def started_all_over(transition: Transition, gang: Gang, pod_set: PodSet) -> bool:
    """Its operator has started it all over."""
    return bool(dig(transition.after.objects.get(gang.job), "status", "restarts"))


def surge_replica(transition: Transition, gang: Gang, pod_set: PodSet) -> bool:
    """It is an extra replica of a rolling update."""
    job = transition.after.objects.get(gang.job)
    return job is not None and gang.replica is not None and gang.replica >= replicas_of(job)


def mostly_updated(transition: Transition, gang: Gang, pod_set: PodSet) -> bool:
    """As many replicas of its job are up to date, extra ones included, as that is to have in the end."""
    return is_mostly_updated(transition.after.objects.get(gang.job) or {})
