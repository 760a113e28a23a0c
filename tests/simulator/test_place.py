"""`place` with the simulator's features."""

import json
import re
from pathlib import Path

import pytest
from click.testing import CliRunner

from placecheck.cli import main

ROOT = Path(__file__).parents[2]
*SETTING, JOB = (ROOT / "tests/cli/cluster.yaml").read_text().split("---\n")
GATE = ("--feature-gates", "SchedulerLibraryIntegration=true")


def job(name, pods=1, cpu=1, port="{containerPort: 80, hostPort: 8080}"):
    text = JOB.replace("train", name).replace(": 3", f": {pods}").replace("cpu: 1", f"cpu: {cpu}")
    return text.replace("image: pause", f"image: pause\n          ports: [{port}]")


def place(jobs, *options):
    text = "---\n".join([*SETTING, *jobs])
    return CliRunner().invoke(main, ["place", "-", *options], input=text, catch_exceptions=False)


def answers(jobs, *options):
    return json.loads(place(jobs, "-o", "json", *options).stdout)["jobs"]


@pytest.mark.parametrize(
    ("feature", "hosts"), [((), 1), (("--with-feature", "host-ports"), 2), (("--with-feature", "virtual-pods"), 2)]
)
def test_ports_count_only_with_a_feature(feature, hosts):
    jobs = answers([job("first"), job("second")], *GATE, *feature)
    assert len({each["podSets"][0]["domains"][0]["values"][0] for each in jobs}) == hosts
    assert [("virtualPods" in each) for each in jobs] == ["virtual-pods" in feature] * 2


def test_virtual_pods_follow_the_assignment():
    (train,) = answers([job("train", pods=2, cpu=2)], *GATE, "--with-feature", "virtual-pods")
    ports = [{"hostPort": 8080, "protocol": "TCP", "hostIP": "0.0.0.0"}]
    # printf 'job-train-0\nmain\n0' | sha1sum
    assert train["virtualPods"] == [
        {"name": "virtual-job-train-0-main-0-2cd89", "podSet": "main", "node": "a", "hostPorts": ports},
        {"name": "virtual-job-train-0-main-1-7dcfc", "podSet": "main", "node": "b", "hostPorts": ports},
    ]


def test_the_tree_is_that_of_the_manual():
    shown = re.search(
        r"```text\n(.*?)```", (ROOT / "docs/systems/kueue/simulator.md").read_text(encoding="utf-8"), re.DOTALL
    )[1]
    jobs = [job("train", pods=2, cpu=2)]
    assert place(jobs, *GATE, "--with-feature", "virtual-pods").stdout == shown


def test_a_long_name_is_cut_and_stays_unique():
    template = "{spec: {containers: [{name: main, image: pause, resources: {requests: {cpu: 1}}}]}}"
    workload = (
        f"apiVersion: kueue.x-k8s.io/v1beta2\nkind: Workload\nmetadata: {{name: {'w' * 250}}}\n"
        f"spec: {{queueName: main, podSets: [{{name: x, template: {template}}}, {{name: z, template: {template}}}]}}\n"
    )
    names = [each["name"] for each in answers([workload], *GATE, "--with-feature", "virtual-pods")[0]["virtualPods"]]
    assert [len(name) for name in names] == [253, 253]
    assert names[0] != names[1]


@pytest.mark.parametrize(
    ("options", "words"),
    [
        (("--with-feature", "virtual-pods"), "need --feature-gates SchedulerLibraryIntegration=true"),
        ((*GATE, "--with-feature", "layers"), "would change no prediction"),
        ((*GATE, "--with-feature", "virtual-pod"), "did you mean 'virtual-pods'"),
    ],
)
def test_a_feature_without_effect_is_bad_input(options, words):
    result = place([job("train")], *options)
    assert result.exit_code == 2
    assert words in result.stderr


@pytest.mark.parametrize("port", ["80", "{hostPort: http}", "{hostPort: 70000}", "{hostport: 80}", "{protocol: tcp}"])
def test_a_malformed_port_is_bad_input(port):
    result = place([job("train", port=port)])
    assert result.exit_code == 2
    assert "ports[0]" in result.stderr
