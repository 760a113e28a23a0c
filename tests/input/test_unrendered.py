"""Input that is empty, incomplete or not yet rendered is refused by name, by every command that takes manifests."""

import json
from pathlib import Path

import pytest
import yaml

TRAIN = {"train": {"a": 2, "b": 1}}
DIFF = ["diff", "--new-feature-gates", "TASBalancedPlacement=true"]
COMMANDS = [["place"], ["audit"], ["capture"], DIFF]
PATCHED = "resources: [cluster.yaml]\npatches: [{path: quota.yaml}]\n"


def refusal(result):
    assert (result.exit_code, result.stdout) == (2, ""), result.output
    return result.stderr


def scenario(**fields):
    data = {"name": "A", "cluster": {"levels": {"host": 1}}, "steps": [{"submit": {"job": "a"}}]} | fields
    Path("a.scenario.yaml").write_text(json.dumps(data))
    return "a.scenario.yaml"


@pytest.mark.parametrize("command", COMMANDS, ids=lambda each: each[0])
@pytest.mark.parametrize(
    ("name", "text", "said"),
    [
        ("empty.yaml", "# Rendering failed.\n---\n", "empty.yaml: holds no object"),
        ("kustomization.yaml", PATCHED, "has 'patches', which would be ignored; render it with `kubectl kustomize .`"),
        ("k.yaml", "{apiVersion: kustomize.config.k8s.io/v1beta1, kind: Kustomization}", "`kubectl kustomize`"),
        ("Chart.yaml", "{apiVersion: v2, name: queues, type: application}", "`helm template .`"),
        ("release.yaml", "{apiVersion: helm.toolkit.fluxcd.io/v2, kind: HelmRelease}", "`helm template`"),
    ],
)
def test_what_is_no_manifest_is_refused_as_a_file_and_in_a_folder(cli, here, command, name, text, said):
    Path(name).write_text(text)
    assert said in refusal(cli(*command, "cluster.yaml", name))
    assert said in refusal(cli(*command, "."))


@pytest.mark.parametrize("name", ["kustomization.yaml", "Kustomization"])
def test_a_kustomization_that_changes_nothing_is_read_past(placed, here, name):
    Path(name).write_text("kind: Kustomization\nresources: [./cluster.yaml]\npatches: []\n")
    assert placed("", ".") == placed("", "cluster.yaml", name) == TRAIN


@pytest.mark.parametrize(
    ("resources", "said"),
    [
        ("[cluster.yaml, ../base]", "lists '../base'"),
        ("[cluster.yaml, 'https://example.com/a.yaml']", "lists 'https://example.com/a.yaml'"),
        ("[]", "leaves out 'cluster.yaml'"),
        ("cluster.yaml", "list of `resources`"),
    ],
)
def test_a_kustomization_of_other_files_is_refused(cli, here, resources, said):
    Path("kustomization.yaml").write_text(f"resources: {resources}\n")
    assert said in refusal(cli("place", "."))


def test_a_template_in_a_folder_is_refused_until_it_is_rendered(cli, placed, here):
    Path("more.yaml.j2").write_text("{{ more }}")
    assert "render it to more.yaml" in refusal(cli("place", "."))
    Path("more.yaml").write_text("{apiVersion: v1, kind: Namespace, metadata: {name: more}}")
    assert placed("", ".") == TRAIN


@pytest.mark.parametrize("value", ['"{{ .Values.pool }}"', '"${POOL}"', "$(POOL)", "{{ .Values.pool }}"])
def test_a_placeholder_in_a_field_that_is_read_is_refused(cli, cluster, value):
    text = cluster.replace("nodeSelector: {pool: tas}", f"nodeSelector:\n        pool: {value}")
    assert "render" in refusal(cli("place", "-", text=text)).lower()


def test_a_placeholder_that_is_meant_for_the_pod_is_no_mistake(placed, cluster):
    text = cluster.replace("image: pause", 'image: pause\n          args: ["${HOME}", "$(RANK)"]')
    assert placed(text.replace("annotations: {", 'annotations: {vault.example/t: "{{ .Data }}", ')) == TRAIN


def test_an_empty_list_is_what_kubectl_prints_for_nothing(placed, here):
    Path("none.yaml").write_text("{apiVersion: v1, kind: List, items: []}")
    assert placed("", "cluster.yaml", "none.yaml") == TRAIN


@pytest.mark.parametrize("given", ["blank.yaml", "list.yaml", "folder", "blanks"])
@pytest.mark.parametrize("field", ["manifests", "submit", "apply"])
def test_a_scenario_includes_nothing_that_is_empty(cli, here, field, given):
    for folder in ("folder", "blanks"):
        Path(folder).mkdir()
    for blank in ("blank.yaml", "blanks/a.yaml"):
        Path(blank).touch()
    Path("list.yaml").write_text("{apiVersion: v1, kind: List, items: []}")
    result = cli(
        "scenarios", "validate", scenario(**({field: given} if field == "manifests" else {"steps": [{field: given}]}))
    )
    assert (result.exit_code, given in result.stdout, "holds no" in result.stdout) == (2, True, True)


@pytest.mark.parametrize(
    ("left_out", "said"), [("List", "hold no Node"), ("LocalQueue", "names the LocalQueue 'main'")]
)
def test_diff_does_not_call_it_the_same_where_no_job_could_start(cli, cluster, left_out, said):
    kept = [each for each in yaml.safe_load_all(cluster) if each["kind"] != left_out]
    assert said in refusal(cli(*DIFF, "-", text=json.dumps(kept)))
