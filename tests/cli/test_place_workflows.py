"""`place` on Argo's Workflows, Tekton's runs and Knative's Services, which are read as what is made of them."""

from pathlib import Path

import pytest
import yaml
from click.testing import CliRunner

from placecheck.cli import main
from placecheck.errors import InputError
from placecheck.kube.manifests import Manifests
from placecheck.kube.objects import labels_of, merged
from placecheck.kube.pods import read_needs
from placecheck.systems.kueue.schemas import SCHEMAS

*SETTING, JOB = yaml.safe_load_all(Path(__file__).with_name("cluster.yaml").read_text())
QUEUE_NAME = "kueue.x-k8s.io/queue-name"
QUEUED = {"labels": {QUEUE_NAME: "main"}}
ELSEWHERE = {"labels": {QUEUE_NAME: "other"}}


def cpu(amount):
    return {"requests": {"cpu": amount}}


def of_kind(api_version, kind, spec, name="it", **metadata):
    return {"apiVersion": api_version, "kind": kind, "metadata": {"name": name, **metadata}, "spec": spec}


def config_map(name, **data):
    return {"apiVersion": "v1", "kind": "ConfigMap", "metadata": {"name": name}, "data": data}


def made(*objects):
    manifests = Manifests(SCHEMAS)
    manifests.add(yaml.safe_load(yaml.safe_dump(objects)))
    return {obj["metadata"]["name"]: obj for obj in manifests.objects}


def millicores(*objects):
    return {name: read_needs(pod["spec"]).requests.get("cpu", 0) for name, pod in made(*objects).items()}


def place(*objects):
    text = yaml.safe_dump_all([*SETTING, *objects])
    return CliRunner().invoke(main, ["place", "-"], input=text, catch_exceptions=False)


WORK = {"name": "work", "container": {"image": "x", "resources": cpu(1)}}


def workflow(*templates, **spec):
    own = {"entrypoint": templates[0]["name"], "podMetadata": QUEUED, "templates": list(templates)}
    return of_kind("argoproj.io/v1alpha1", "Workflow", merged(own, spec))


def step(name, template="work", **more):
    return {"name": name, "template": template, **more}


def steps(*groups, name="main", **more):
    return {"name": name, "steps": list(groups), **more}


TASK_SPEC = {"steps": [{"image": "x", "computeResources": cpu(1)}]}


def tekton(kind, spec, name="it", **metadata):
    return of_kind("tekton.dev/v1", kind, spec, name, **metadata)


def task(name, **more):
    return {"name": name, "taskSpec": TASK_SPEC, **more}


def pipeline_run(*tasks, **spec):
    return tekton("PipelineRun", {"pipelineSpec": {"tasks": list(tasks)}, **spec}, **QUEUED)


def service(annotations=None, on_template=QUEUED, **metadata):
    pod = {"containerConcurrency": 1, "containers": [{"image": "x", "resources": cpu("500m")}]}
    template = {"metadata": {**on_template, "annotations": annotations or {}}, "spec": pod}
    return of_kind("serving.knative.dev/v1", "Service", {"template": template}, **metadata)


@pytest.mark.parametrize(
    ("objects", "wanted"),
    [
        ([workflow(WORK)], {"it": 1000}),
        ([workflow(WORK | {"sidecars": [{"name": "db", "resources": cpu(2)}]})], {"it": 3000}),
        ([workflow(WORK | {"initContainers": [{"name": "fetch", "resources": cpu(2)}]})], {"it": 2000}),
        ([workflow(steps([step("a"), step("B")], [step("c")]), WORK)], {"it-a": 1000, "it-b": 1000}),
        ([workflow(steps([step("a", withItems=[7, 8])]), WORK)], {"it-a-0": 1000, "it-a-1": 1000}),
        ([workflow(steps([step("a", "in")]), steps([step("b")], name="in"), WORK)], {"it-a-b": 1000}),
        ([workflow({"name": "g", "dag": {"tasks": [step("a", depends="b"), step("b")]}}, WORK)], {"it-b": 1000}),
        ([workflow(steps([step("a")], [step("b", when="{{x}}")]), WORK, parallelism=1)], {"it-a": 1000}),
        ([workflow(WORK, podMetadata=None)], {}),
        ([merged(workflow(WORK), {"metadata": {"uid": "1"}})], {}),
        ([pipeline_run(task("a"), task("b"), task("c", runAfter=["a"]))], {"it-a": 1000, "it-b": 1000}),
        ([pipeline_run(task("a"), task("b", params=[{"value": "$(tasks.a.results.r)"}]))], {"it-a": 1000}),
        (
            [pipeline_run(task("a", taskSpec={"stepTemplate": TASK_SPEC["steps"][0], "steps": [{}, {}]}))],
            {"it-a": 2000},
        ),
        ([pipeline_run(task("a", taskSpec=TASK_SPEC | {"sidecars": TASK_SPEC["steps"]}))], {"it-a": 2000}),
        ([tekton("TaskRun", {"taskSpec": {"steps": [{}]}, "computeResources": cpu(3)}, **QUEUED)], {"it": 3000}),
        ([tekton("TaskRun", {"taskRef": {"name": "t"}}), tekton("Task", TASK_SPEC, "t", **QUEUED)], {"it": 1000}),
    ],
)
def test_the_first_pods_and_what_they_request(objects, wanted):
    assert millicores(*objects) == wanted


def test_a_pod_of_argo_has_the_nearest_selector_and_queue():
    own = WORK | {"name": "own", "nodeSelector": {"from": "template"}, "metadata": ELSEWHERE}
    inner = steps([step("a"), step("b", "own")], name="inner", nodeSelector={"from": "steps"})
    pods = made(workflow(steps([step("x", "inner"), step("y")]), inner, own, WORK, nodeSelector={"from": "workflow"}))
    found = {name: (pod["spec"]["nodeSelector"]["from"], labels_of(pod)[QUEUE_NAME]) for name, pod in pods.items()}
    assert found == {"it-x-a": ("steps", "main"), "it-x-b": ("template", "other"), "it-y": ("workflow", "main")}


def test_a_pod_of_tekton_has_the_nearest_selector_and_queue():
    own = {"pipelineTaskName": "b", "metadata": ELSEWHERE, "podTemplate": {"nodeSelector": {"own": "1"}}}
    common = {"podTemplate": {"nodeSelector": {"common": "1"}}}
    tasks = task("a", taskSpec=TASK_SPEC | {"metadata": ELSEWHERE}), task("b")
    pods = made(pipeline_run(*tasks, taskRunTemplate=common, taskRunSpecs=[own]))
    found = {name: (*pod["spec"]["nodeSelector"], labels_of(pod)[QUEUE_NAME]) for name, pod in pods.items()}
    assert found == {"it-a": ("common", "main"), "it-b": ("own", "other")}


@pytest.mark.parametrize(
    ("annotations", "replicas", "requested"),
    [
        ({}, 1, 525),
        ({"autoscaling.knative.dev/minScale": "3", "autoscaling.knative.dev/initial-scale": "2"}, 3, 525),
        ({"queue.sidecar.serving.knative.dev/cpu-resource-request": "100m"}, 1, 600),
    ],
)
def test_a_knative_service_is_a_deployment_with_a_proxy(annotations, replicas, requested):
    spec = made(service(annotations))["it"]["spec"]
    assert (spec["replicas"], read_needs(spec["template"]["spec"]).requests["cpu"]) == (replicas, requested)


def test_what_is_made_keeps_its_place_in_the_input():
    first, last = (merged(JOB, {"metadata": {"name": name}}) for name in ("first", "last"))
    pipeline = tekton("Pipeline", {"tasks": [task("a"), task("b")]}, "p")
    run = tekton("PipelineRun", {"pipelineRef": {"name": "p"}}, "run", **QUEUED)
    assert list(made(run, first, workflow(WORK), last, pipeline)) == ["run-a", "run-b", "first", "it", "last"]


def test_a_task_that_one_side_of_a_diff_changes_is_not_ignored(tmp_path):
    shared, new = tmp_path / "shared.yaml", tmp_path / "new.yaml"
    shared.write_text(
        yaml.dump_all([tekton("TaskRun", {"taskRef": {"name": "it"}}, **QUEUED), tekton("Task", TASK_SPEC)])
    )
    new.write_text(yaml.dump(tekton("Task", {"steps": [{"computeResources": cpu(2)}]})))
    with pytest.raises(InputError, match="this TaskRun makes depends on what is given later"):
        Manifests(SCHEMAS).read_input([shared]).continued([new])


LIMITS = of_kind("v1", "LimitRange", {"limits": [{"type": "Container", "default": {"cpu": 1}}]})
VARIABLE = {"nodeSelector": {"pool": "{{inputs.parameters.pool}}"}}


@pytest.mark.parametrize(
    ("objects", "message"),
    [
        ([workflow(WORK, podSpecPatch="{}")], "spec.podSpecPatch: this is not modelled"),
        ([workflow(WORK, workflowTemplateRef={"name": "t"})], "spec.workflowTemplateRef: this is not"),
        ([workflow(WORK, entrypoint="wrok")], "did you mean 'work'"),
        ([workflow(WORK | {"daemon": True})], "templates[0].daemon: this is not modelled"),
        ([workflow(WORK | VARIABLE)], "spec.nodeSelector.pool of a pod would be"),
        ([workflow(steps([step("a", when="{{x}}")]), WORK)], "steps[0][0].when: this is not modelled"),
        ([workflow(steps([step("a"), step("b")]), WORK, parallelism=1)], "holds back some of the first 2 pods"),
        ([workflow(steps([step("a", "main")]))], "calls itself without end"),
        ([workflow(steps([step("a")]), WORK, {"name": "x", "metadata": QUEUED}, podMetadata=None)], "none of the pods"),
        ([workflow(WORK), config_map("workflow-controller-configmap", executor="x")], "sets executor"),
        ([pipeline_run({"name": "a", "taskRef": {"name": "t"}})], "the Task 't' (tekton.dev/v1) says which pods"),
        ([pipeline_run({"name": "a", "taskRef": {"resolver": "git"}})], "taskRef.resolver: this is not modelled"),
        ([pipeline_run(task("a", matrix={"params": [1]}))], "tasks[0].matrix: this is not modelled"),
        ([pipeline_run(task("a"), workspaces=[{"volumeClaimTemplate": {}}])], "affinity assistant"),
        ([pipeline_run(task("a")), LIMITS], "shares out the LimitRange it"),
        ([tekton("TaskRun", {"taskRef": {"name": "t"}}, **QUEUED), tekton("Task", {}, "t")], "in Task 't', spec.steps"),
        ([service({"autoscaling.knative.dev/initial-scale": "0"})], "only requests make pods"),
        ([service({"autoscaling.knative.dev/min-scale": "few"})], "expected a whole number"),
        ([service({"queue.sidecar.serving.knative.dev/resource-percentage": "5"})], "this is not modelled"),
        ([service({"queue.sidecar.serving.knative.dev/cpu-resource-limit": "x"})], "in the Deployment that it makes"),
        ([service(), config_map("config-autoscaler", **{"min-scale": "2"})], "sets min-scale"),
    ],
)
def test_what_cannot_be_predicted_is_named(objects, message):
    with pytest.raises(InputError) as raised:
        made(*objects)
    assert message in str(raised.value)


def test_the_answer_says_which_steps_it_leaves_out():
    result = place(workflow(steps([step("a")], [step("b")]), WORK), service(name="web"))
    assert "Pod it-a: admitted" in result.stdout
    assert "Deployment web-0: admitted" in result.stdout
    assert (
        "it is read as the pod that it starts with; not predicted, as they wait for others to end: b" in result.stderr
    )


@pytest.mark.parametrize(
    ("obj", "code", "message"),
    [
        (workflow(WORK, podMetadata=None), 0, "the pods of a Workflow outside any queue take no room"),
        (service(on_template={}, **QUEUED), 2, "under spec.template.metadata.labels"),
        (of_kind("example.com/v1", "Flow", {"jobLabels": QUEUED["labels"]}), 2, "kind Flow (example.com/v1) are not"),
    ],
)
def test_nothing_that_makes_pods_is_dropped_in_silence(obj, code, message):
    result = place(JOB, obj)
    assert (result.exit_code, message in result.stderr) == (code, True), result.stderr
