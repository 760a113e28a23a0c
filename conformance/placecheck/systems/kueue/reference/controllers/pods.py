"""What Kueue does to the pods of an admitted workload: mark them, then send each to its leaf."""

from collections import Counter
from collections.abc import Sequence

from placecheck.jobs import GATED_KINDS, KINDS, podgroup
from placecheck.jobs.base import Role, role_of
from placecheck.kube.objects import Obj, annotations_of, dig, key_of, labels_of
from placecheck.kube.pods import gates_of, has_ended, has_succeeded, is_live, is_ready
from placecheck.model.observation import Placement, Values
from placecheck.systems.kueue import names
from placecheck.systems.kueue.reference.controllers.intake import index_offset
from placecheck.systems.kueue.reference.controllers.ungating import Member, group_offset, slots_by_count, slots_by_rank
from placecheck.systems.kueue.reference.controllers.webhook import integer
from placecheck.systems.kueue.reference.scheduler.entry import Entry
from placecheck.systems.kueue.reference.state import State
from placecheck.systems.kueue.workloads import PodSetSpec, admission_order, chain_of

# A pod, and the leaf to which it is sent.
_Outcome = tuple[Obj, Values | None]


def _roles(state: State, entry: Entry) -> tuple[Obj | None, Sequence[Role]]:
    job = state.api.objects().get(entry.job) if entry.job.kind in KINDS else None
    return job, KINDS[entry.job.kind].roles(job, state.api.objects()) if job else ()


def _gates(pod: Obj, without: str) -> list[Obj]:
    return [{"name": name} for name in gates_of(pod) if name != without]


def are_ready(entry: Entry, pods: Sequence[Obj]) -> bool:
    """Whether all the pods with which it was admitted are ready, or have succeeded."""
    ready = sum(is_ready(pod) or has_succeeded(pod) for pod in pods)
    return any(map(is_ready, pods)) and ready >= sum(each.count for each in entry.pod_set_assignments.values())


def drop_excess(state: State, entry: Entry, pods: Sequence[Obj]) -> None:
    """A pod group that has too many pods of a role loses the newest.

    Source: https://github.com/kubernetes-sigs/kueue/blob/v0.19.2/keps/976-plain-pods/README.md
    """
    active = [pod for pod in pods if is_live(pod) or has_succeeded(pod)]
    for pod_set in entry.workload.pod_sets:
        own = [pod for pod in active if podgroup.role_name(pod) == pod_set.name]
        for pod in own[pod_set.count :]:
            state.api.delete(key_of(pod))


def _marked_as(entry: Entry, name: str) -> str:
    """The pod set whose label, flavors and places the pods of this one get."""
    if entry.job.kind in (*GATED_KINDS, "Workload"):
        return name
    # Known issue kueue-swapped-pod-sets: a job's templates are paired with the admission's pod sets by position.
    groups = {each.name: each.request.group for each in entry.workload.pod_sets}
    return admission_order(groups)[list(groups).index(name)]


def mark(state: State, entry: Entry, pods: Sequence[Obj]) -> None:
    """Give waiting pods their flavors' labels and tolerations and, if they are placed, the topology gate.

    Source: https://github.com/kubernetes-sigs/kueue/blob/v0.19.2/keps/2724-topology-aware-scheduling/README.md#enforcing-the-assignment
    """
    if entry.evicting and entry.job.kind in GATED_KINDS:
        # Only a job that Kueue starts has the marks in its templates, and so in a pod that comes after its eviction.
        return
    waiting = [pod for pod in pods if names.ADMISSION_GATE in gates_of(pod)]
    job, roles = _roles(state, entry) if waiting else (None, ())
    is_elastic = names.ELASTIC in annotations_of(dig(state.api.objects().get(entry.key)))
    for pod in waiting:
        role = role_of(pod, roles)
        name = role.name if role else podgroup.role_name(pod)
        assigned, needs = entry.pod_set_assignments[name], entry.needs(name)
        if (other := _marked_as(entry, name)) != name:
            name, assigned = other, entry.pod_set_assignments[other]
        for flavor in sorted(set(assigned.flavors.values())):
            needs = needs.given(state.catalog.flavors[flavor].labels, state.catalog.flavors[flavor].tolerations)
        objects = state.api.objects()
        annotations = {names.WORKLOAD: chain_of(dig(objects.get(entry.key)), objects)[1]}
        gates = _gates(pod, names.ADMISSION_GATE)
        if is_elastic:
            gates.append({"name": names.ELASTIC})
        if job and role and (offset := index_offset(job, role, roles)):
            annotations[names.INDEX_OFFSET] = offset
        if assigned.placement is not None:
            gates.append({"name": names.TOPOLOGY_GATE})
            if not names.TOPOLOGY_MARKS & annotations_of(pod).keys():
                annotations[names.UNCONSTRAINED] = "true"
        spec = {"nodeSelector": dict(needs.selector), "tolerations": list(needs.tolerations), "schedulingGates": gates}
        metadata = {"labels": {names.POD_SET: name}, "annotations": annotations}
        state.api.patch(key_of(pod), {"metadata": metadata, "spec": spec})
    if is_elastic and not entry.evicting:
        _let_go_up_to_its_size(state, entry, [dig(state.api.objects().get(key_of(pod))) for pod in pods])


def _let_go_up_to_its_size(state: State, entry: Entry, pods: Sequence[Obj]) -> None:
    """An elastic job makes pods before its growth is admitted. A gate of their own holds those beyond its size.

    Source: `podsToUngate`, https://github.com/kubernetes-sigs/kueue/blob/v0.19.2/pkg/controller/elasticjobs/elastic_job_ungater.go#L292
    """
    for pod_set in entry.workload.pod_sets:
        unended = [pod for pod in pods if labels_of(pod).get(names.POD_SET) == pod_set.name and not has_ended(pod)]
        held = sorted((pod for pod in unended if names.ELASTIC in gates_of(pod)), key=key_of)
        room = pod_set.count - (len(unended) - len(held))
        for pod in held[: max(room, 0)]:
            state.api.patch(key_of(pod), {"spec": {"schedulingGates": _gates(pod, names.ELASTIC)}})


def ungate(state: State, entry: Entry, pods: Sequence[Obj]) -> None:
    """Send the gated pods of each pod set to their leaves. An offset that is not a number stalls them all.

    Source: `Reconcile`, https://github.com/kubernetes-sigs/kueue/blob/v0.19.2/pkg/controller/tas/topology_ungater.go#L185
    """
    own = {
        pod_set.name: [pod for pod in pods if labels_of(pod).get(names.POD_SET) == pod_set.name and not has_ended(pod)]
        for pod_set in entry.workload.pod_sets
    }
    # Known issue kueue-pod-group-ranks: a role of a pod group gets no offset, although its indexes run on from the role
    # before.
    offsets = {
        name: integer(annotations_of(each[0]).get(names.INDEX_OFFSET, "0")) if each else 0 for name, each in own.items()
    }
    if None in offsets.values():
        return
    for pod_set in entry.workload.pod_sets:
        _ungate_pod_set(state, entry, pod_set, own[pod_set.name], offsets[pod_set.name] or 0)


def _ungate_pod_set(state: State, entry: Entry, pod_set: PodSetSpec, pods: Sequence[Obj], offset: int) -> None:
    """By rank if the indexes allow it, and otherwise by count. No pod is sent to a failed node.

    Source: `assignGatedPodsToDomains`, https://github.com/kubernetes-sigs/kueue/blob/v0.19.2/pkg/controller/tas/topology_ungater.go#L396
    """
    assigned = entry.pod_set_assignments[pod_set.name]
    gated = [names.TOPOLOGY_GATE in gates_of(pod) for pod in pods]
    if assigned.placement is None or not any(gated):
        return
    levels = assigned.placement.levels
    members = [
        Member(
            _index_labels(pod),
            None if waits else tuple(dig(pod, "spec", "nodeSelector", level, default="") for level in levels),
        )
        for pod, waits in zip(pods, gated, strict=True)
    ]
    by_rank = slots_by_rank(members, pod_set, assigned.count, assigned.placement, offset + group_offset(entry, pod_set))
    leaves = by_rank or slots_by_count(members, assigned.placement)
    outcomes = [(pod, leaf) for pod, leaf, waits in zip(pods, leaves, gated, strict=True) if waits]
    if by_rank is None and len({leaf for _, leaf in outcomes}) > 1:
        entry.by_chance.add(pod_set.name)
        outcomes = _as_witnessed(state, outcomes, assigned.placement)
    for pod, leaf in outcomes:
        if leaf and leaf[-1] not in entry.unhealthy:
            selector, gates = dict(zip(levels, leaf, strict=True)), _gates(pod, names.TOPOLOGY_GATE)
            state.api.patch(key_of(pod), {"spec": {"nodeSelector": selector, "schedulingGates": gates}})


def _as_witnessed(state: State, outcomes: list[_Outcome], placement: Placement) -> list[_Outcome]:
    """Where chance hands out the same leaves in a real run, each pod gets the one that it got there.

    That matters once a later step ends one of these pods, and another closes a node.
    """
    gangs = state.witness.gangs.values() if state.witness else ()
    sent = {pod.key: pod.leaf(placement) for gang in gangs for each in gang.pod_sets for pod in each.pods}
    seen = [(pod, sent.get(key_of(pod))) for pod, _ in outcomes]
    return seen if Counter(leaf for _, leaf in seen) == Counter(leaf for _, leaf in outcomes) else outcomes


def _index_labels(pod: Obj) -> dict[str, str]:
    labels, alias = dict(labels_of(pod)), annotations_of(pod).get(podgroup.GROUP_INDEX_LABEL)
    return labels | ({podgroup.GROUP_INDEX: labels.get(alias, "")} if alias else {})


def would_be_ranked(state: State, entry: Entry, pod_set: PodSetSpec, pods: Sequence[Obj]) -> bool:
    """Whether a fresh set of the operator's pods would be sent to their slots by rank."""
    job, roles = _roles(state, entry)
    role = next((each for each in roles if each.name == pod_set.name), None)
    assigned = entry.pod_set_assignments[pod_set.name]
    if job and role:
        members, offset = list(map(Member, role.members())), integer(index_offset(job, role, roles) or "0")
    else:
        members, offset = [Member(_index_labels(pod)) for pod in pods if podgroup.role_name(pod) == pod_set.name], 0
    if assigned.placement is None or offset is None:
        return False
    offset += group_offset(entry, pod_set)
    return slots_by_rank(members, pod_set, assigned.count, assigned.placement, offset) is not None
