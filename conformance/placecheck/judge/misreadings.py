"""Symptoms of the form "the answer is wrong, but would be right if the cluster were as the scheduler takes it to be".

Each has the rules judge the step twice: as it is, and in the scheduler's view. Only what that view mends is excused.
"""

from collections.abc import Callable, Collection, Sequence
from dataclasses import replace

from placecheck.judge.room import may_fit, must_fit, waits_for_room, without
from placecheck.judge.rules import SHARED_RULES, needless_refusal
from placecheck.judge.traits import collector
from placecheck.kube.nodes import HOSTNAME
from placecheck.kube.objects import Key
from placecheck.kube.pods import Needs
from placecheck.model.findings import Rule, Transition, Weight
from placecheck.model.observation import Gang, Observation, PodSet
from placecheck.model.symptoms import Case, Symptom

View = Callable[[Observation], Observation]
_Complaint = tuple[str, str | None]
"""A rule, and the pod set of which it complains."""

# More than any gang asks for.
_PLENTY = 2**80

MISREADINGS: dict[str, Symptom] = {}
symptom = collector(MISREADINGS)


def as_it_is(observation: Observation) -> Observation:
    return observation


def with_pod_sets(change: Callable[[Gang, PodSet], PodSet]) -> View:
    """A view in which every pod set is changed."""

    def view(observation: Observation) -> Observation:
        gangs = {
            key: replace(gang, pod_sets=tuple(change(gang, each) for each in gang.pod_sets))
            for key, gang in observation.gangs.items()
        }
        return replace(observation, gangs=gangs)

    return view


def with_plenty_of(resources: Collection[str]) -> View:
    """A view in which no node runs out of these."""

    def view(observation: Observation) -> Observation:
        plenty = dict.fromkeys(resources, _PLENTY)
        nodes = {name: replace(node, allocatable=node.allocatable | plenty) for name, node in observation.nodes.items()}
        return replace(observation, nodes=nodes)

    return view


def _seen(case: Case, view: View) -> Transition:
    """The step in that view. A placement of an earlier step is judged as if it had just been made."""
    transition, after = case.transition, view(case.after)
    is_new = any(transition.added(case.gang, each) for each in case.gang.pod_sets)
    return replace(transition, after=after, before=view(case.before) if is_new else without(after, after.gangs))


def _complaints(transition: Transition, key: Key, rules: Sequence[Rule]) -> set[_Complaint]:
    return {
        (rule.name, finding.pod_set)
        for rule in rules
        if rule is not needless_refusal.RULE
        for finding in rule.judge(transition)
        if finding.gang == key and finding.weight is Weight.BROKEN
    }


def is_mended_by(case: Case, view: View, *, truth: View = as_it_is, rules: Sequence[Rule] = SHARED_RULES) -> bool:
    """Whether the answer is wrong in `truth`, and right in `view`.

    A rule's finding must itself go away. An expectation's is put down to any complaint of a rule that does.
    """
    key, finding = case.gang.key, case.finding
    real, imagined = _seen(case, truth), _seen(case, view)
    mended = _complaints(real, key, rules) - _complaints(imagined, key, rules)
    if waits_for_room(case.gang):
        has_room = may_fit(real.after, real.after.gangs[key])
        if has_room and not must_fit(imagined.after, imagined.after.gangs[key]):
            mended.add((needless_refusal.RULE.name, None))
    if any(rule.name == finding.check for rule in rules):
        return (finding.check, finding.pod_set) in mended
    return bool(mended)


def _with_leaders(change: Callable[[Needs, Needs], Needs]) -> View:
    """A view in which the needs of each group's leader are `change(its own, its workers')`."""

    def changed(gang: Gang, pod_set: PodSet) -> PodSet:
        group = [each for each in gang.pod_sets if each.locality.group == pod_set.locality.group]
        workers = max(group, key=lambda each: each.count)
        if pod_set.locality.group is None or workers is pod_set:
            return pod_set
        return replace(pod_set, needs=change(pod_set.needs, workers.needs))

    return with_pod_sets(changed)


@symptom
def as_if_leader_had_workers_filters(case: Case) -> bool:
    """A group's leader had its workers' node selector, affinity and tolerations."""
    return is_mended_by(
        case, _with_leaders(lambda own, workers: replace(workers, requests=own.requests, ports=own.ports))
    )


@symptom
def as_if_leader_had_workers_ports(case: Case) -> bool:
    """A group's leader had no host ports of its own, and could go only where its workers' are free."""
    portless = _with_leaders(lambda own, workers: replace(own, ports=()))
    like_workers = _with_leaders(lambda own, workers: replace(own, ports=workers.ports))
    return is_mended_by(case, portless) or is_mended_by(case, like_workers)


@symptom
def as_if_terminating_pods_had_gone(case: Case) -> bool:
    """The pods of a gang that has ended took no room."""
    lingering = [pod for pod in case.after.leftovers if pod.terminating]
    return is_mended_by(case, as_it_is, truth=lambda seen: replace(seen, unmanaged=[*seen.unmanaged, *lingering]))


def _less_finished_pods(gang: Gang, pod_set: PodSet) -> PodSet:
    placement = pod_set.placement
    if placement is None:
        return pod_set
    counts = placement.counts()
    counts.subtract(leaf for pod in pod_set.pods if pod.phase == "Succeeded" and (leaf := pod.leaf(placement)))
    return replace(pod_set, placement=replace(placement, domains=tuple((+counts).items())))


@symptom
def as_if_finished_pods_still_ran(case: Case) -> bool:
    """Pods that have succeeded kept their room and their host ports, which is why it waits."""
    return waits_for_room(case.gang) and is_mended_by(case, as_it_is, truth=with_pod_sets(_less_finished_pods))


@symptom
def as_if_pools_shared_no_node(case: Case) -> bool:
    """What is placed in other pools took no room."""
    own = case.pod_set.pools
    return is_mended_by(
        case, with_pod_sets(lambda gang, each: each if each.pools == own else replace(each, placement=None))
    )


@symptom
def as_if_own_pod_sets_took_no_slots(case: Case) -> bool:
    """The other pod sets of its gang took no pod slots."""

    def alone(gang: Gang, pod_set: PodSet) -> PodSet:
        is_sibling = gang.key == case.gang.key and pod_set.name != case.pod_set.name
        return replace(pod_set, placement=None) if is_sibling else pod_set

    return is_mended_by(case, with_plenty_of(["pods"])) and is_mended_by(case, with_pod_sets(alone))


@symptom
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

    return is_mended_by(case, view)


def overfills(case: Case, view: View) -> bool:
    """Whether the gang has been given more than its nodes have, in that view."""
    return any(check == "capacity" for check, _ in _complaints(_seen(case, view), case.gang.key, SHARED_RULES))
