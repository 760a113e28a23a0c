import json
import re
from pathlib import Path

import pytest
import yaml
from click.testing import CliRunner

from placecheck.cli import main

PATH = Path(__file__).with_name("cluster.yaml")
TEXT = PATH.read_text()
NODES, *_, JOB = TEXT.split("---\n")
REQUIRED = "kueue.x-k8s.io/podset-required-topology: example.com/rack"
CONFIG = "apiVersion: config.kueue.x-k8s.io/v1beta2\nkind: Configuration\n"


def place(*arguments, text=None):
    return CliRunner().invoke(main, ["place", *map(str, arguments)], input=text, catch_exceptions=False)


def jobs(*arguments, text=None):
    result = place("-o", "json", *arguments, text=text)
    assert result.exit_code == 0, result.output
    return json.loads(result.stdout)["jobs"]


def test_the_json():
    (job,) = jobs(PATH)
    assert (job["kind"], job["name"], job["state"]) == ("Job", "train", "admitted")
    domains = [{"values": ["a"], "count": 2}, {"values": ["b"], "count": 1}]
    assert job["podSets"] == [
        {"name": "main", "flavors": {"cpu": "tas"}, "levels": ["kubernetes.io/hostname"], "domains": domains}
    ]


def test_the_tree_is_that_of_the_manual():
    manual = (Path(__file__).parents[2] / "docs/guides/place.md").read_text(encoding="utf-8")
    shown = re.search(r"```text\n(.*?)```", manual, re.DOTALL)[1]
    assert place(PATH, "-", text=JOB.replace("train", "second")).stdout == shown


@pytest.mark.parametrize(
    "spell",
    [
        lambda documents: json.dumps({"apiVersion": "v1", "kind": "List", "items": documents}),
        lambda documents: "\n".join(map(json.dumps, documents)),
        lambda documents: yaml.safe_dump_all(reversed(documents)),
        lambda documents: yaml.safe_dump_all(documents).replace("\n", "\r\n").encode("utf-16"),
    ],
    ids=["list", "json stream", "job first", "powershell"],
)
def test_other_forms_give_the_same_answer(spell):
    assert jobs("-", text=spell(list(yaml.safe_load_all(TEXT)))) == jobs(PATH)


def test_jobs_are_submitted_and_listed_in_input_order():
    invalid = JOB.replace("train", "both").replace(REQUIRED, f"{REQUIRED}, {REQUIRED.replace('required', 'preferred')}")
    found = jobs("-", PATH, text=f"{JOB.replace('train', 'zebra')}---\n{invalid}")
    assert [(job["name"], job["state"]) for job in found] == [
        ("zebra", "admitted"),
        ("both", "rejected"),
        ("train", "pending"),
    ]
    assert found[2]["reasons"][0]["cause"] == "room"


def test_input_without_nodes_gets_a_hint():
    result = place("-", text=TEXT.removeprefix(NODES))
    assert (result.exit_code, result.stdout.splitlines()[0]) == (0, "Job train: pending")
    assert "holds no Node" in result.stderr


def test_gates_change_the_answer():
    text = TEXT.replace(REQUIRED, 'kueue.x-k8s.io/podset-unconstrained-topology: "true"').replace(": 3", ": 4")
    text = text.replace("status: *ready\n---", "status: {<<: *ready, allocatable: {cpu: 1, pods: 9}}\n---")
    mixed, best_fit = (jobs("-", f"--feature-gates=TASProfileMixed={on}", text=text)[0] for on in ("true", "false"))
    assert [len(job["podSets"][0]["domains"]) for job in (mixed, best_fit)] == [3, 2]


@pytest.mark.parametrize("in_config_map", [False, True])
def test_the_configuration_changes_the_answer(tmp_path, in_config_map):
    config = f"{CONFIG}resources: {{excludeResourcePrefixes: [example.com]}}"
    wrapped = json.dumps({"kind": "ConfigMap", "data": {"controller_manager_config.yaml": config}})
    (tmp_path / "c").write_text(wrapped if in_config_map else config)
    text = TEXT.replace("{cpu: ", "{example.com/licence: 1, cpu: ").replace("parallelism: 3", "parallelism: 2")
    answers = [jobs("-", *more, text=text)[0]["state"] for more in ((), ("--kueue-config", tmp_path / "c"))]
    assert answers == ["pending", "admitted"]


@pytest.mark.parametrize(
    ("config", "message"),
    [
        ("kind: Other", "expected an object of kind Configuration"),
        (f"{CONFIG}featureGate: {{}}", "c:3: featureGate: unknown field 'featureGate'; did you mean 'featureGates'?"),
        (f"{CONFIG}waitForPodsReady: {{timeout: 5}}", "c:3: waitForPodsReady.timeout: 5 is not a duration"),
        (f"{CONFIG}fairSharing: {{}}", "fairSharing.preemptionStrategies must be [LessThanOrEqualToFinalShare"),
    ],
)
def test_a_configuration_is_refused(tmp_path, config, message):
    (tmp_path / "c").write_text(config)
    result = place(PATH, "--kueue-config", tmp_path / "c")
    assert result.exit_code == 2
    assert message in result.stderr


@pytest.mark.parametrize(
    ("arguments", "text", "message"),
    [
        (["gone.yaml"], "", "gone.yaml: No such file"),
        (["-"], NODES, "there is no job"),
        (["-"], TEXT.replace("parallelism: 3", "parallelism: x"), "<stdin>:62: spec.parallelism: expected a whole"),
        (["-"], TEXT.replace("kueue.x-k8s.io/queue-name", "queue"), "has no label kueue.x-k8s.io/queue-name"),
        (
            ["-"],
            TEXT.replace("batch/v1\nkind: Job", "example.com/v1\nkind: Flow"),
            "Flow (example.com/v1) are not modelled",
        ),
        (
            ["-"],
            TEXT.replace("podset-required", "podset-new"),
            "not model annotation or label kueue.x-k8s.io/podset-new",
        ),
        (["-", "--feature-gates=TASProfileMixd=true"], TEXT, "(did you mean TASProfileMixed?)"),
        (["-", "--feature-gates=TASProfileMixed"], TEXT, "expected Name=true or Name=false"),
        (["-", "--system=kueu"], TEXT, "did you mean 'kueue'?"),
    ],
    ids=lambda value: str(value)[:20],
)
def test_bad_or_unmodelled_input_is_named(arguments, text, message):
    result = place(*arguments, text=text)
    assert (result.exit_code, result.stdout) == (2, "")
    assert message in result.stderr


def test_a_terminal_that_knows_only_ascii():
    text = TEXT.replace("name: train", 'name: "tr\\u00ebin"\n  uid: u')
    result = CliRunner(charset="ascii").invoke(main, ["place", "-"], input=text, catch_exceptions=False)
    assert "tr\\xebin" in result.output


def test_input_cannot_steer_the_terminal():
    result = place("-", text=TEXT.replace("name: train", 'name: "[red]\\e[2J"'))
    assert "[red]\\x1b[2J" in result.output


NESTED = "{metadata: {labels: {kueue.x-k8s.io/queue-name: main}}}"


@pytest.mark.parametrize(
    ("kind", "api_version", "spec"),
    [
        ("DaemonSet", "apps/v1", f"{{template: {NESTED}}}"),
        ("CronWorkflow", "argoproj.io/v1alpha1", f"{{workflowSpec: {{templates: [{NESTED}]}}}}"),
    ],
)
def test_a_job_that_names_its_queue_in_a_template_is_not_dropped_in_silence(kind, api_version, spec):
    other = f"{{apiVersion: {api_version}, kind: {kind}, metadata: {{name: nightly}}, spec: {spec}}}"
    result = place(PATH, "-", text=other)
    assert result.exit_code == 2
    assert f"{kind} ({api_version}) are not modelled; leave 'nightly' out" in result.stderr
    # One that the cluster already has is not being submitted.
    assert jobs(PATH, "-", text=other.replace("name: nightly", "name: nightly, uid: u")) == jobs(PATH)


def test_input_without_a_job_names_the_kinds_that_were_passed_over():
    result = place("-", text="{apiVersion: v1, kind: ConfigMap, metadata: {name: c}}")
    assert result.stderr == "placecheck: there is no job in the input; passed over: ConfigMap\n"


@pytest.mark.parametrize(
    ("resources", "warned"),
    [
        ("requests: {example.com/gpu: 1}", True),
        ("requests: {hugepages-2Mi: 2Mi}", True),
        ("{requests: {example.com/gpu: 1}, limits: {example.com/gpu: 1}}", False),
        ("requests: {cpu: 1, kubernetes.io/batch-cpu: 1}", False),
    ],
)
def test_a_request_that_needs_a_limit_gets_a_warning(resources, warned):
    result = place("-", text=TEXT.replace("requests: {cpu: 1}", resources))
    said = re.search(r"<stdin>:75: .* the pods of Job train: \S+: is a request without a limit", result.stderr)
    assert (result.exit_code, bool(said)) == (0, warned)
