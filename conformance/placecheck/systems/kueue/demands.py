"""What Kueue's configuration demands of a cluster. placecheck does for it what administrators and kubelets would."""

from collections.abc import Mapping
from functools import partial

from placecheck.jobs import KINDS, job_of
from placecheck.kube.devices import DEVICE_KINDS
from placecheck.kube.durations import duration
from placecheck.kube.objects import (
    Obj,
    Objects,
    dig,
    holds,
    key_of,
    labels_of,
    merged,
    new_namespace,
    outermost,
    owner_of,
)
from placecheck.kube.selectors import selects
from placecheck.model.settings import OUTSIDER, Demands
from placecheck.model.steps import Plan, Settings, Submit, Wait, actions_in, jobs_in, objects_in
from placecheck.systems.kueue import names
from placecheck.systems.kueue.excuses import awaiting_pods
from placecheck.systems.kueue.integrations import NAMESPACE_NAME, managed_namespaces, why_left_alone
from placecheck.systems.kueue.line import held_if_being_deleted
from placecheck.systems.kueue.owed import is_pending
from placecheck.systems.kueue.settings import blocks_admission, pods_ready
from placecheck.systems.kueue.slices import lacks_growth_gate
from placecheck.systems.kueue.verbs import AnswerCheck
from placecheck.systems.kueue.workloads import gang_behind

_SELECTOR = "managedJobsNamespaceSelector"
# In seconds. Its waits aside, no scenario outlasts a Workload that is retained for this long.
_LONG_RETENTION = 600


def manages_all_jobs(settings: Settings) -> bool:
    return bool(settings.config.get("manageJobsWithoutQueueName"))


def pods_turn_ready(plan: Plan, settings: Settings) -> bool:
    """Where admission waits for that. A scenario that sets `waitForPodsReady` itself is about pods that do not."""
    return blocks_admission(settings) and "waitForPodsReady" not in plan.settings.config


def demands(plan: Plan, settings: Settings) -> Demands:
    namespaces = _Namespaces(plan, settings)
    claims_all = manages_all_jobs(settings)
    retention = dig(settings.config, "objectRetentionPolicies", "workloads", default={})

    def prepared(obj: Obj) -> Obj:
        if obj["kind"] == "Namespace":
            return namespaces.opted_in(obj)
        if obj["kind"] == "ClusterQueue":
            return held_if_being_deleted(obj)
        return _as_outsider(obj, plan) if claims_all else obj

    def outlasts(obj: Obj) -> bool:
        return "afterFinished" in retention and obj["kind"] == "Workload" and holds(obj, "Finished")

    outsiders = (obj for obj in objects_in(plan.steps) if claims_all and _as_outsider(obj, plan) is not obj)
    no_outsiders = (
        f"with manageJobsWithoutQueueName, the cluster's Kueue would take the pods of {key_of(obj)} for jobs"
        for obj in outsiders
    )
    return Demands(
        namespaces=namespaces.unstated(),
        prepared=prepared,
        ready_pods=pods_turn_ready(plan, settings),
        claims_all_pods=claims_all,
        outlasts=outlasts,
        refusal=namespaces.refusal() or _left_alone(plan, settings) or _deletes_deactivated_jobs(plan, settings),
        holds_back=partial(held_back, plan, settings),
        refusal_if_live=lacks_growth_gate(plan, settings),
        refusal_if_shared=next(no_outsiders, None) or _loses_owned_pods(plan) or _has_devices(plan),
    )


def _as_outsider(obj: Obj, plan: Plan) -> Obj:
    """Somebody else's pod stands for one that Kueue never saw created. So do the pods of a Workload without a job."""
    mark = {"metadata": {"labels": {OUTSIDER: "true"}}}
    if obj["kind"] == "Pod" and ((job := job_of(obj)) is None or job.kind == "Workload"):
        return merged(obj, mark)
    if obj["kind"] == "Workload" and plan.pods:
        return merged(obj, {"spec": {"podSets": [merged(each, {"template": mark}) for each in obj["spec"]["podSets"]]}})
    return obj


def _loses_owned_pods(plan: Plan) -> str | None:
    """A scenario cannot know the UID of a job, so a pod that names one as its owner has a stale reference."""
    owners = (owner_of(obj) for obj in objects_in(plan.steps, Submit) if obj["kind"] == "Pod")
    if any(owner and owner.kind in KINDS for owner in owners):
        return "the cluster's garbage collector would delete a pod that is submitted with a job as its owner"
    return None


def _has_devices(plan: Plan) -> str | None:
    def is_about_devices(part: object) -> bool:
        return bool(dig(part, "resourceClaims")) or dig(part, "kind") in DEVICE_KINDS

    if any(outermost([obj for obj in objects_in(plan.steps) if obj["kind"] != "Node"], is_about_devices)):
        return "dynamic resource allocation needs the local target: a cluster's device classes and drivers are its own"
    return None


def _left_alone(plan: Plan, settings: Settings) -> str | None:
    """For a scenario every kind is switched on, unless it lists the frameworks itself."""
    config = settings.config
    if plan.digest and dig(plan.settings.config, "integrations", "frameworks") is None:
        config = merged(config, {"integrations": {"frameworks": None}})
    for job in objects_in(plan.steps, Submit):
        if why := why_left_alone(job, config):
            return f"Kueue makes no Workload for {key_of(job)}: {why}"
    return None


def _may_deactivate(plan: Plan, settings: Settings) -> bool:
    """Whether Kueue may give up on a job: for a check's answer, for its time limit, or after its last retry."""
    rejects = any(isinstance(action, AnswerCheck) and action.state == "Rejected" for action in actions_in(plan.steps))
    is_limited = any(
        names.MAX_EXECUTION_TIME in labels_of(obj) or dig(obj, "spec", "maximumExecutionTimeSeconds")
        for obj in objects_in(plan.steps)
    )
    counts_retries = dig(pods_ready(settings), "requeuingStrategy", "backoffLimitCount") is not None
    return rejects or (bool(_waits(plan)) and (is_limited or counts_retries))


def _waits(plan: Plan) -> float:
    return sum(action.seconds for action in actions_in(plan.steps) if isinstance(action, Wait))


def _deletes_deactivated_jobs(plan: Plan, settings: Settings) -> str | None:
    period = dig(settings.config, "objectRetentionPolicies", "workloads", "afterDeactivatedByKueue")
    if period is not None and duration(period) < _LONG_RETENTION + _waits(plan) and _may_deactivate(plan, settings):
        return "with objectRetentionPolicies.workloads.afterDeactivatedByKueue, Kueue deletes a job that it deactivates"
    return None


def held_back(plan: Plan, settings: Settings, objects: Objects) -> str | None:
    """What Kueue would do with a job cannot be told while it rightly waits for pods that will not turn ready."""
    if not blocks_admission(settings) or blocks_admission(plan.settings):
        return None
    if (blockers := awaiting_pods(objects)) and any(map(is_pending, objects.of("Workload"))):
        return (
            "with waitForPodsReady.blockAdmission, Kueue holds other jobs back until the pods of "
            f"{gang_behind(blockers[0])} are ready, and in this scenario they are not"
        )
    return None


class _Namespaces:
    """The namespaces of a scenario's jobs opt in to being managed."""

    def __init__(self, plan: Plan, settings: Settings) -> None:
        self._selector = managed_namespaces(settings.config)
        # Plain manifests have no digest. They describe a real cluster, whose labels are not ours to make up.
        self._labels = _satisfying(self._selector) if plan.digest else {}
        self._is_scenarios_own = _SELECTOR in plan.settings.config
        self._stated = {key_of(obj).name: obj for obj in objects_in(plan.steps) if obj["kind"] == "Namespace"}
        self._used = sorted({job.namespace for job in jobs_in(plan.steps) if job.kind != "Workload"})

    def opted_in(self, namespace: Obj) -> Obj:
        """A label that the scenario states stays. One that also sets the selector gets its namespaces as stated."""
        if not self._labels or (self._is_scenarios_own and key_of(namespace).name in self._stated):
            return namespace
        return merged(namespace, {"metadata": {"labels": {**self._labels, **labels_of(namespace)}}})

    def unstated(self) -> list[Obj]:
        return [new_namespace(name) for name in self._used if self._labels and name not in self._stated]

    def refusal(self) -> str | None:
        for name in self._used:
            labels = labels_of(self.opted_in(self._stated.get(name) or new_namespace(name)))
            if not selects(self._selector, {**labels, NAMESPACE_NAME: name}):
                return f"Kueue does not manage the jobs of namespace {name}, which {_SELECTOR} leaves out"
        return None


def _satisfying(selector: Obj) -> Mapping[str, str]:
    """The labels that a selector asks for. A namespace's name is not among those that can be given."""
    terms = selector.get("matchExpressions") or ()
    labels = dict(selector.get("matchLabels") or {})
    for key in {term["key"] for term in terms if term["operator"] in ("In", "Exists")} - labels.keys():
        own = [term for term in terms if term["key"] == key]
        values = [*(value for term in own for value in term.get("values") or ()), "placecheck"]
        labels[key] = next((value for value in values if selects({"matchExpressions": own}, {key: value})), values[0])
    return {key: value for key, value in sorted(labels.items()) if key != NAMESPACE_NAME}
