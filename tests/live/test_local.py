"""`placecheck run --target local`, from outside."""

import json
import signal

import pytest

from placecheck.targets.live.control_plane import SERVERS

PASSES = """\
name: A job fills one rack in rank order
cluster: {levels: {rack: 2, host: 2}, node: {cpu: 1}}
steps:
  - submit: {job: marathon, pods: 2, required: rack}
    expect: {marathon: {within: rack, ranks: ordered, bound: 2}}
"""
# It goes on until the test ends it.
ENDLESS = PASSES + "  - wait: 1\n" * 600

BROKEN_KUEUE = """\
#!/bin/sh
echo "started with $1"
echo "the stand-in gives up" >&2
exit 7
"""
STAND_IN_MANIFESTS = """\
apiVersion: apiextensions.k8s.io/v1
kind: CustomResourceDefinition
metadata: {name: workloads.kueue.x-k8s.io}
spec:
  group: kueue.x-k8s.io
  names: {kind: Workload, plural: workloads}
  scope: Namespaced
  versions: [{name: v1beta2, served: true, storage: true, schema: {openAPIV3Schema: {type: object}}}]
---
{apiVersion: admissionregistration.k8s.io/v1, kind: MutatingWebhookConfiguration, metadata: {name: stand-in}}
---
{apiVersion: admissionregistration.k8s.io/v1, kind: ValidatingWebhookConfiguration, metadata: {name: stand-in}}
"""


@pytest.fixture
def stand_in_flags(tmp_path):
    (tmp_path / "kueue").write_text(BROKEN_KUEUE)
    (tmp_path / "kueue").chmod(0o755)
    (tmp_path / "manifests.yaml").write_text(STAND_IN_MANIFESTS)
    return ["--target", "local", "--kueue-bin", "kueue", "--kueue-manifests", "manifests.yaml"]


@pytest.fixture
def mid_run(kueue_flags, tmp_path, start, process):
    """A run on a real Kueue that has got as far as its job, and the children of that run."""
    (tmp_path / "endless.scenario.yaml").write_text(ENDLESS)
    command = start("endless.scenario.yaml", *kueue_flags)
    children = command.children_once_logged("kueue", "marathon")
    assert children.keys() == {*SERVERS, "kueue"}
    return command, children


def still_running(children):
    return [name for name, child in children.items() if child.is_running()]


def test_a_kueue_that_does_not_start_gives_exit_3_with_its_log(servers, stand_in_flags, tmp_path, start):
    for name in ("first", "second"):
        (tmp_path / f"{name}.scenario.yaml").write_text(PASSES)
    command = start("first.scenario.yaml", "second.scenario.yaml", *stand_in_flags)
    status, output = command.end()
    assert status == 3, output
    assert "kueue exited with status 7. The end of its log:" in output
    assert "the stand-in gives up" in output
    assert "local: 2 error" in output
    assert "Traceback" not in output
    # Each start has a directory of its own, so one path shows that the second scenario did not try again.
    assert len({line.split()[-1] for line in output.splitlines() if "started with --config=" in line}) == 1
    assert command.leftovers() == []


def test_manifests_of_an_old_kueue_are_bad_input(stand_in_flags, tmp_path, start):
    (tmp_path / "manifests.yaml").write_text(STAND_IN_MANIFESTS.replace("v1beta2", "v1beta1"))
    (tmp_path / "passes.scenario.yaml").write_text(PASSES)
    status, output = start("passes.scenario.yaml", *stand_in_flags).end()
    assert status == 2, output
    assert "placecheck needs Kueue v0.15 or later" in output


def test_a_scenario_passes_and_its_recording_replays_to_the_same_result(kueue_flags, tmp_path, start):
    def results(*flags):
        command = start("passes.scenario.yaml", "--report", "report.json", *flags)
        status, output = command.end()
        assert status == 0, output
        assert command.leftovers() == []
        return [each | {"seconds": 0} for each in json.loads((tmp_path / "report.json").read_text())["results"]]

    (tmp_path / "passes.scenario.yaml").write_text(PASSES)
    live = results(*kueue_flags, "--record", "traces")
    assert [each["result"] for each in live] == ["passed"]
    assert results("--target", "trace", "--traces", "traces") == live


def test_a_kueue_that_is_killed_mid_run_gives_exit_3_with_its_log(mid_run):
    command, children = mid_run
    [path] = command.scratch.glob("*/kueue.log")
    with path.open() as log:
        children["kueue"].kill()
        last_line = log.read().splitlines()[-1]
    status, output = command.end()
    assert status == 3, output
    assert "kueue was killed by signal 9 from outside, as the kernel does when memory runs out. The end" in output
    assert last_line[:400] in output
    assert still_running(children) == []
    assert command.leftovers() == []


@pytest.mark.parametrize("ending", [signal.SIGINT, signal.SIGTERM])
def test_kueue_listens_on_loopback_only_and_an_interruption_leaves_nothing(mid_run, ending):
    command, children = mid_run
    assert set(map(str, children["kueue"].addresses())) == {"127.0.0.1"}
    command.popen.send_signal(ending)
    status, output = command.end()
    assert status == 130, output
    assert still_running(children) == []
    assert command.leftovers() == []
