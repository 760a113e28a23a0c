"""A name that leads nowhere is a mistake, unless the scenario says that it is meant."""

import re
from pathlib import Path

import pytest
import yaml

from placecheck.authoring.mistakes import mistakes_in
from placecheck.errors import FieldError, InputError
from placecheck.runner.options import options_from
from placecheck.runner.runner import Runner
from placecheck.scenario.plan import load_plans, make_plan

KUEUE = "apiVersion: kueue.x-k8s.io/v1beta2"
QUEUE = f"{{{KUEUE}, kind: LocalQueue, metadata: {{name: team}}, spec: {{clusterQueue: mian}}}}"
FLAVORS = "[{coveredResources: [cpu], flavors: [{name: tsa, resources: [{name: cpu, nominalQuota: 9}]}]}]"
POD = "{containers: [{name: main}]"


def plan(text):
    data = {"name": "A", "cluster": {"levels": {"host": 1}}, "steps": [{"submit": {"job": "a"}}]}
    return make_plan(data | yaml.safe_load(text), "a", Path())


def job_with(manifest):
    return f"steps: [{{submit: {{job: a, manifest: {manifest}}}}}]"


@pytest.mark.parametrize(
    ("text", "missing"),
    [
        (f"manifests: [{QUEUE}]", "ClusterQueue/mian"),
        (f"steps: [{{apply: {QUEUE}}}]", "ClusterQueue/mian"),
        (
            f"manifests: [{{{KUEUE}, kind: Cohort, metadata: {{name: c}}, spec: {{resourceGroups: {FLAVORS}}}}}]",
            "ResourceFlavor/tsa",
        ),
        (f"kueue: {{queues: {{main: {{spec: {{resourceGroups: {FLAVORS}}}}}}}}}", "ResourceFlavor/tsa"),
        (
            f"manifests: [{{{KUEUE}, kind: ResourceFlavor, metadata: {{name: f}}, spec: {{topologyName: t}}}}]",
            "Topology/t",
        ),
        (
            "kueue: {queues: {main: {spec: {admissionChecksStrategy: {admissionChecks: [{name: c}]}}}}}",
            "AdmissionCheck/c",
        ),
        (
            "kueue: {checks: {c: plain}, queues: {main: {spec: "
            "{admissionChecksStrategy: {admissionChecks: [{name: c, onFlavors: [tsa]}]}}}}}",
            "ResourceFlavor/tsa",
        ),
        (job_with("{metadata: {labels: {kueue.x-k8s.io/priority-class: hihg}}}"), "WorkloadPriorityClass/hihg"),
        (job_with("{spec: {template: {spec: {runtimeClassName: kata}}}}"), "RuntimeClass/kata"),
        (job_with("{spec: {template: {spec: {priorityClassName: hihg}}}}"), "PriorityClass/hihg"),
        (f"manifests: [{{apiVersion: v1, kind: Pod, metadata: {{name: p}}, spec: {POD}, nodeName: h2}}}}]", "Node/h2"),
        (
            "system: koordinator\n"
            + job_with("{spec: {template: {metadata: {labels: {pod-group.scheduling.sigs.k8s.io: g}}}}}"),
            "PodGroup/g",
        ),
        (
            "system: autoscaler\nsteps: [{submit: {apiVersion: autoscaling.x-k8s.io/v1, kind: ProvisioningRequest, "
            "metadata: {name: r}, spec: {provisioningClassName: c, "
            "podSets: [{count: 1, podTemplateRef: {name: t}}]}}}]",
            "PodTemplate/t",
        ),
    ],
)
def test_a_name_that_leads_nowhere_is_refused_until_it_is_declared(text, missing):
    kind, name = missing.split("/")
    with pytest.raises(FieldError, match=f"unknown {kind} '{name}'.*add `missing: {missing}`"):
        plan(text)
    assert plan(f"{text}\nmissing: {missing}").steps


def test_a_scenario_about_a_missing_queue_runs():
    step = "{submit: {job: a, queue: team}, expect: {a: {state: pending, because: queue}}}"
    about = plan(f"manifests: [{QUEUE}]\nmissing: ClusterQueue/mian\nsteps: [{step}]")
    assert Runner(options_from({})).run(about).outcome == "passed"


@pytest.mark.parametrize(
    ("expect", "outcome"),
    [
        ("{state: pending, because: queue}", "passed"),
        ("{state: pending, because: room}", "failed"),
        ("admitted", "failed"),
    ],
)
def test_a_scenario_that_cannot_pass_by_mistake_needs_no_declaration(expect, outcome):
    about = plan(f"manifests: [{QUEUE}]\nsteps: [{{submit: {{job: a, queue: team}}, expect: {{a: {expect}}}}}]")
    assert Runner(options_from({})).run(about).outcome == outcome


@pytest.mark.parametrize(
    "expect",
    ["pending", "{evicted: false}", "{state: [admitted, pending], within: host}", "{priority: 0}", "{queue: team}"],
)
def test_one_that_is_content_with_waiting_does(expect):
    with pytest.raises(FieldError, match="mian"):
        plan(f"manifests: [{QUEUE}]\nsteps: [{{submit: {{job: a, queue: team}}, expect: {{a: {expect}}}}}]")


def test_an_object_may_come_in_a_later_step():
    later = f"{{{KUEUE}, kind: ClusterQueue, metadata: {{name: mian}}, spec: {{}}}}"
    assert len(plan(f"manifests: [{QUEUE}]\nsteps: [{{submit: {{job: a}}}}, {{apply: {later}}}]").steps) == 3


@pytest.mark.parametrize(
    "text",
    [
        f"manifests: [{QUEUE.replace('name: team', 'name: team, uid: u1')}]",
        f"manifests: [{QUEUE}]\nname: Jobs go where they went in a dumped cluster",
    ],
    ids=["dump", "capture"],
)
def test_what_a_cluster_named_is_no_slip(text):
    assert "mian" in str(plan(text).steps[0])


@pytest.mark.parametrize(("declared", "said"), [("ClusterQueue/main", "it is not missing"), ("main", "Kind/name")])
def test_a_wrong_declaration_is_refused(declared, said):
    with pytest.raises(FieldError, match=rf"missing\[0\]: .*{said}"):
        plan(f"missing: {declared}")


def test_the_mistake_has_its_line_and_the_nearest_name(tmp_path):
    head = "name: A\ncluster: {levels: {host: 1}}\nsteps: [{submit: {job: a}}]\nmanifests:\n"
    (path := tmp_path / "a.scenario.yaml").write_text(f"{head}- {QUEUE}\n")
    (mistake,) = mistakes_in(path)
    assert ":5: manifests[0].spec.clusterQueue: unknown ClusterQueue 'mian'; did you mean 'main'?" in mistake
    (tmp_path / "queues.yaml").write_text(f"# Ours\n{QUEUE}\n")
    path.write_text(f"{head}- queues.yaml\n")
    with pytest.raises(
        InputError, match=rf":5: manifests\[0\]: .* names it at {re.escape(str(tmp_path))}/queues.yaml:2"
    ):
        load_plans(path)
