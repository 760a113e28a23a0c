"""How the binary is started, and how its log is read."""

import os
from contextlib import nullcontext
from pathlib import Path
from types import SimpleNamespace
from unittest.mock import MagicMock

import pytest
from click.testing import CliRunner

from placecheck.cli import main
from placecheck.errors import UnsupportedError
from placecheck.kube.objects import Objects
from placecheck.model.steps import Settings
from placecheck.systems.autoscaler.launch import LocalAutoscaler
from placecheck.systems.autoscaler.load import counted_pods
from placecheck.systems.autoscaler.log import LogReader
from placecheck.systems.autoscaler.loops import Loop
from placecheck.systems.autoscaler.probe import Probe
from placecheck.systems.autoscaler.settle import AutoscalerSettler


def process(text):
    return SimpleNamespace(log_from=lambda offset: text.encode()[offset:])


def launcher():
    return LocalAutoscaler(SimpleNamespace(kubeconfig=Path("ours"), free_port=lambda: 1234), Path("binary"), Settings())


def test_it_can_reach_only_the_test_server():
    command = launcher().command(Settings(config={"batching": True}))
    assert {"--cloud-provider=kwok", "--kubeconfig=ours", "--address=127.0.0.1:1234"} <= set(command.words)
    assert "--check-capacity-batch-processing=true" in command.words
    assert (command.env["KUBECONFIG"], command.env["KWOK_PROVIDER_MODE"]) == ("ours", "local")


def test_its_log_gives_its_version_and_a_flag_that_it_lacks():
    assert launcher().reported("] Cluster Autoscaler 9.8.7\n") == ("9.8.7", {})
    assert launcher().refusal("unknown flag: --new\n", Settings()) == "this build says: unknown flag: --new"


def test_loops_are_read_from_whole_lines_and_without_the_probe():
    def updated(name, conditions):
        return f"] Updated ProvisioningRequest {name}, status: {conditions}"

    lines = [
        *(
            "] Starting main loop",
            updated("default/a", "Type:Accepted"),
            updated("default/a", "Reason:CapacityIsFound"),
        ),
        *("] Starting main loop", "] Pod default/p is unschedulable"),
        *("] Starting main loop", updated("default/b", "Reason:CapacityIsFound Type:BookingExpired")),
        *("] Starting main loop", updated("placecheck-probe/p", "Reason:CapacityIsFound")),
        *("] Starting main loop", "] Starting main loop, cut sho"),
    ]
    reader = LogReader()
    reader.follow(process("\n".join(lines)))
    assert reader.take() == [Loop(1, ("default/a",)), Loop(2, pods=True)]
    assert (reader.begun, reader.last_busy, reader.take()) == (5, 3, [])


@pytest.mark.parametrize(
    ("seconds", "checked"),
    [
        ({"Accepted": 50, "Provisioned": 49}, False),
        ({"Accepted": 50, "Provisioned": 50}, True),
        ({"Accepted": 50, "Provisioned": 51}, True),
        ({"Accepted": 50, "Provisioned": 20, "Failed": 50}, True),
    ],
)
def test_the_old_refusal_beside_a_new_acceptance_is_no_verdict(seconds, checked):
    conditions = " ".join(
        f"{{Type:{kind} Status:False ObservedGeneration:1 LastTransitionTime:2026-12-26 10:19:{second} +0000 UTC "
        f"Reason:{'Accepted' if kind == 'Accepted' else 'CapacityIsNotFound'}}}"
        for kind, second in seconds.items()
    )
    begins, reader = "] Starting main loop\n", LogReader()
    reader.follow(process(f"{begins}] Updated ProvisioningRequest default/a, status: {conditions}\n{begins}"))
    assert (reader.take(), reader.last_busy) == ([Loop(1, ("default/a",))] * checked, 1)


@pytest.mark.parametrize(
    ("line", "is_read"),
    [
        ("Updated ProvisioningRequest placecheck-probe/p, status: Reason:CapacityIsFound", True),
        ('"Updated ProvisioningRequest" provReq="placecheck-probe/p" reason="CapacityIsFound"', False),
    ],
)
def test_a_log_that_shows_no_verdict_is_not_taken_for_an_idle_one(monkeypatch, line, is_read):
    monkeypatch.setattr("placecheck.systems.autoscaler.settle.Probe", lambda *_: SimpleNamespace(await_all=list))
    own = launcher()
    own.log.follow(SimpleNamespace(log_from=lambda offset: f"] Starting main loop\n] {line}\n".encode()))
    settler = AutoscalerSettler(SimpleNamespace(wait=lambda *_: None), Settings(), own)
    with nullcontext() if is_read else pytest.raises(UnsupportedError, match="log does not show verdicts"):
        settler.confirm(last=True)


def test_no_global_default_makes_the_probes_pod_expendable(monkeypatch):
    monkeypatch.setattr(Probe, "ask_until", lambda *_: None)
    api = MagicMock()
    Probe(api, "").await_all()
    spare = {"kind": "PriorityClass", "metadata": {"name": "spare"}, "value": -11, "globalDefault": True}
    created = [call.args[0] for call in api.create.call_args_list]
    assert len(counted_pods(Objects([spare, *created]), cutoff=2_000_000_000)) == 1


def test_a_real_autoscaler(servers):
    binary, manifests = (os.environ.get(f"PLACECHECK_AUTOSCALER_{name}") for name in ("BIN", "MANIFESTS"))
    if not (binary and manifests):
        pytest.skip("needs Cluster Autoscaler: set PLACECHECK_AUTOSCALER_BIN and PLACECHECK_AUTOSCALER_MANIFESTS")
    flags = ["--target", "local", "--autoscaler-bin", binary, "--autoscaler-manifests", manifests]
    result = CliRunner().invoke(main, ["run", *flags, "-k", "batches-of-the-batch-size or booking-expires"])
    assert (result.exit_code, "2 passed" in result.output) == (0, True)
