"""Answers that would be right if the cluster were as Kueue takes it to be."""

from collections.abc import Callable, Collection, Sequence
from dataclasses import replace

from placecheck.judge import misreadings
from placecheck.judge.misreadings import View, as_it_is, with_pod_sets
from placecheck.judge.room import waits_for_room
from placecheck.judge.rules import SHARED_RULES
from placecheck.kube.nodes import HOSTNAME
from placecheck.kube.objects import Obj, annotations_of
from placecheck.kube.pods import Needs, as_created, container_defaults, read_needs, with_resources
from placecheck.model.findings import Case
from placecheck.model.observation import Gang, Observation, Pod, PodSet
from placecheck.systems.kueue import names
from placecheck.systems.kueue.rules import pods_charged, preemption_due, reclaim_due, second_pass_due
from placecheck.systems.kueue.shortage import charged_for, pod_set_specs_of

# More than any gang asks for.
_PLENTY = 2**80


def _is_mended_by(case: Case, view: View, *, truth: View = as_it_is) -> bool:
    """A finding of one of Kueue's own rules that a view can sway is put to that rule."""
    swayed = (pods_charged.RULE, preemption_due.RULE, reclaim_due.RULE, second_pass_due.RULE)
    own = [rule for rule in swayed if rule.name == case.finding.check]
    return misreadings.is_mended_by(case, view, truth=truth, rules=own or SHARED_RULES)


def _with_plenty_of(resources: Collection[str]) -> View:
    """A view in which no node runs out of these."""

    def view(observation: Observation) -> Observation:
        plenty = dict.fromkeys(resources, _PLENTY)
        nodes = {name: replace(node, allocatable=node.allocatable | plenty) for name, node in observation.nodes.items()}
        return replace(observation, nodes=nodes)

    return view


def _with_leaders(change: Callable[[Needs, Needs], Needs]) -> View:
    """A view in which the needs of each group's leader are `change(its own, its workers')`."""

    def changed(gang: Gang, pod_set: PodSet) -> PodSet:
        group = [each for each in gang.pod_sets if each.locality.group == pod_set.locality.group]
        workers = max(group, key=lambda each: each.count)
        if pod_set.locality.group is None or workers is pod_set:
            return pod_set
        return replace(pod_set, needs=change(pod_set.needs, workers.needs))

    return with_pod_sets(changed)


def as_if_leader_had_workers_filters(case: Case) -> bool:
    """A group's leader had its workers' node selector, affinity and tolerations."""
    like_workers = _with_leaders(lambda own, workers: replace(workers, requests=own.requests, ports=own.ports))
    return _is_mended_by(case, like_workers)


def as_if_leader_had_workers_ports(case: Case) -> bool:
    """A group's leader had no host ports of its own, and could go only where its workers' are free."""
    portless = _with_leaders(lambda own, workers: replace(own, ports=()))
    like_workers = _with_leaders(lambda own, workers: replace(own, ports=workers.ports))
    return _is_mended_by(case, portless) or _is_mended_by(case, like_workers)


def as_if_terminating_pods_had_gone(case: Case) -> bool:
    """The pods of a gang that has ended took no room."""
    lingering = [pod for pod in case.after.leftovers if pod.terminating]
    return _is_mended_by(case, as_it_is, truth=lambda seen: replace(seen, unmanaged=[*seen.unmanaged, *lingering]))


def _less_finished_pods(gang: Gang, pod_set: PodSet) -> PodSet:
    placement = pod_set.placement and replace(pod_set.placement, domains=tuple(pod_set.places_in_use().items()))
    return replace(pod_set, placement=placement)


def as_if_finished_pods_still_ran(case: Case) -> bool:
    """Pods that have succeeded kept their room and their host ports, which is why it waits."""
    return waits_for_room(case.gang) and _is_mended_by(case, as_it_is, truth=with_pod_sets(_less_finished_pods))


def as_if_pools_shared_no_node(case: Case) -> bool:
    """What is placed in other pools took no room."""
    own = case.pod_set.pools
    apart = with_pod_sets(lambda gang, each: each if each.pools == own else replace(each, placement=None))
    return _is_mended_by(case, apart)


def as_if_own_pod_sets_took_no_slots(case: Case) -> bool:
    """The other pod sets of its gang took no pod slots."""

    def alone(gang: Gang, pod_set: PodSet) -> PodSet:
        is_sibling = gang.key == case.gang.key and pod_set.name != case.pod_set.name
        return replace(pod_set, placement=None) if is_sibling else pod_set

    return _is_mended_by(case, _with_plenty_of(["pods"])) and _is_mended_by(case, with_pod_sets(alone))


def as_if_namesake_hosts_were_gone(case: Case) -> bool:
    """There were no host with the name of a domain of the top level, and no such domain."""

    def view(seen: Observation) -> Observation:
        tops = {pool.levels[0] for pool in seen.pools.values() if len(pool.levels) > 1}
        hosts = {node.labels.get(HOSTNAME) for node in seen.nodes.values()}
        clashes = hosts & {node.labels[top] for node in seen.nodes.values() for top in tops if top in node.labels}
        nodes = {
            name: node
            for name, node in seen.nodes.items()
            if clashes.isdisjoint(node.labels.get(level) for level in (HOSTNAME, *tops))
        }
        return replace(seen, nodes=nodes)

    return _is_mended_by(case, view)


def as_if_uncharged_resources_were_free(case: Case) -> bool:
    """No node ran out of the resources that do not count for its quota."""
    uncharged = case.pod_set.needs.requests.keys() - charged_for(case.after, case.gang, case.pod_set)
    return _is_mended_by(case, _with_plenty_of(uncharged))


def as_if_annotated_pods_took_no_room(case: Case) -> bool:
    """Pods that have a topology annotation and that Kueue never admitted took no room."""

    def view(seen: Observation) -> Observation:
        marks = {pod.key: annotations_of(seen.objects.get(pod.key) or {}) for pod in seen.unmanaged}
        unmarked = [pod for pod in seen.unmanaged if names.TOPOLOGY_MARKS.isdisjoint(marks[pod.key])]
        return replace(seen, unmanaged=unmarked)

    return _is_mended_by(case, view)


def _with_needs(change: Callable[[Observation, Gang, Needs, Obj], Needs]) -> View:
    """A view in which each pod set has the needs that `change` makes of its own and of its template's spec."""

    def view(seen: Observation) -> Observation:
        def changed(gang: Gang, pod_set: PodSet) -> PodSet:
            specs = pod_set_specs_of(seen, gang, pod_set)
            return replace(pod_set, needs=change(seen, gang, pod_set.needs, specs[-1].pod_spec)) if specs else pod_set

        return with_pod_sets(changed)(seen)

    return view


def as_if_default_requests_came_first(case: Case) -> bool:
    """A LimitRange's default request counted in place of a container's own limit."""

    def defaulted(seen: Observation, gang: Gang, needs: Needs, spec: Obj) -> Needs:
        defaults = container_defaults(seen.objects, gang.key.namespace)["requests"]
        misread = with_resources(spec, lambda limits, requests: {"limits": limits, "requests": defaults | requests})
        return replace(needs, requests=read_needs(as_created(misread, seen.objects, gang.key.namespace)).requests)

    return _is_mended_by(case, _with_needs(defaulted))


def as_if_others_took_only_stated_requests(case: Case) -> bool:
    """Of other gangs that were placed before, a limit or a default that stands for a request took no room."""
    older = {gang.key for gang, _, _ in case.before.placed()} - {case.gang.key}

    def as_stated(seen: Observation, gang: Gang, needs: Needs, spec: Obj) -> Needs:
        stated = with_resources(spec, lambda limits, requests: {"requests": requests})
        return replace(needs, requests=read_needs(stated).requests) if gang.key in older else needs

    return _is_mended_by(case, _with_needs(as_stated))


def as_if_templates_were_bare(case: Case) -> bool:
    """Neither a flavor nor an admission check added to its tolerations or its node selector."""

    def bare(seen: Observation, gang: Gang, needs: Needs, spec: Obj) -> Needs:
        written = read_needs(spec)
        return replace(needs, selector=written.selector, tolerations=written.tolerations)

    def view(seen: Observation) -> Observation:
        pools = {name: replace(pool, tolerations=()) for name, pool in seen.pools.items()}
        return replace(_with_needs(bare)(seen), pools=pools)

    return _is_mended_by(case, view)


def as_if_host_network_took_no_ports(case: Case) -> bool:
    """A template had only the host ports that it states."""
    return _is_mended_by(
        case, _with_needs(lambda seen, gang, needs, spec: replace(needs, ports=read_needs(spec).ports))
    )


def as_if_unplaced_pods_took_no_ports(case: Case) -> bool:
    """Of a workload that is placed on hosts in part, the other pods held no host ports."""

    def view(seen: Observation) -> Observation:
        mixed = [gang for gang in seen.gangs.values() if any(each.is_on_hosts for each in gang.pod_sets)]
        hidden = {pod.key for gang in mixed for each in gang.pod_sets if not each.is_on_hosts for pod in each.pods}

        def portless(pods: Sequence[Pod]) -> tuple[Pod, ...]:
            return tuple(replace(pod, ports=()) if pod.key in hidden else pod for pod in pods)

        changed = with_pod_sets(lambda gang, each: replace(each, pods=portless(each.pods)))(seen)
        return replace(changed, unmanaged=portless(seen.unmanaged), leftovers=portless(seen.leftovers))

    return _is_mended_by(case, view)
