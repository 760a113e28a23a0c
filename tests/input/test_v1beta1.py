"""Kueue's v1beta1 spells some fields otherwise. Each case shows that the field decides the answer in both versions."""

import pytest

from placecheck.runner.options import options_from
from placecheck.runner.runner import Runner
from placecheck.scenario.plan import make_plan
from placecheck.systems.kueue.timeouts import end_of_execution

HEAD = "---\napiVersion: kueue.x-k8s.io/v1beta2\n"
QUOTA = "resourceGroups: [{coveredResources: [cpu], flavors: [{name: tas, resources: [{name: cpu, nominalQuota: 9}]}]}]"
MORE = f"""\
{HEAD}kind: ClusterQueue
metadata: {{name: lender}}
spec: {{cohortName: lab, {QUOTA}}}
{HEAD}kind: ResourceFlavor
metadata: {{name: spare}}
spec: {{nodeLabels: {{example.com/rack: r1}}, topologyName: racks}}
{HEAD}kind: AdmissionCheck
metadata: {{name: never}}
spec: {{controllerName: example.com/nobody}}
"""
SECOND_FLAVOR = "\n        - {name: spare, resources: [{name: cpu, nominalQuota: 9}]}"
RENAMED = {
    "v1beta2": "v1beta1",
    "cohortName": "cohort",
    "whenCanBorrow: MayStopSearch": "whenCanBorrow: Borrow",
    "admissionChecksStrategy: {admissionChecks: [{name: never}]}": "admissionChecks: [never]",
}


def in_both_versions(text):
    yield text
    for new, old in RENAMED.items():
        text = text.replace(new, old)
    yield text


@pytest.mark.parametrize(
    ("fields", "quota", "wanted"),
    [
        ([], "2}]", {"c": 2}),
        (["admissionChecksStrategy: {admissionChecks: [{name: never}]}"], "2}]", "pending"),
        ([], "1}]", "pending"),
        (["cohortName: lab"], "1}]", {"c": 2}),
        (["cohortName: lab", "flavorFungibility: {whenCanBorrow: MayStopSearch}"], "1}]" + SECOND_FLAVOR, {"c": 2}),
        (["cohortName: lab", "flavorFungibility: {whenCanBorrow: TryNextFlavor}"], "1}]" + SECOND_FLAVOR, {"a": 2}),
    ],
)
def test_queues(cluster, placed, fields, quota, wanted):
    text = cluster.replace(": 3", ": 2").replace("100}]", quota)
    text = text.replace("namespaceSelector: {}", "\n  ".join(["namespaceSelector: {}", *fields])) + MORE
    assert [placed(each)["train"] for each in in_both_versions(text)] == [wanted, wanted]


@pytest.mark.parametrize(
    ("version", "section", "second"),
    [
        ("v1beta2", {"timeout": "5m"}, "admitted"),
        ("v1beta2", {"blockAdmission": True}, "pending"),
        ("v1beta1", {"enable": True}, "pending"),
        ("v1beta1", {"enable": True, "blockAdmission": False}, "admitted"),
        ("v1beta1", {"enable": False, "blockAdmission": True}, "admitted"),
    ],
)
def test_admission_is_blocked_by_default_only_in_the_old_version(here, version, section, second):
    config = {"apiVersion": f"config.kueue.x-k8s.io/{version}", "waitForPodsReady": section}
    steps = [{"submit": {"job": name}} for name in "ab"]
    data = {"name": "A", "cluster": {"levels": {"host": 2}}, "kueue": {"config": config}, "steps": steps}
    result = Runner(options_from({})).run(make_plan(data, "a", here))
    assert [gang.state for gang in result.observations[-1].gangs.values()] == ["admitted", second]


@pytest.mark.parametrize(("enable", "state"), [("true", "pending"), ("false", "admitted")])
def test_pods_that_are_not_ready_are_evicted_only_if_that_is_enabled(here, enable, state):
    (here / "c").write_text(
        "apiVersion: config.kueue.x-k8s.io/v1beta1\nkind: Configuration\n"
        f"waitForPodsReady: {{enable: {enable}, timeout: 3s, blockAdmission: false}}"
    )
    data = {"name": "A", "cluster": {"levels": {"host": 1}}, "steps": [{"submit": {"job": "a"}}, {"wait": 5}]}
    result = Runner(options_from({"kueue_config": "c"})).run(make_plan(data, "a", here))
    assert [gang.state for gang in result.observations[-1].gangs.values()] == [state]


@pytest.mark.parametrize("source", ["kueue.x-k8s.io/workloadpriorityclass", "scheduling.k8s.io/priorityclass"])
def test_only_a_workload_priority_class_hands_its_value_on(cluster, placed, source):
    """Two Workloads of a dump wait for room that only one can have. The class of `late` has been raised since."""
    pods = "[{name: main, count: 4, template: {spec: {containers: [{resources: {requests: {cpu: 1}}}]}}}]"
    fields = {"early": "priority: 5", "late": f"priority: 1, priorityClassName: urgent, priorityClassSource: {source}"}
    text = cluster.rpartition("---")[0] + f"{HEAD}kind: WorkloadPriorityClass\nmetadata: {{name: urgent}}\nvalue: 9\n"
    for name, own in fields.items():
        text += f"{HEAD.replace('beta2', 'beta1')}kind: Workload\nmetadata: {{name: {name}, uid: {name}}}\n"
        text += f"spec: {{queueName: main, podSets: {pods}, {own}}}\n"
    waiting = [name for name, state in placed(text).items() if state == "pending"]
    assert waiting == ["early" if source.startswith("kueue") else "late"]


@pytest.mark.parametrize("field", ["accumulatedPastExecutionTimeSeconds", "accumulatedPastExexcutionTimeSeconds"])
def test_earlier_admissions_count_towards_a_time_limit(field):
    admitted = {"type": "Admitted", "status": "True", "lastTransitionTime": "1970-01-01T00:00:00Z"}
    workload = {"spec": {"maximumExecutionTimeSeconds": 60}, "status": {"conditions": [admitted], field: 20}}
    assert end_of_execution(workload) == 40


def test_a_provisioning_request_config(cli, cluster):
    config = "kind: ProvisioningRequestConfig\nmetadata: {name: room}\n"
    config += "spec: {provisioningClassName: check-capacity.autoscaling.x-k8s.io}\n"
    check = (
        "kind: AdmissionCheck\nmetadata: {name: never}\nspec:\n  controllerName: kueue.x-k8s.io/provisioning-request\n"
    )
    check += "  parameters: {apiGroup: kueue.x-k8s.io, kind: ProvisioningRequestConfig, name: room}\n"
    checked = "namespaceSelector: {}\n  admissionChecksStrategy: {admissionChecks: [{name: never}]}"
    for text in in_both_versions(cluster.replace("namespaceSelector: {}", checked) + HEAD + config + HEAD + check):
        result = cli("place", "--system", "kueue+autoscaler", "-", text=text)
        assert (result.exit_code, "Job train: admitted" in result.stdout) == (0, True)
