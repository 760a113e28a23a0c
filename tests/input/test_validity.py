"""What a cluster refuses is never answered in silence, and what it takes is never refused. The cases are in a file."""

import json
import shutil
import subprocess
from pathlib import Path

import pytest
import yaml

from placecheck.kube.manifests import Manifests
from placecheck.kube.objects import dig, merged
from placecheck.model.registry import new_target, system_named
from placecheck.runner.options import options_from
from placecheck.runner.runner import Runner
from placecheck.scenario.plan import make_plan
from placecheck.targets.live.client import HttpError

KUEUE = system_named("kueue")
TABLE = yaml.safe_load(Path(__file__).with_name("validity.yaml").read_text())


def cases():
    """Each object, after what is said of it. That is None if a cluster takes it."""
    for kind, own in TABLE.items():
        is_of_pods = kind == "pods"
        base = merged(
            {"kind": "Job" if is_of_pods else kind, "metadata": {"name": "case"}},
            TABLE["Job" if is_of_pods else kind]["object"],
        )
        changes = [(None, {}), *((None, each) for each in own.get("taken", ())), *own["refused"]]
        for number, (said, change) in enumerate(changes):
            obj = merged(base, {"spec": {"template": {"spec": change}}} if is_of_pods else change)
            yield pytest.param(said, obj, id=f"{kind}-{number}")


@pytest.mark.parametrize(("said", "obj"), list(cases()))
def test_place_names_what_a_cluster_would_refuse(cli, said, obj):
    result = cli("place", "cluster.yaml", "-", text=json.dumps(obj))
    if said is None:
        assert (result.exit_code, "refuse" in result.output, "rejected" in result.output) == (0, False, False)
    else:
        assert said in " ".join(result.output.split())
        assert result.exit_code == 2 or "would refuse the pods" in result.stderr or "case: rejected" in result.stdout


def test_the_refusal_has_its_file_and_line(cli, here, cluster):
    (here / "f.yaml").write_text(cluster.replace("nominalQuota: 100", "nominalQuota: 100, borrowingLimit: 1"))
    for command in (["place"], ["diff", "--new-feature-gates", "TASBalancedPlacement=true"]):
        result = cli(*command, "f.yaml")
        assert (result.exit_code, result.stdout) == (2, "")
        assert result.stderr == (
            "placecheck: f.yaml:49: an API server would refuse ClusterQueue main: spec.resourceGroups[0].flavors[0]"
            ".resources[0].borrowingLimit: a borrowingLimit needs a cohort, in spec.cohortName\n"
        )


PODS = {"spec": {"containers": [{"name": "main", "resources": {"requests": {"cpu": 1}}}]}}


@pytest.mark.parametrize(
    ("role", "said"),
    [
        ({"template": PODS}, ""),
        ({"template": PODS, "nodeSelector": {"pool": "tas"}}, "Worker.nodeSelector: there is no such field here"),
        ({"template": json.loads(json.dumps(PODS).replace("1", "0.5"))}, ""),
    ],
)
def test_a_custom_kind_of_job_without_its_crd(cli, role, said):
    metadata = {"name": "case", "labels": {"kueue.x-k8s.io/queue-name": "main"}}
    spec = {"pytorchReplicaSpecs": {"Worker": role}}
    job = {"apiVersion": "kubeflow.org/v1", "kind": "PyTorchJob", "metadata": metadata, "spec": spec}
    result = cli("place", "cluster.yaml", "-", text=json.dumps(job))
    assert (result.exit_code, said in result.stderr) == (2 if said else 0, True)


def test_what_a_cluster_has_stored_is_taken_as_it_is(cluster, placed):
    """An older Kueue may have let it in."""
    text = cluster.replace("nominalQuota: 100", "nominalQuota: 100, borrowingLimit: 1")
    stored = text.replace("kind: ClusterQueue\nmetadata: {", "kind: ClusterQueue\nmetadata: {uid: u, ")
    assert placed(stored) == placed(cluster)


def test_a_scenario_runs_on_the_reference_and_says_that_no_cluster_could(tmp_path):
    cohort = {"apiVersion": "kueue.x-k8s.io/v1beta2", "kind": "Cohort", "metadata": {"name": "All"}}
    steps = [{"submit": {"job": "a"}, "expect": {"a": "admitted"}}]
    plan = make_plan(
        {"name": "n", "cluster": {"levels": {"host": 1}}, "manifests": [cohort], "steps": steps}, "n", tmp_path
    )
    result = Runner(options_from({})).run(plan)
    [caveat] = result.caveats
    assert result.outcome == "passed"
    assert caveat.startswith("no cluster could run this, as an API server would refuse Cohort All: metadata")


JOB_WITH = """\
apiVersion: batch/v1
kind: Job
metadata:
  name: case
  labels: {team: , kueue.x-k8s.io/queue-name: main}
spec:
  parallelism: 50
  parallelism: 2
  template:
    metadata: {labels: {team: }}
    spec:
      restartPolicy: Never
      nodeSelector: {first: a}
      nodeSelector: {pool: , zone: a}
      containers: [{name: main, image: pause}]
"""
FLAVOR_WITH = """\
apiVersion: kueue.x-k8s.io/v1beta2
kind: ResourceFlavor
metadata: {name: case}
spec: {nodeLabels: {a: b, c: }}
"""
JSON_WITH = """\
{"apiVersion": "scheduling.k8s.io/v1", "kind": "PriorityClass", "metadata": {"name": "case"}, "value": 1, "value": 2}
"""
AS_KUBECTL_READS = [
    (JOB_WITH, ("spec", "parallelism"), 2),
    (JOB_WITH, ("metadata", "labels", "team"), None),
    (JOB_WITH, ("spec", "template", "metadata", "labels", "team"), None),
    (JOB_WITH, ("spec", "template", "spec", "nodeSelector"), {"zone": "a"}),
    (FLAVOR_WITH, ("spec", "nodeLabels"), {"a": "b"}),
    (JSON_WITH, ("value",), 2),
]


@pytest.mark.parametrize(("text", "path", "wanted"), AS_KUBECTL_READS, ids=lambda each: str(each)[:20])
def test_a_key_twice_and_a_label_without_a_value(tmp_path, text, path, wanted):
    (tmp_path / "f").write_text(text)
    assert dig(Manifests(KUEUE.schemas).read_input([tmp_path / "f"]).objects[0], *path) == wanted


def test_a_blank_queue_label_names_no_queue(cli, cluster, placed):
    blank = cluster.replace("queue-name: main", "queue-name: ''")
    assert "so Kueue would not manage it" in cli("place", "-", text=blank).stderr
    assert placed(blank.replace("LocalQueue\nmetadata: {name: main", "LocalQueue\nmetadata: {name: default")) == placed(
        cluster
    )


def test_an_annotation_without_a_value_is_a_mistake(cli, cluster):
    result = cli("place", "-", text=cluster.replace("name: train", "name: train\n  annotations: {note: , other: b}"))
    assert (result.exit_code, "annotations.note: has no value" in result.stderr) == (2, True)


def test_two_objects_that_have_run_together_are_not_taken_for_one(cli, cluster):
    """kubectl would lose the first, as it would the nodes of two dumps that were joined with `cat`."""
    result = cli("place", "-", text=cluster.replace("---\napiVersion: batch", "apiVersion: batch"))
    assert (result.exit_code, "is a line of --- missing between two objects?" in result.stderr) == (2, True)


@pytest.fixture(scope="module")
def plane(kueue_flags):
    """A control plane with Kueue and its webhooks, which serves both versions of its API."""
    target = new_target(
        options_from({"target": "local", "kueue_bin": kueue_flags[3], "kueue_manifests": kueue_flags[5:]})
    )
    old = {"apiVersion": "kueue.x-k8s.io/v1beta1", "kind": "ResourceFlavor", "metadata": {"name": "old"}}
    data = {"name": "n", "cluster": {"levels": {"host": 1}}, "manifests": [old], "steps": [{"submit": {"job": "a"}}]}
    try:
        with target.open(KUEUE, make_plan(data, "n", Path())):
            yield target._plane
    finally:
        target.close()


@pytest.mark.parametrize(("said", "obj"), list(cases()))
def test_a_real_cluster_agrees(plane, said, obj):
    schema, group = KUEUE.schemas[obj["kind"]], obj["apiVersion"]
    within = f"namespaces/{dig(obj, 'metadata', 'namespace', default='default')}/" if schema.namespaced else ""
    try:
        plane.client.request("POST", f"/apis/{group}/{within}{schema.plural}?dryRun=All&fieldValidation=Strict", obj)
        refusal = None
    except HttpError as error:
        assert error.status < 500, error  # noqa: PT017
        refusal = str(error)
    assert (refusal is None) == (said is None), refusal


def test_real_kubectl_agrees(plane):
    if not (kubectl := shutil.which("kubectl")):
        pytest.skip("needs kubectl on PATH")
    own = [f"--kubeconfig={plane.kubeconfig}", f"--cache-dir={plane.directory}/kubectl"]
    command = [kubectl, *own, "apply", "--dry-run=server", "-f-", "-ojson"]
    made = {}
    for text in dict.fromkeys(text for text, _, _ in AS_KUBECTL_READS):
        done = subprocess.run(command, input=text, capture_output=True, text=True, timeout=120)
        assert done.returncode == 0, done.stderr
        made[text] = json.loads(done.stdout)
    assert [dig(made[text], *path) for text, path, _ in AS_KUBECTL_READS] == [each[2] for each in AS_KUBECTL_READS]
