"""What Kueue's own rules would have to know, and a dump does not show."""

from collections.abc import Iterator

from placecheck.jobs import KINDS
from placecheck.kube.objects import condition
from placecheck.kube.selectors import untolerated
from placecheck.model.findings import Transition
from placecheck.systems.kueue.fields.lookup import unknown_fields
from placecheck.systems.kueue.gates import is_on
from placecheck.systems.kueue.rules.growth_due import successor
from placecheck.systems.kueue.rules.replacement_due import Hosts, admitted_gangs
from placecheck.systems.kueue.timeouts import deadline_of

_GROWTH_GATE = "ElasticJobsViaWorkloadSlicesWithTAS"


def unjudged(transition: Transition) -> Iterator[tuple[str, str]]:
    """The rules that cannot judge some admitted gang or some queue, each with the reason."""
    after, settings, hosts = transition.after, transition.terms.settings, Hosts(transition)
    for field in unknown_fields(after.objects):
        yield "whatever rests on it", f"placecheck does not know {field}"
    if any("status" not in queue for queue in after.objects.of("ClusterQueue")):
        yield "quota-returned", "a ClusterQueue is in the dump without its status"
    for obj, gang in admitted_gangs(transition):
        if not after.objects.of("Pod"):
            yield "pods-charged, can-run", "the dump holds no Pods"
        if gang.job.kind in KINDS and after.objects.get(gang.job) is None:
            yield (
                "can-run",
                f"a {gang.job.kind} that holds quota is not in the dump, and may not be running",
            )
            if len(gang.pod_sets) > 1 and any(each.pods for each in gang.pod_sets):
                yield (
                    "pods-charged",
                    f"a {gang.job.kind} is not in the dump, so its pods cannot be told by their templates",
                )
        if condition(obj, "PodsReady").get("status") == "False" and deadline_of(obj, settings) is None:
            yield "eviction-due", "a job's pods are not ready, and no configuration that was given states a timeout"
        if successor(after, gang) and not is_on(settings, _GROWTH_GATE):
            yield "growth-due", f"a job waits to grow, and the gate {_GROWTH_GATE} is not known to be on"
        for pod_set in (each for each in gang.pod_sets if each.is_on_hosts):
            nodes = filter(None, (hosts.node(leaf[-1]) for leaf in pod_set.places()))
            if any(node.ready and untolerated(node.taints, hosts.tolerations(pod_set)) for node in nodes):
                yield "replacement-due", "a job is on a tainted host, and only some builds replace that"
