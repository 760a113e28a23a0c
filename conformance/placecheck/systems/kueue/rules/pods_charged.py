"""Every pod that runs is charged to its queue, so that what `quota` finds of the books is true of the pods.

Kueue documents that a workload gives back the quota only of pods for which it is no longer needed:
https://github.com/kubernetes-sigs/kueue/blob/v0.19.2/site/content/en/docs/concepts/workload.md#dynamic-reclaim

A pod counts while it is bound, and has neither ended nor been deleted. What a job that has finished leaves behind is
its operator's business. The amount for each pod is judged at admission, since defaults may change later, and only for
resources that are charged and not transformed. A dump may catch a job as it starts or shrinks, and lacks the
transformations, so there only pods that were given back while they run are a fault.
"""

from collections import Counter
from collections.abc import Iterator

from placecheck.jobs import roles_of
from placecheck.jobs.base import role_of
from placecheck.judge.wording import plural
from placecheck.kube.objects import Obj, annotations_of, dig, holds
from placecheck.kube.pods import is_live, node_of
from placecheck.kube.quantity import amounts, spell
from placecheck.model.findings import Finding, Rule, Transition, Weight
from placecheck.model.observation import Gang, Observation, PodSet, State
from placecheck.systems.kueue import names
from placecheck.systems.kueue.excuses import quota_holders
from placecheck.systems.kueue.workloads import chain_of, gang_behind, read_workload


def running(pod_set: PodSet) -> int:
    """How many of its pods need quota now."""
    return sum(bool(pod.node) for pod in pod_set.live_pods())


def given_back(obj: Obj, pod_set: PodSet) -> int:
    """For how many pods the Workload says that it needs no quota any more."""
    spare = dig(obj, "status", "reclaimablePods", default=())
    return sum(each["count"] for each in spare if each["name"] == pod_set.name)


def _too_few_pods(transition: Transition, obj: Obj, gang: Gang, pod_set: PodSet) -> Iterator[Finding]:
    wanted = next(each.count for each in read_workload(obj).pod_sets if each.name == pod_set.name)
    charged = max(0, min(pod_set.count, wanted - given_back(obj, pod_set)))
    if running(pod_set) > charged:
        is_certain = given_back(obj, pod_set) and names.ELASTIC not in annotations_of(obj)
        yield Finding(
            "it runs more pods than it holds quota for",
            gang.key,
            pod_set.name,
            wanted=f"quota for {plural(running(pod_set), 'pod')}",
            observed=f"quota for {plural(charged, 'pod')}",
            weight=Weight.BROKEN if is_certain else transition.weight_at_rest,
        )


def _too_little_for_each(transition: Transition, obj: Obj, gang: Gang, pod_set: PodSet) -> Iterator[Finding]:
    was = transition.before.gangs.get(gang.key)
    if was and was.state is not State.PENDING and was.admission == gang.admission:
        return
    transformations = dig(transition.terms.settings.config, "resources", "transformations", default=())
    transformed = {each["input"] for each in transformations}
    admissions = obj["status"]["admission"]["podSetAssignments"]
    own: Obj = next((each for each in admissions if each.get("name", "main") == pod_set.name), {})
    for resource, charged in amounts(own.get("resourceUsage", {})).items():
        used = pod_set.needs.cost.get(resource, 0) * running(pod_set)
        if used > charged and resource not in transformed:
            yield Finding(
                f"its pods request more {resource} than it is charged",
                gang.key,
                pod_set.name,
                wanted=spell(resource, used),
                observed=spell(resource, charged),
                weight=transition.weight_at_rest,
            )


def templates_of(observation: Observation, gang: Gang, pod_set: PodSet) -> set[str]:
    """The pod sets from whose templates its pods were made, as far as their operator's labels tell."""
    objects = observation.objects
    roles = [role for role in roles_of(objects.get(gang.job), objects) if role.labels]
    own = next((role for role in roles if role.name == pod_set.name), None)
    if own is None:
        return set()
    pods = filter(None, (objects.get(pod.key) for pod in pod_set.live_pods()))
    return {role.name for pod in pods if (role := role_of(pod, [own, *roles]))}


def _charged_as_others(transition: Transition, gang: Gang, pod_set: PodSet) -> Iterator[Finding]:
    for other in sorted(templates_of(transition.after, gang, pod_set) - {pod_set.name}):
        message = f"its quota and its places go to pods of {other}"
        yield Finding(message, gang.key, pod_set.name, f"pods of {pod_set.name}", f"pods of {other}")


def _without_quota(transition: Transition) -> Iterator[Finding]:
    after = transition.after
    pods = filter(None, (after.objects.get(pod.key) for pod in (*after.unmanaged, *after.leftovers)))
    chains = Counter(chain_of(pod, after.objects) for pod in pods if is_live(pod) and node_of(pod))
    for obj in after.objects.of("Workload") if chains else ():
        gang, count = after.gangs.get(gang_behind(obj)), chains[chain_of(obj, after.objects)]
        if count and gang and gang.state is State.PENDING and not holds(obj, "Finished"):
            message, observed = "its pods run although it holds no quota", f"{plural(count, 'pod')} bound"
            yield Finding(message, gang.key, None, "no pod bound", observed, transition.weight_at_rest)


def judge(transition: Transition) -> Iterator[Finding]:
    for obj, _ in quota_holders(transition.after.objects):
        gang = transition.after.gangs.get(gang_behind(obj))
        if gang is None:
            continue
        for pod_set in (each for each in gang.pod_sets if each.pods and len(gang.pod_sets) > 1):
            yield from _charged_as_others(transition, gang, pod_set)
        for pod_set in filter(running, gang.pod_sets):
            yield from _too_few_pods(transition, obj, gang, pod_set)
            yield from _too_little_for_each(transition, obj, gang, pod_set)
    yield from _without_quota(transition)


RULE = Rule("pods-charged", judge, of_decisions=True)
