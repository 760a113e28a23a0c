"""Tekton's TaskRun and PipelineRun: the pods that its controller makes before any has ended.

Source: https://github.com/tektoncd/pipeline/blob/v1.15.0/pkg/pod/pod.go
"""

import re
from collections.abc import Iterator
from contextlib import contextmanager

from placecheck.errors import FieldError
from placecheck.jobs.makers import common
from placecheck.jobs.makers.common import allow_only, container, marks_of, not_modelled
from placecheck.kube import shapes
from placecheck.kube.making import Made, Surroundings
from placecheck.kube.objects import Obj, dig, merged, outermost
from placecheck.model.fields import at

API_VERSION = "tekton.dev/v1"
_RESULT = re.compile(r"\$\(tasks\.[^.)]+\.results[.\[]")
_COPIED = (
    *("nodeSelector", "tolerations", "affinity", "runtimeClassName", "schedulerName", "hostNetwork"),
    *("priorityClassName", "topologySpreadConstraints"),
)

_POD_TEMPLATE = {name: shapes.POD_SPEC[name] for name in _COPIED}
_STEP = {"name": str, "computeResources": shapes.RESOURCES}
_SIDECAR = {**_STEP, "ports": shapes.CONTAINER["ports"]}
_TASK = {"metadata": common.MARKS, "steps!": [_STEP], "stepTemplate": _STEP, "sidecars": [_SIDECAR]}
_PIPELINE = {"tasks!": [{"name!": str, "runAfter": [str]}], "finally": [{"name!": str}]}
_SIZING = {"podTemplate": _POD_TEMPLATE, "computeResources": shapes.RESOURCES}
_PIPELINE_RUN = {
    "taskRunTemplate": {"podTemplate": _POD_TEMPLATE},
    "taskRunSpecs": [{"pipelineTaskName!": str, "metadata": common.MARKS, **_SIZING}],
    "workspaces": [dict],
}
# These have no say in which pods come first, or in what those need.
_IDLE = ("description", "displayName", "onError", "params", "retries", "serviceAccountName", "timeout", "timeouts")


@contextmanager
def _definition(holder: Obj, kind: str, run: Obj, around: Surroundings) -> Iterator[tuple[Obj, Obj]]:
    """The metadata and the spec of the Task or Pipeline that `holder` names, or has within it."""
    inline, reference = f"{kind.lower()}Spec", f"{kind.lower()}Ref"
    shape = _TASK if kind == "Task" else _PIPELINE
    if holder.get(inline):
        with at(inline):
            shapes.check(holder[inline], shape, spelling=True)
            yield holder[inline].get("metadata", {}), holder[inline]
        return
    shapes.check(holder, {f"{reference}!": dict})
    with at(reference):
        allow_only(holder[reference], ("name", "kind"))
        shapes.check(holder[reference], {"name!": str, "kind": {"", kind}})
        found = common.find(around, API_VERSION, kind, holder[reference]["name"], common.namespace_of(run))
        with common.within(found):
            shapes.check(found, {"spec!": shape}, spelling=True)
            with at("spec"):
                yield found["metadata"], found["spec"]


def _pod(identity: Obj, marks: Obj, task: Obj, run_spec: Obj) -> Obj:
    """Each step is a container, so their requests add up although they run in turn. Tekton's own request nothing."""
    steps = [merged(task.get("stepTemplate", {}), step) for step in task["steps"]]
    if not steps:
        raise FieldError(("steps",), "a task needs at least one step")
    if whole := run_spec.get("computeResources"):
        if len(steps) > 1 or steps[0].get("computeResources"):
            raise not_modelled(("steps",), "the run's computeResources are shared out among them")
        steps[0]["computeResources"] = whole
    named = [(f"step-{index}", step) for index, step in enumerate(steps)]
    named += [(f"sidecar-{index}", sidecar) for index, sidecar in enumerate(task.get("sidecars", ()))]
    spec = {
        **{name: dig(run_spec, "podTemplate", name) for name in _COPIED},
        "restartPolicy": "Never",
        "initContainers": [container("prepare", {"image": "entrypoint"})],
        # A step may have its image from a StepAction.
        "containers": [container(name, {"image": "step"} | each, "computeResources") for name, each in named],
    }
    return common.new_pod(identity, marks, spec, "$(")


def _refuse_surroundings(run: Obj, around: Surroundings) -> None:
    settings = ("default-pod-template", "default-container-resource-requirements")
    common.refuse_settings(around, "config-defaults", settings)
    for obj in around.objects:
        if obj["kind"] == "LimitRange" and common.namespace_of(obj) == common.namespace_of(run):
            raise not_modelled((), f"Tekton shares out the LimitRange {obj['metadata']['name']} among the steps")


def pod_of_task_run(run: Obj, around: Surroundings) -> Made | None:
    if not common.may_go_to_a_queue(run, around, ("Task",)):
        return None
    shapes.check(run, {"spec!": _SIZING}, spelling=True)
    _refuse_surroundings(run, around)
    with at("spec"):
        allow_only(run["spec"], (*_SIZING, *_IDLE, "taskRef", "taskSpec", "workspaces"))
        with _definition(run["spec"], "Task", run, around) as (metadata, task):
            pod = _pod(common.identity_of(run), marks_of(metadata, run.get("metadata")), task, run["spec"])
    return common.beginning(run, around, [pod], ())


def _waits(task: Obj) -> bool:
    """It runs after another, or uses the result of one."""
    uses = [task.get(name) for name in ("params", "when", "matrix")]
    results = outermost(uses, lambda text: isinstance(text, str) and _RESULT.search(text))
    return bool(task.get("runAfter")) or any(results)


def _run_spec(run: Obj, task: str) -> Obj:
    """What the PipelineRun says of one task. Each field of its own pod template replaces that of the common one."""
    spec = run["spec"]
    own = {each["pipelineTaskName"]: each for each in spec.get("taskRunSpecs", ())}.get(task, {})
    template = dig(spec, "taskRunTemplate", "podTemplate", default={})
    # Neither an empty text nor false counts as set.
    overrides = {name: value for name, value in own.get("podTemplate", {}).items() if value not in ("", False)}
    return {**own, "podTemplate": template | overrides}


def _check_pipeline_run(run: Obj) -> None:
    shapes.check(run, {"spec!": _PIPELINE_RUN}, spelling=True)
    spec = run["spec"]
    allow_only(spec, (*_PIPELINE_RUN, *_IDLE, "pipelineRef", "pipelineSpec"), ("spec",))
    for index, own in enumerate(spec.get("taskRunSpecs", ())):
        allow_only(own, ("pipelineTaskName", "metadata", *_SIZING, *_IDLE), ("spec", "taskRunSpecs", index))
    for index, workspace in enumerate(spec.get("workspaces", ())):
        for claim in workspace.keys() & {"persistentVolumeClaim", "volumeClaimTemplate"}:
            raise not_modelled(("spec", "workspaces", index, claim), "the pods then follow an affinity assistant")


def first_pods(run: Obj, around: Surroundings) -> Made | None:
    if not common.may_go_to_a_queue(run, around, ("Task", "Pipeline")):
        return None
    _check_pipeline_run(run)
    _refuse_surroundings(run, around)
    pods = []
    with at("spec"), _definition(run["spec"], "Pipeline", run, around) as (of_pipeline, pipeline):
        for index, entry in enumerate(pipeline["tasks"]):
            if _waits(entry):
                continue
            with at("tasks", index):
                allow_only(entry, ("name", "taskRef", "taskSpec", "workspaces", *_IDLE))
                own = _run_spec(run, entry["name"])
                with _definition(entry, "Task", run, around) as (of_task, task):
                    marks = marks_of(of_task, of_pipeline, run.get("metadata"), own.get("metadata"))
                    pods.append(_pod(common.identity_of(run, entry["name"]), marks, task, own))
    later = [each["name"] for each in (*filter(_waits, pipeline["tasks"]), *pipeline.get("finally", ()))]
    return common.beginning(run, around, pods, later)
