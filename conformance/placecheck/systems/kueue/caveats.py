"""What kube-scheduler checks and Kueue does not, so that the pods of a job that `place` admits may never be bound."""

from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence

from placecheck.jobs import KINDS
from placecheck.kube.constraints import has_persistent_volumes, required_terms
from placecheck.kube.creation import class_scheduling
from placecheck.kube.objects import Key, Obj, Objects, dig, key_of, labels_of
from placecheck.kube.pods import has_ended, node_of
from placecheck.kube.ports import HostPort
from placecheck.kube.resizes import is_resizing
from placecheck.kube.selectors import has_labels, selects
from placecheck.model.observation import Gang, Observation, PodSet, State
from placecheck.systems.kueue import names
from placecheck.systems.kueue.workloads import gang_behind


def _of_template(spec: Obj) -> Iterator[str]:
    """The constraints that Kueue never looks at."""
    if required_terms(spec, "podAffinity"):
        yield "its required pod affinity"
    if required_terms(spec, "podAntiAffinity"):
        yield "its required pod anti-affinity"
    if any(each.get("whenUnsatisfiable") != "ScheduleAnyway" for each in spec.get("topologySpreadConstraints", ())):
        yield "its topology spread constraints"
    if has_persistent_volumes(spec):
        yield "the nodes from which its persistent volumes can be reached"


def _repels(pod: Obj, namespace: str, labels: Mapping[str, str]) -> bool:
    """Whether a pod's anti-affinity may keep away pods with these labels. A namespaceSelector may select any."""
    for term in required_terms(pod["spec"], "podAntiAffinity"):
        in_scope = "namespaceSelector" in term or namespace in (term.get("namespaces") or [key_of(pod).namespace])
        if in_scope and selects(term.get("labelSelector"), labels):
            return True
    return False


class _Cluster:
    """What is on the nodes, as kube-scheduler will find it."""

    def __init__(self, observation: Observation) -> None:
        self._observation = observation
        bound = [pod for pod in observation.objects.of("Pod") if node_of(pod) and not has_ended(pod)]
        self._repelling = [pod for pod in bound if required_terms(pod["spec"], "podAntiAffinity")]
        self._resizing = [pod for pod in bound if is_resizing(pod)]
        self._ports: defaultdict[str | None, list[HostPort]] = defaultdict(list)
        for pod in (*observation.unmanaged, *observation.leftovers):
            self._ports[pod.node] += pod.ports
        for _, pod_set, placement in observation.placed():
            if pod_set.needs.ports and placement.by_host:
                for leaf in placement.slots():
                    for node in observation.nodes_of(pod_set, leaf):
                        self._ports[node.name] += pod_set.needs.ports

    def _nodes(self, pod_set: PodSet) -> Sequence[str]:
        """Those to which its pods may go."""
        if pod_set.placement is None:
            return list(self._observation.nodes)
        return [node.name for leaf in pod_set.places() for node in self._observation.nodes_of(pod_set, leaf)]

    def _of_ports(self, pod_set: PodSet) -> Iterator[str]:
        for port in pod_set.needs.ports:
            if not pod_set.is_on_hosts:
                yield f"its host port {port}"
                return
            for node in self._nodes(pod_set):
                if (wanting := sum(map(port.overlaps, self._ports[node]))) > 1:
                    yield f"its host port {port}, which {wanting} pods on {node} want"
                    return

    def _of_runtime_class(self, pod_set: PodSet, spec: Obj) -> Iterator[str]:
        if selector := class_scheduling(spec, self._observation.objects).get("nodeSelector"):
            nodes = (self._observation.nodes[name] for name in self._nodes(pod_set))
            if unfit := next((node.name for node in nodes if not has_labels(node.labels, selector)), None):
                yield f"the nodeSelector of its RuntimeClass {spec['runtimeClassName']}, which {unfit} does not match"

    def _labels(self, gang: Gang, pod_set: PodSet) -> Mapping[str, str]:
        """Those of its pods, as far as they are known."""
        objects = self._observation.objects
        if pod_set.pods:
            return labels_of(objects.get(pod_set.pods[0].key) or {})
        job = objects.get(gang.job)
        roles = KINDS[gang.job.kind].roles(job, objects) if job and gang.job.kind in KINDS else []
        return next(({**labels_of(role.template), **role.labels} for role in roles if role.name == pod_set.name), {})

    def _of_other_pods(self, gang: Gang, pod_set: PodSet) -> Iterator[str]:
        labels = self._labels(gang, pod_set) if self._repelling else {}
        if repelling := next((pod for pod in self._repelling if _repels(pod, gang.key.namespace, labels)), None):
            yield f"the required pod anti-affinity of {key_of(repelling)}"
        if resizing := next((pod for pod in self._resizing if node_of(pod) in self._nodes(pod_set)), None):
            yield f"the room that {key_of(resizing)} holds on {node_of(resizing)} until its resize is over"

    def overlooked(self, gang: Gang, pod_set: PodSet, template: Obj) -> Iterator[str]:
        """What may keep the pods of an admitted pod set from being bound."""
        yield from _of_template(template["spec"])
        yield from self._of_runtime_class(pod_set, template["spec"])
        yield from self._of_ports(pod_set)
        yield from self._of_other_pods(gang, pod_set)


def _templates(observation: Observation) -> Iterator[tuple[Gang, PodSet, Obj]]:
    """Each pod set with its template, but for those of a dump's Workloads that have been placed."""
    for obj in observation.objects.of("Workload"):
        if gang := observation.gangs.get(gang_behind(obj)):
            is_dumped = dig(obj, "metadata", "annotations", names.STANDS_FOR) is not None
            for each in obj["spec"]["podSets"]:
                pod_set = gang.pod_set(each.get("name", "main"))
                if pod_set and pod_set.count and not (is_dumped and pod_set.pods):
                    yield gang, pod_set, each["template"]


def _unseen_tolerations(spec: Obj, objects: Objects) -> bool:
    tolerations = class_scheduling(spec, objects).get("tolerations", ())
    return any(each not in spec.get("tolerations", ()) for each in tolerations)


def pod_caveats(observation: Observation) -> dict[Key, list[str]]:
    """By gang, one line for each pod set of which Kueue's answer is not the whole story."""
    cluster, caveats = _Cluster(observation), defaultdict[Key, list[str]](list)
    for gang, pod_set, template in _templates(observation):
        if gang.state in (State.ADMITTED, State.RESERVED):
            if overlooked := "; ".join(cluster.overlooked(gang, pod_set, template)):
                line = f"kube-scheduler may still refuse its pods: Kueue ignores {overlooked}"
                caveats[gang.key].append(f"{pod_set.name}: {line}")
        elif gang.state is State.PENDING and _unseen_tolerations(template["spec"], observation.objects):
            name = template["spec"]["runtimeClassName"]
            line = f"Kueue ignores the tolerations of its RuntimeClass {name}; put them in the template"
            caveats[gang.key].append(f"{pod_set.name}: {line}")
    return dict(caveats)
