"""Starting the user's operators on a local control plane. None of them can be reached from another machine."""

import json
from collections.abc import Callable, Sequence
from urllib.parse import urlsplit

from placecheck.kube.objects import Obj, holds
from placecheck.model.programs import BURST, QPS, Command
from placecheck.targets.live import own_network, probes
from placecheck.targets.live.control_plane import ControlPlane
from placecheck.targets.live.operator_inputs import Operator
from placecheck.targets.live.webhooks import WebhookServer

_RATES = (f"--kube-api-qps={QPS}", f"--kube-api-burst={BURST}")


def start_operators(plane: ControlPlane, operators: Sequence[Operator]) -> None:
    """Their CRDs must be served, and the system's webhooks not yet installed."""
    for operator in operators:
        _STARTERS[operator.program.kind](plane, operator)


def _start_job_controller(plane: ControlPlane, operator: Operator) -> None:
    """With the garbage collector, which removes the services, config maps and secrets that operators make."""
    flags = ["--controllers=job,garbagecollector", "--secure-port=0", "--leader-elect=false", *_RATES]
    words = [str(operator.binary), f"--kubeconfig={plane.kubeconfig}", *flags]
    template = {"spec": {"restartPolicy": "Never", "containers": probes.CONTAINERS}}
    job = {"metadata": {"name": probes.NAME}, "spec": {"suspend": True, "template": template}}
    with plane.trial("/apis/batch/v1/namespaces/default/jobs", job) as latest:
        plane.spawn(Command(operator.program.name, words, lambda _: holds(latest(), "Suspended"))).await_ready()


def _start_mpi_operator(plane: ControlPlane, operator: Operator) -> None:
    """It opens port 8080 on every interface, and has no flag against that."""
    rates = [*_RATES, f"--controller-queue-rate-limit={QPS}", f"--controller-queue-burst={BURST}"]
    flags = [f"--kubeConfig={plane.kubeconfig}", "--lock-namespace=default", "--monitoring-port=0", *rates]
    port = urlsplit(json.loads(plane.kubeconfig.read_text())["clusters"][0]["cluster"]["server"]).port
    words = own_network.command(port, [str(operator.binary), *flags])
    plane.spawn(Command(operator.program.name, words, lambda own: "Started workers" in own.log())).await_ready()


def _start_jobset(plane: ControlPlane, operator: Operator) -> None:
    own = {"apiVersion": "config.jobset.x-k8s.io/v1alpha1", "internalCertManagement": {"enable": False}}
    _start_manager(plane, operator, own)


def _start_trainer(plane: ControlPlane, operator: Operator) -> None:
    own = {
        "apiVersion": "config.trainer.kubeflow.org/v1alpha1",
        "certManagement": {"enable": False},
        # The server behind this gate listens on every interface.
        "featureGates": {"TrainJobStatus": False},
    }
    _start_manager(plane, operator, own)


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


_STARTERS: dict[str, Callable[[ControlPlane, Operator], None]] = {
    "Job": _start_job_controller,
    "MPIJob": _start_mpi_operator,
    "JobSet": _start_jobset,
    "TrainJob": _start_trainer,
}
