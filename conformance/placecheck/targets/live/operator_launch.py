"""Starting the user's operators on a local control plane. None of them can be reached from another machine."""

import json
from collections.abc import Sequence
from urllib.parse import urlsplit

from placecheck.kube.objects import Obj, holds
from placecheck.model.programs import BURST, QPS, Command
from placecheck.targets.live import own_network, probes
from placecheck.targets.live.control_plane import ControlPlane
from placecheck.targets.live.operator_inputs import Operator
from placecheck.targets.live.webhooks import WebhookServer


def start_operators(plane: ControlPlane, operators: Sequence[Operator]) -> None:
    """Their CRDs must be served, and the system's webhooks not yet installed."""
    for operator in operators:
        if operator.program.configuration:
            _start_manager(plane, operator, operator.program.configuration)
        else:
            _start_with_flags(plane, operator)


def _start_with_flags(plane: ControlPlane, operator: Operator) -> None:
    program = operator.program
    flags = (*program.flags, *program.rate_flags)
    words = [str(operator.binary), *(flag.format(kubeconfig=plane.kubeconfig, qps=QPS, burst=BURST) for flag in flags)]
    if program.needs_own_network:
        port = urlsplit(json.loads(plane.kubeconfig.read_text())["clusters"][0]["cluster"]["server"]).port
        words = own_network.command(port, words)
    if line := program.logs_when_ready:
        plane.spawn(Command(program.name, words, lambda own: line in own.log())).await_ready()
        return
    template = {"spec": {"restartPolicy": "Never", "containers": probes.CONTAINERS}}
    job = {"metadata": {"name": probes.NAME}, "spec": {"suspend": True, "template": template}}
    with plane.trial("/apis/batch/v1/namespaces/default/jobs", job) as latest:
        plane.spawn(Command(program.name, words, lambda _: holds(latest(), "Suspended"))).await_ready()


def _start_manager(plane: ControlPlane, operator: Operator, own: Obj) -> None:
    """One that is built on controller-runtime, which looks for its certificate under TMPDIR."""
    name, health = operator.program.name, f"127.0.0.1:{plane.free_port()}"
    home = plane.directory / name
    server = WebhookServer(plane, home / "k8s-webhook-server" / "serving-certs")
    configuration = {
        "kind": "Configuration",
        "webhook": {"host": "127.0.0.1", "port": server.port},
        "health": {"healthProbeBindAddress": health},
        "metrics": {"bindAddress": "0"},
        "leaderElection": {"leaderElect": False},
        "clientConnection": {"qps": QPS, "burst": BURST},
    }
    plane.install(server.serving(each, name) for each in operator.webhooks)
    words = [str(operator.binary), f"--config={name}.json", f"--kubeconfig={plane.kubeconfig}"]
    files = {f"{name}.json": configuration | own}
    plane.spawn(Command(name, words, f"http://{health}/readyz", files, {"TMPDIR": str(home)})).await_ready()
