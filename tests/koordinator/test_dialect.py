"""Scenarios for Koordinator: what they are spelled out to, and how their mistakes are named."""

import json
from pathlib import Path

import pytest

from placecheck.errors import InputError
from placecheck.scenario.plan import load_plans
from placecheck.systems.koordinator import names

GOOD = """\
name: Good
system: koordinator
koordinator: {topology: [rack, host], maxHintNodes: 3}
cluster: {levels: {rack: 2, host: 2}}
steps:
  - submit:
      job: j
      pods: 2
      required: rack
      hint: {preferredNodeNames: [r1-h1]}
      gang: {with: b, mode: Strict}
"""


@pytest.fixture
def load(tmp_path, monkeypatch):
    def load(text):
        Path("s.scenario.yaml").write_text(text)
        return load_plans(Path("s.scenario.yaml"))[0]

    monkeypatch.chdir(tmp_path)
    return load


def objects(plan, step):
    return {obj["kind"]: obj for action in plan.steps[step].actions for obj in action.objects}


@pytest.mark.parametrize(
    ("old", "new", "where", "words"),
    [
        ("system: koordinator", "system: kordinator", "2: system", "did you mean 'koordinator'?"),
        ("system: koordinator", "system: kueue", "3: koordinator", "this section has no effect"),
        ("system: koordinator", "system: [kueue, koordinator]", "10: steps[0].submit.hint", "Kueue takes no hints"),
        ("system: koordinator", "needs: SchedulingHints", "2: needs[0]", "did you mean 'SchedulingHint'?"),
        ("maxHintNodes", "maxHintNode", "3: koordinator.maxHintNode", "did you mean 'maxHintNodes'?"),
        ("Nodes: 3", "Nodes: 0", "3: koordinator.maxHintNodes", "or equal to 1"),
        ("[rack, host]", "[rak, host]", "3: koordinator.topology", "did you mean 'rack'?"),
        ("[rack, host]", "[host, rack]", "3: koordinator.topology", "end with `host`"),
        ("preferredN", "preferedN", "10: steps[0].submit.hint.preferedNodeNames", "mean 'preferredNodeNames'?"),
        ("with: b", "minAvailble: 2", "11: steps[0].submit.gang.minAvailble", "did you mean 'minAvailable'?"),
        ("Strict", "strict", "11: steps[0].submit.gang.mode", "did you mean 'Strict'?"),
        ("{with: b, mode: Strict}", "false", "11: steps[0].submit.gang", "only a gang can ask for a topology"),
        ("pods: 2", "queue: q", "8: steps[0].submit.queue", "this is for `system: kueue`"),
        ("job: j\n      pods", "lws: j\n      size", "6: steps[0].submit", "LeaderWorkerSet is not supported"),
        ("job: j\n      pods", "mpijob: j\n      workers", "11: steps[0].submit.gang", "`group: true` makes it one"),
        ("job: j\n      pods: 2", "podgroup: j\n      roles: {a: {pods: 0}}", "8: steps[0].submit.roles", "one pod"),
        ("steps:", "steps:\n  - editQueue: {main: {}}", "6: steps[0].editQueue", "this is for `system: kueue`"),
    ],
)
def test_a_mistake_is_named_with_its_line(load, old, new, where, words):
    with pytest.raises(InputError) as caught:
        load(GOOD.replace(old, new))
    assert str(caught.value).startswith(f"s.scenario.yaml:{where}: ")
    assert words in str(caught.value)


def test_a_gang_by_annotations(load):
    template = objects(load(GOOD), 1)["Job"]["spec"]["template"]
    assert template["spec"]["schedulerName"] == "koord-scheduler"
    assert template["metadata"]["annotations"] == {
        "gang.scheduling.koordinator.sh/name": "j",
        "gang.scheduling.koordinator.sh/min-available": "2",
        "gang.scheduling.koordinator.sh/mode": "Strict",
        "gang.scheduling.koordinator.sh/groups": '["default/b", "default/j"]',
        "gang.scheduling.koordinator.sh/network-topology-spec": json.dumps(
            {"gatherStrategy": [{"layer": "rack", "strategy": "MustGather"}]}
        ),
        "internal.scheduling.koordinator.sh/scheduling-hint": '{"preferredNodeNames": ["r1-h1"]}',
    }


def test_a_gang_by_a_pod_group(load):
    made = objects(load(GOOD.replace("with: b", "podGroup: true, waitingTime: 5")), 1)
    marks = made["Job"]["spec"]["template"]["metadata"]
    assert made["PodGroup"]["spec"] == {"minMember": 2, "scheduleTimeoutSeconds": 5}
    assert made["PodGroup"]["metadata"]["annotations"].keys() == {names.MODE, names.TOPOLOGY_SPEC}
    assert (marks["labels"], list(marks["annotations"])) == ({names.POD_GROUP: "j"}, [names.HINT])


@pytest.mark.parametrize("job", ["job: j, pods", "podgroup: j, pods", "mpijob: j, workers", "trainjob: j, numNodes"])
def test_no_word_of_kueues_is_sent(load, job):
    plan = load(GOOD.partition("  - submit")[0] + f"  - submit: {{{job}: 2, required: rack}}")
    sent = json.dumps([action.objects for step in plan.steps for action in step.actions])
    assert "MustGather" in sent
    assert "kueue" not in sent


def test_the_network_is_made_and_needed_only_if_it_is_used(load):
    used, unused = load(GOOD), load(GOOD.replace("required: rack", ""))
    assert objects(used, 0)["ClusterNetworkTopology"]["spec"]["networkTopologySpec"] == [
        {"topologyLayer": "rack", "labelKey": ["placecheck.test/rack"]},
        {"topologyLayer": "NodeTopologyLayer", "parentTopologyLayer": "rack"},
    ]
    assert "ClusterNetworkTopology" not in objects(unused, 0)
    assert unused.needs == {"SchedulingHint", "preferredNodeNames"}
    assert used.needs - unused.needs == {"awareNetworkTopology", "enable-network-topology-manager"}


def test_a_scenario_does_not_need_what_it_switches_off(load):
    assert load(GOOD).needs - load(GOOD.replace("maxHintNodes: 3", "hints: false")).needs == {"SchedulingHint"}


def test_the_levels_of_a_raw_network_can_be_named(load):
    plan = load("""\
name: Raw
system: koordinator
manifests:
  - {apiVersion: v1, kind: Node, metadata: {name: a, labels: {example.com/spine: s1}}}
  - apiVersion: scheduling.koordinator.sh/v1alpha1
    kind: ClusterNetworkTopology
    metadata: {name: default}
    spec:
      networkTopologySpec:
        - {topologyLayer: Spine, labelKey: [example.com/spine]}
        - {topologyLayer: NodeTopologyLayer, parentTopologyLayer: Spine}
steps:
  - {submit: {job: j, required: spine}, expect: {j: {within: spine}}}
""")
    assert plan.steps[1].expectations[0].wanted == "example.com/spine"
