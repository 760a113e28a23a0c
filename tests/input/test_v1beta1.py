"""Kueue's v1beta1 spells some fields otherwise. Each case shows that the field decides the answer in both versions."""

import pytest

from placecheck.runner.options import options_from
from placecheck.runner.runner import Runner
from placecheck.scenario.plan import make_plan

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
