"""An admitted gang can run: it holds no quota for pods that cannot start where they were sent, or will never exist.

Kueue documents that it starts a job once that is admitted, with the tolerations and labels of its flavors:
https://github.com/kubernetes-sigs/kueue/blob/v0.19.2/site/content/en/docs/concepts/resource_flavor.md#resourceflavor-tolerations-for-automatic-scheduling
Its KEP has pods that are stuck on a failed node ended, so that new ones can go elsewhere:
https://github.com/kubernetes-sigs/kueue/blob/v0.19.2/keps/2724-topology-aware-scheduling/README.md#tainted-nodes-treatment

Gated pods that have a place are left to `pods-match`.
Pods are not judged while the gang is being mended. A host that never suited the pod set, that is too full, or that has
failed is left to `eligible-node`, `capacity` and `replacement-due`. Nothing is promised of one that was cordoned,
relabelled or filled after admission. A dump shows pods that were failed again and again, and the rest is a note there.

Above the hosts, kube-scheduler picks the nodes. Kueue is blamed only in the step that places a pod, and only if the
leaf's nodes could not hold the pod set even if they were empty. The KEP names sizes and taints as what is missing
there. It does not name selectors and affinity, so those make it a note:
https://github.com/kubernetes-sigs/kueue/blob/v0.19.2/keps/2724-topology-aware-scheduling/README.md#beta
"""

from collections import Counter
from collections.abc import Iterator
from dataclasses import replace

from placecheck.jobs import KINDS
from placecheck.judge.wording import plural
from placecheck.kube.objects import Obj
from placecheck.kube.pods import Needs, gates_of, read_needs
from placecheck.kube.quantity import copies
from placecheck.model.findings import Finding, Rule, Transition, Weight
from placecheck.model.observation import Gang, Pod, PodSet, Values
from placecheck.systems.kueue import names
from placecheck.systems.kueue.rules.replacement_due import Hosts, admitted_gangs
from placecheck.systems.kueue.workloads import read_workload


def why_no_pods(transition: Transition, gang: Gang) -> str | None:
    """Why the gang's operator is not going to make its pods, if that is so."""
    job, kind = transition.after.objects.get(gang.job), KINDS.get(gang.job.kind)
    if kind is None or gang.job.kind == "Workload":
        return None
    if job is None:
        return "its job is gone" if transition.before.objects.get(gang.job) else None
    if kind.has_finished(job):
        return "its job has finished"
    if kind.is_refused(job):
        return "its operator finds its job invalid"
    if gang.replica not in kind.replicas(job, transition.after.objects):
        return "its job has no such replica"
    return None if kind.is_running(job) else "its job is suspended"


def failed_unbound(pod_set: PodSet) -> Counter[Values]:
    """For each of its leaves that still lacks a bound pod, how many pods failed on their way there."""
    failed = [pod for pod in pod_set.pods if pod.phase == "Failed" and not pod.node]
    if not failed:
        return Counter()
    bound = Counter(leaf for pod in pod_set.live_pods() if pod.node and (leaf := pod.leaf(pod_set.placement)))
    lacking = pod_set.places_in_use() - bound
    return Counter(leaf for pod in failed if (leaf := pod.leaf(pod_set.placement)) and leaf in lacking)


def _failed_again(transition: Transition, hosts: Hosts, gang: Gang, pod_set: PodSet) -> Iterator[Finding]:
    for leaf, count in failed_unbound(pod_set).items():
        node = hosts.node(leaf[-1])
        if node is None or hosts.failure(gang, pod_set, leaf[-1]):
            continue
        needs = pod_set.needs.given({}, hosts.tolerations(pod_set))
        if trouble := needs.obstacle(node) if node.ready else "is not ready":
            yield Finding(
                f"its pods are sent to {leaf[-1]}, which {trouble}, and are failed there",
                gang.key,
                pod_set.name,
                wanted="a host on which they can start, or an eviction",
                observed=f"{plural(count, 'pod')} failed without having been bound",
                weight=Weight.BROKEN if count > 1 else transition.weight_at_rest,
            )


def _why_stuck(transition: Transition, hosts: Hosts, gang: Gang, pod_set: PodSet, pod: Pod) -> str | None:
    """Why a pod cannot be bound to the host to which it has been sent, if that is Kueue's doing."""
    leaf, obj = pod.leaf(pod_set.placement), transition.after.objects.get(pod.key)
    if leaf is None or obj is None or not transition.after.nodes:
        return None
    node, needs = hosts.node(leaf[-1]), pod_set.needs.given({}, hosts.tolerations(pod_set))
    if node is None or not node.ready or needs.obstacle(node):
        return None if leaf in pod_set.places() else f"{leaf[-1]} has failed and has been replaced"
    # The host suits the pod set, so the pod lacks what it should have been given. Later, its flavor may have changed.
    obstacle = None if transition.earlier(gang, pod_set) else read_needs(obj["spec"]).obstacle(node)
    return f"{leaf[-1]} {obstacle}" if obstacle else None


def _stuck(transition: Transition, hosts: Hosts, gang: Gang, pod_set: PodSet) -> Iterator[Finding]:
    unbound = (pod for pod in pod_set.live_pods() if not pod.node)
    if reasons := [why for pod in unbound if (why := _why_stuck(transition, hosts, gang, pod_set, pod))]:
        message, observed = f"a pod cannot start where it was sent: {reasons[0]}", plural(len(reasons), "pod")
        yield Finding(message, gang.key, pod_set.name, "bound", f"{observed} stuck", transition.weight_at_rest)


def _held_back(transition: Transition, obj: Obj, gang: Gang, pod_set: PodSet) -> Iterator[Finding]:
    """The pods of an elastic job wait at a gate of their own, which opens for as many as it holds quota for."""
    pods = filter(None, (transition.after.objects.get(pod.key) for pod in pod_set.live_pods()))
    is_held = Counter(names.ELASTIC in gates_of(pod) for pod in pods)
    wanted = next(each.count for each in read_workload(obj).pod_sets if each.name == pod_set.name)
    if (due := min(is_held[True], min(wanted, pod_set.count) - is_held[False])) > 0:
        message, observed = "it holds quota for pods that Kueue keeps gated", f"{plural(due, 'pod')} gated"
        weight = Weight.NOT_JUDGED if transition.is_hindered else transition.weight_at_rest
        yield Finding(message, gang.key, pod_set.name, "ungated", observed, weight)


def _most_pods(transition: Transition, pod_set: PodSet, leaf: Values, needs: Needs) -> int:
    """How many pods the leaf's nodes hold if they are empty. A node that the step has changed counts at its best."""
    room: Counter[str] = Counter()
    for observation in (transition.before, transition.after):
        suitable = (node for node in observation.nodes_of(pod_set, leaf) if node.usable and not needs.obstacle(node))
        room |= Counter({node.name: copies(needs.cost, node.allocatable) for node in suitable})
    return room.total()


def _without_a_node(transition: Transition, hosts: Hosts, gang: Gang, pod_set: PodSet) -> Iterator[Finding]:
    needs = pod_set.needs.given({}, hosts.tolerations(pod_set))
    unselective = replace(needs, selector={}, terms=None)
    unbound = {pod.leaf(pod_set.placement) for pod in pod_set.live_pods() if not pod.node}
    for leaf in transition.added(gang, pod_set):
        if leaf not in unbound or not transition.after.nodes_of(pod_set, leaf):
            continue
        count, most = pod_set.places_in_use()[leaf], _most_pods(transition, pod_set, leaf, needs)
        if most < count:
            is_promised = _most_pods(transition, pod_set, leaf, unselective) < count
            yield Finding(
                f"a pod cannot start where it was sent: too few nodes of {'/'.join(leaf)} suit it, even if empty",
                gang.key,
                pod_set.name,
                wanted=f"nodes for {plural(count, 'pod')}",
                observed=f"nodes for {plural(most, 'pod')}",
                weight=transition.weight_at_rest if is_promised else Weight.NOTE,
            )


def judge(transition: Transition) -> Iterator[Finding]:
    hosts = Hosts(transition)
    for obj, gang in admitted_gangs(transition):
        if why := why_no_pods(transition, gang):
            message = f"it holds quota although {why}"
            yield Finding(message, gang.key, None, "running, or its quota given back", why, transition.weight_at_rest)
            continue
        for pod_set in (each for each in gang.pod_sets if not each.placement):
            yield from _held_back(transition, obj, gang, pod_set)
        for pod_set in (each for each in gang.pod_sets if each.placement and not gang.mending):
            if pod_set.is_on_hosts:
                yield from _failed_again(transition, hosts, gang, pod_set)
                yield from _stuck(transition, hosts, gang, pod_set)
            else:
                yield from _without_a_node(transition, hosts, gang, pod_set)


RULE = Rule("can-run", judge, assumes_defaults=True)
