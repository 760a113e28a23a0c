"""Objects of kinds that have no schema here. Most have no say in where jobs go, and the others are refused by name."""

from collections import Counter
from collections.abc import Collection, Iterable, Iterator, Sequence
from typing import Any

from placecheck.errors import UnsupportedError, described, shown
from placecheck.kube.objects import Obj, dig, outermost
from placecheck.kube.references import is_stored

MAX_KINDS = 10
# No kind of these groups is a job.
_GROUPS = {
    "admissionregistration.k8s.io",
    "apiextensions.k8s.io",
    "apiregistration.k8s.io",
    "autoscaling",
    "autoscaling.k8s.io",
    "bitnami.com",
    "cert-manager.io",
    "certificates.k8s.io",
    "cilium.io",
    "coordination.k8s.io",
    "external-secrets.io",
    "flowcontrol.apiserver.k8s.io",
    "gateway.networking.k8s.io",
    "inference.networking.k8s.io",
    "inference.networking.x-k8s.io",
    "k8s.cni.cncf.io",
    "kyverno.io",
    "monitoring.googleapis.com",
    "networking.gke.io",
    "networking.istio.io",
    "networking.k8s.io",
    "policies.kyverno.io",
    "policy",
    "resource.k8s.io",
    "resource.nvidia.com",
    "route.openshift.io",
    "secrets-store.csi.x-k8s.io",
    "security.istio.io",
    "snapshot.storage.k8s.io",
    "storage.k8s.io",
}
# Of groups in which other kinds are.
_KINDS = {
    "": {"PersistentVolume", "PersistentVolumeClaim", "ResourceQuota", "Service"},
    "argoproj.io": {"ClusterWorkflowTemplate", "WorkflowTemplate"},
    "cloud.google.com": {"BackendConfig"},
    "keda.sh": {"ScaledObject", "TriggerAuthentication"},
    "monitoring.coreos.com": {"PodMonitor", "Probe", "PrometheusRule", "ServiceMonitor"},
    "tekton.dev": {"Pipeline", "StepAction", "Task"},
}
# These change no decision about a job as it is written, but may keep its pods from being made, or resize it later.
_MAY_INTERFERE = {
    "ClusterPolicy",
    "HorizontalPodAutoscaler",
    "ResourceQuota",
    "ScaledObject",
    "ValidatingAdmissionPolicy",
}
# These are jobs if they name a queue. Otherwise they are what controllers, and the scheduler itself, are installed as.
_INSTALLED = {("apps", "Deployment"), ("apps", "StatefulSet"), ("batch", "CronJob")}
# These make pods, although they need hold no pod's template.
_WORKFLOWS = {
    ("argoproj.io", "CronWorkflow"),
    ("argoproj.io", "Workflow"),
    ("tekton.dev", "PipelineRun"),
    ("tekton.dev", "TaskRun"),
}
_ADMISSION = "admissionregistration.k8s.io"


def _group(obj: Obj) -> str:
    return str(obj["apiVersion"]).rpartition("/")[0]


def _listed(value: Any) -> list[Any]:
    """Nobody has checked the shape of these objects."""
    return value if isinstance(value, list) else []


def _named(obj: Obj) -> str:
    name = dig(obj, "metadata", "name") or dig(obj, "metadata", "generateName") or ""
    return f"{shown(obj['kind'])} {described(name)} ({shown(obj['apiVersion'])})"


def is_ray_guest(obj: Obj) -> bool:
    """Whether it is a RayJob that runs on a cluster which exists already. That cluster is what takes the room."""
    is_ray_job = (_group(obj), obj["kind"]) == ("ray.io", "RayJob")
    return is_ray_job and bool(dig(obj, "spec", "clusterSelector")) and not dig(obj, "spec", "rayClusterSpec")


def is_bystander(obj: Obj) -> bool:
    """Whether it is surely no job, whatever its labels say. One without a spec, such as a Secret or a Role, is none."""
    is_listed = _group(obj) in _GROUPS or obj["kind"] in _KINDS.get(_group(obj), ())
    return "spec" not in obj or is_listed or is_ray_guest(obj)


def _makes_pods(obj: Obj) -> bool:
    templates = outermost(obj.get("spec"), lambda part: isinstance(dig(part, "containers"), list))
    return not is_bystander(obj) and ((_group(obj), obj["kind"]) in _WORKFLOWS or any(templates))


def refuse_if_it_makes_pods(obj: Obj) -> None:
    """They would take room, and the answer would be given without them."""
    if (_group(obj), obj["kind"]) not in _INSTALLED | _WORKFLOWS and _makes_pods(obj):
        raise UnsupportedError(
            f"the {_named(obj)} makes pods, and its kind is not modelled; "
            "leave it out, or give those pods in its place, each with its nodeName"
        )


def _reaches(rules: Any, resources: Collection[str]) -> bool:
    named = (str(name).partition("/")[0] for rule in _listed(rules) for name in _listed(dig(rule, "resources")))
    return any(name == "*" or name in resources for name in named)


def _mutates(obj: Obj, resources: Collection[str], own_webhook: str) -> bool:
    group, kind = _group(obj), obj["kind"]
    if (group, kind) == (_ADMISSION, "MutatingWebhookConfiguration"):
        hooks = _listed(obj.get("webhooks"))
        is_own = any(dig(each, "name") == own_webhook for each in hooks)
        return not is_own and any(_reaches(dig(each, "rules"), resources) for each in hooks)
    if (group, kind) in ((_ADMISSION, "MutatingAdmissionPolicy"), ("policies.kyverno.io", "MutatingPolicy")):
        return _reaches(dig(obj, "spec", "matchConstraints", "resourceRules"), resources)
    if group == "kyverno.io":
        return any(dig(rule, "mutate") for rule in _listed(dig(obj, "spec", "rules")))
    if (group, kind) == ("autoscaling.k8s.io", "VerticalPodAutoscaler"):
        return bool(dig(obj, "spec", "updatePolicy", "updateMode") != "Off")
    return group == "mutations.gatekeeper.sh"


def refuse_if_it_mutates(obj: Obj, resources: Collection[str], own_webhook: str) -> None:
    """`resources` are the plurals of the kinds that are read. `own_webhook` tells the scheduler's own set of them."""
    if _mutates(obj, resources, own_webhook):
        raise UnsupportedError(
            f"the {_named(obj)} may change jobs or pods as they are created, which is not modelled; "
            "leave it out, and give them as `kubectl apply --dry-run=server -o yaml` prints them"
        )


def counted_kinds(objects: Iterable[Obj]) -> str:
    counts = sorted(Counter(obj["kind"] for obj in objects).items())
    kinds = [shown(kind) if count == 1 else f"{shown(kind)} ({count})" for kind, count in counts[:MAX_KINDS]]
    return ", ".join(kinds) + (f" and {len(counts) - MAX_KINDS} more" if len(counts) > MAX_KINDS else "")


def passed_over(objects: Sequence[Obj]) -> Iterator[str]:
    """One line that counts these objects by kind, or no line if there are none."""
    interfering = sorted({obj["kind"] for obj in objects} & _MAY_INTERFERE)
    caveat = f"; a cluster's {' or '.join(interfering)} may still refuse or resize a job" if interfering else ""
    if makers := sorted({obj["kind"] for obj in objects if not is_stored(obj) and _makes_pods(obj)}):
        caveat += f"; the pods of a {' or '.join(map(shown, makers))} outside any queue take no room here"
    if objects:
        yield f"passed over: {counted_kinds(objects)}{caveat}"
