"""Scenario files: how their mistakes are named, and what their digest covers."""

from pathlib import Path

import pytest

from placecheck.errors import InputError
from placecheck.scenario.plan import load_plans

GOOD = """\
name: Good
cluster:
  levels: [block, rack, host]
  nodes: {b1/r1/a: {cpu: 1}, b1/r2/b: {}}
steps:
  - submit: {job: train, pods: 2, required: rack}
    expect: {train: {within: rack}}
"""


@pytest.fixture
def load(tmp_path, monkeypatch):
    def load(text, name="s.scenario.yaml"):
        Path(name).write_text(text)
        return load_plans(Path(name))[0]

    monkeypatch.chdir(tmp_path)
    return load


@pytest.mark.parametrize(
    ("old", "new", "where", "words"),
    [
        ("cluster", "clustre", "2: clustre", "did you mean 'cluster'?"),
        ("name: Good", "name:", "1: name", "expected text, not an empty value"),
        ("name: Good", "name: G\nversion: 2", "2: version", "upgrade it"),
        ("name: Good", "name: G\nneeds: layer", "2: needs[0]", "did you mean 'layers'?"),
        ("name: Good", "name: G\nmanifests: gone.yaml", "2: manifests", "gone.yaml: No such file"),
        ("name: Good", "name: G\nkueue: {topology: [host, rack]}", "2: kueue.topology", "can only be the last"),
        ("name: Good", "name: G\nkueue: {queues: {q: {qota: {}}}}", "2: kueue.queues.q.qota", "mean 'quota'?"),
        ("name: Good", "name: G\nkueue: {config: {waitForPodsReady: {timout: 1s}}}", "2: kueue.config", "'timeout'?"),
        ("rack, host]", "rack]", "3: cluster.levels", "end with `host`"),
        ("[block, rack, host]", "{rack: 9999, host: 9999}", "3: cluster.levels", "more than the limit"),
        ("cpu: 1", "cpus: 1", "4: cluster.nodes.b1/r1/a.cpus", "did you mean 'cpu'?"),
        ("b1/r2/b", "b1/r2/a", "4: cluster.nodes.b1/r2/a", "already a node named 'a'"),
        ("submit", "sumbit", "6: steps[0].sumbit", "did you mean 'submit'?"),
        ("job: train, pods: 2", "pods: 2, jobb: train", "6: steps[0].submit.jobb", "did you mean 'job'?"),
        ("job: train, ", "", "6: steps[0].submit", "name the job"),
        ("job: train", "job: Train", "6: steps[0].submit.job", "not a Kubernetes name"),
        ("pods: 2", "pods: '2'", "6: steps[0].submit.pods", "expected a whole number, not '2'"),
        ("pods: 2", "pods: -2", "6: steps[0].submit.pods", "greater than or equal to 0, not -2"),
        ("job: train, pods: 2", "podgroup: train, pods: 9999999", "6: steps[0].submit.pods", "more than the limit"),
        ("job: train, pods: 2", "lws: train, replicas: 9999999", "6: steps[0].submit", "more than the limit"),
        ("pods: 2", "resources: {gpu: 1}", "6: steps[0].submit.resources.gpu", "unknown resource 'gpu'"),
        ("pods: 2", "tolerations: {key: k, efect: NoExecute}", "6: steps[0].submit.tolerations", "mean 'effect'?"),
        ("pods: 2", "spec: {nodeSelecter: {}}", "6: steps[0].submit.spec.nodeSelecter", "mean 'nodeSelector'?"),
        ("required: rack", "required: rak", "6: steps[0].submit.required", "did you mean 'rack'?"),
        (
            "job: train, pods: 2, required: rack",
            "apiVersion: example.com/v1, kind: Flow, metadata: {labels: {kueue.x-k8s.io/queue-name: main}}, spec: {}",
            "6: steps[0].submit",
            "kind Flow",
        ),
        ("expect", "expects", "7: steps[0].expects", "did you mean 'expect'?"),
        ("expect: {train: {within: rack}}", "finish: train", "7: steps[0].finish", "exactly one thing"),
        ("{train: {within: rack}}", "", "7: steps[0].expect", "expected a mapping, not an empty value"),
        ("{train: {", "{trian: {", "7: steps[0].expect.trian", "did you mean 'train'?"),
        ("{train: {", "{train/mian: {", "7: steps[0].expect.train/mian", "did you mean 'main'?"),
        ("{within: rack}", "{}", "7: steps[0].expect.train", "expects nothing"),
        ("{within: rack}", "admited", "7: steps[0].expect.train", "did you mean 'admitted'?"),
        ("within", "withn", "7: steps[0].expect.train.withn", "did you mean 'within'?"),
        ("within: rack", "notIn: {rack: r3}", "7: steps[0].expect.train.notIn.rack", "unknown rack 'r3'"),
        ("within: rack", "notIn: {host: r2/a}", "7: steps[0].expect.train.notIn.host", "unknown path 'r2/a'"),
        ("within: rack", "notIn: {host: b1/a}", "7: steps[0].expect.train.notIn.host", "did you mean 'r1/a'?"),
    ],
)
def test_a_mistake_names_file_line_and_field(load, old, new, where, words):
    with pytest.raises(InputError) as raised:
        load(GOOD.replace(old, new))
    assert str(raised.value).startswith(f"s.scenario.yaml:{where}")
    assert words in str(raised.value)


@pytest.mark.parametrize("text", ["", f"{GOOD}---\n{GOOD}"], ids=["none", "two"])
def test_a_file_holds_one_scenario(load, text):
    with pytest.raises(InputError, match="exactly one YAML document"):
        load(text)


def test_a_path_may_follow_a_topology_that_skips_a_level(load):
    plan = load(GOOD.replace("within: rack", "notIn: {host: b1/a}") + "kueue: {topology: [block, host]}")
    assert plan.steps[1].expectations[0].wanted == {"kubernetes.io/hostname": ["b1/a"]}


@pytest.mark.parametrize("name", ["a.b.scenario.yaml", "a.b.scenario.yml", "a.b.yaml"])
def test_the_id_is_the_name_of_the_file(load, name):
    assert load(GOOD, name).id == "a.b"


@pytest.mark.parametrize(
    ("old", "new", "same"),
    [
        ("Good", "Better  # A remark.\ndescription: More words", True),
        ("within: rack", "count: 2", True),
        ("expect", "heuristic", True),
        ("pods: 2", "pods: 3", False),
        ("cpu: 1", "cpu: 2", False),
        ("Good", "Good\nkueue: {gates: {TASProfileMixed: false}}", False),
    ],
)
def test_the_digest_covers_the_inputs_only(load, old, new, same):
    assert (load(GOOD).digest == load(GOOD.replace(old, new)).digest) is same


def test_the_digest_covers_included_files(load):
    digests = set()
    for name in ("a", "b"):
        Path("more.yaml").write_text(f"{{apiVersion: v1, kind: Namespace, metadata: {{name: {name}}}}}")
        digests.add(load(f"{GOOD}manifests: more.yaml").digest)
    assert len(digests) == 2


@pytest.mark.parametrize("wish", ["affinity: {pool: []}", "prefers: [{labels: {pool: []}}]", "prefers: [{labels: {}}]"])
def test_an_affinity_for_no_value_is_refused(load, wish):
    with pytest.raises(InputError, match="must not be empty"):
        load(GOOD.replace("required: rack", wish))
