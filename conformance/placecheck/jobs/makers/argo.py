"""An Argo Workflow: the pods that its controller makes before any has ended.

Source: https://github.com/argoproj/argo-workflows/blob/v4.1.2/workflow/controller/workflowpod.go
"""

from collections.abc import Iterator
from dataclasses import dataclass, field

from placecheck.errors import FieldError, Location, unknown
from placecheck.jobs.makers import common
from placecheck.jobs.makers.common import allow_only, container, not_modelled
from placecheck.kube import shapes
from placecheck.kube.making import Made, Surroundings
from placecheck.kube.objects import Obj, dig

API_VERSION = "argoproj.io/v1alpha1"
_BODIES = ("container", "script", "steps", "dag")
# A pod has these from its template, or else from the steps or DAG around that, or else from the Workflow.
_INHERITED = ("nodeSelector", "affinity", "tolerations")
_MAX_DEPTH = 20

_SCHEDULING = {name: shapes.POD_SPEC[name] for name in (*_INHERITED, "schedulerName", "resourceClaims")}
_COMMON = {**_SCHEDULING, "podResources": shapes.RESOURCES, "parallelism": int}
_STEP = {"name!": str, "template": str, "withItems": list, "dependencies": [str], "depends": str}
_TEMPLATE = {
    **_COMMON,
    "name!": str,
    "metadata": common.MARKS,
    "priorityClassName": str,
    "container": shapes.CONTAINER,
    "script": shapes.CONTAINER,
    "initContainers": [{"name!": str, **shapes.CONTAINER}],
    "sidecars": [{"name!": str, **shapes.CONTAINER}],
    "steps": [[_STEP]],
    "dag": {"tasks!": [_STEP]},
}
_SPEC = {
    **_COMMON,
    "entrypoint!": str,
    "templates!": [_TEMPLATE],
    "podMetadata": common.MARKS,
    "podPriorityClassName": str,
    "hostNetwork": bool,
}
# These have no say in which pods come first, or in what those need.
_IDLE = (
    *("activeDeadlineSeconds", "automountServiceAccountToken", "executor", "hostAliases", "metrics", "retryStrategy"),
    *("securityContext", "serviceAccountName", "volumes"),
)
_IDLE_IN_SPEC = (
    *("archiveLogs", "arguments", "artifactGC", "artifactRepositoryRef", "dnsConfig", "dnsPolicy", "imagePullSecrets"),
    *("onExit", "podDisruptionBudget", "podGC", "priority", "ttlStrategy", "volumeClaimGC", "volumeClaimTemplates"),
    "workflowMetadata",
)
_IDLE_IN_TEMPLATE = ("annotations", "archiveLocation", "failFast", "inputs", "outputs", "pendingTimeout", "timeout")
_IDLE_IN_STEP = ("arguments", "continueOn", "onExit")


def _allow_only(fields: Obj, shape: shapes.Shape, idle: tuple[str, ...], location: Location) -> None:
    allow_only(fields, [*(name.rstrip("!") for name in shape), *idle], location)


@dataclass
class _Start:
    """A walk from the entrypoint through every step that waits for no other."""

    workflow: Obj
    pods: list[Obj] = field(default_factory=list)
    # The names of the steps that wait.
    later: list[str] = field(default_factory=list)

    def enter(self, name: str, named_at: Location, path: tuple[str, ...], outer: Obj) -> None:
        """`path` has the names of the steps that lead here, and `outer` is the template of the last of those."""
        templates = self.workflow["spec"]["templates"]
        names = [each["name"] for each in templates]
        if name not in names:
            raise FieldError(named_at, unknown("template", name, names))
        if len(path) > _MAX_DEPTH or len(self.pods) >= common.MAX_PODS:
            raise not_modelled(named_at, f"it starts over {common.MAX_PODS:,} pods, or calls itself without end")
        template, location = templates[names.index(name)], ("spec", "templates", names.index(name))
        _allow_only(template, _TEMPLATE, (*_IDLE, *_IDLE_IN_TEMPLATE), location)
        if sum(bool(template.get(body)) for body in _BODIES) != 1:
            raise FieldError(location, f"expected exactly one of {', '.join(_BODIES)}")
        if main := template.get("container") or template.get("script"):
            self.pods.append(self._pod(path, main, template, outer))
            return
        before = len(self.pods)
        for place, step in self._first_steps(template, location):
            _allow_only(step, _STEP, _IDLE_IN_STEP, place)
            items = step.get("withItems")
            for own in [f"{step['name']}-{index}" for index in range(len(items))] if items else [step["name"]]:
                self.enter(step.get("template", ""), (*place, "template"), (*path, own), template)
        if len(self.pods) == before:
            raise FieldError(location, "it has no step to begin with")
        _refuse_if_held_back(template, len(self.pods) - before, location)

    def _first_steps(self, template: Obj, location: Location) -> Iterator[tuple[Location, Obj]]:
        for turn, group in enumerate(template.get("steps", ())):
            for index, step in enumerate(group):
                if turn == 0:
                    yield (*location, "steps", turn, index), step
                else:
                    self.later.append(step["name"])
        allow_only(template.get("dag", {}), ("tasks", "failFast"), (*location, "dag"))
        for index, task in enumerate(dig(template, "dag", "tasks", default=())):
            if task.get("dependencies") or task.get("depends"):
                self.later.append(task["name"])
            else:
                yield (*location, "dag", "tasks", index), task

    def _pod(self, path: tuple[str, ...], main: Obj, template: Obj, outer: Obj) -> Obj:
        """Argo's own containers, `init` and `wait`, request nothing, but a LimitRange gives them its defaults."""
        whole, executor = self.workflow["spec"], {"image": "argoexec"}
        sidecars = [container(each["name"], each) for each in template.get("sidecars", ())]
        inits = [container(each["name"], each) for each in template.get("initContainers", ())]
        spec = {
            **{name: template.get(name) or outer.get(name) or whole.get(name) for name in _INHERITED},
            **{name: template.get(name) or whole.get(name) for name in ("schedulerName", "resourceClaims")},
            "priorityClassName": template.get("priorityClassName") or whole.get("podPriorityClassName"),
            "resources": template.get("podResources", whole.get("podResources")),
            "hostNetwork": whole.get("hostNetwork"),
            "restartPolicy": "Never",
            "initContainers": [container("init", executor), *inits],
            "containers": [container("wait", executor), container("main", main), *sidecars],
        }
        if affinities := [each["affinity"] for each in (template, outer) if "affinity" in each]:
            # Unlike an empty selector, an empty affinity overrules the Workflow's.
            spec["affinity"] = affinities[0]
        marks = common.marks_of(whole.get("podMetadata"), template.get("metadata"))
        return common.new_pod(common.identity_of(self.workflow, *path), marks, spec, "{{")


def _refuse_if_held_back(fields: Obj, pods: int, location: Location) -> None:
    if fields.get("parallelism", pods) < pods:
        raise not_modelled((*location, "parallelism"), f"it holds back some of the first {pods} pods")


def first_pods(workflow: Obj, around: Surroundings) -> Made | None:
    if not common.may_go_to_a_queue(workflow, around, ("WorkflowTemplate", "ClusterWorkflowTemplate")):
        return None
    shapes.check(workflow, {"spec!": dict})
    spec = workflow["spec"]
    if spec.get("workflowTemplateRef"):
        raise not_modelled(("spec", "workflowTemplateRef"))
    shapes.check(workflow, {"spec!": _SPEC}, spelling=True)
    _allow_only(spec, _SPEC, (*_IDLE, *_IDLE_IN_SPEC), ("spec",))
    settings = ("config", "executor", "mainContainer", "workflowDefaults", "initlessPod")
    common.refuse_settings(around, "workflow-controller-configmap", settings)
    start = _Start(workflow)
    start.enter(spec["entrypoint"], ("spec", "entrypoint"), (), {})
    _refuse_if_held_back(spec, len(start.pods), ("spec",))
    return common.beginning(workflow, around, start.pods, list(dict.fromkeys(start.later)))
