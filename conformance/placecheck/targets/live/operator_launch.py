"""Starting the user's operators on a local control plane. None of them can be reached from another machine."""

import base64
import json
from collections.abc import Callable, Sequence
from pathlib import Path
from urllib.parse import urlsplit

from placecheck.kube.objects import Obj, dig, holds, merged
from placecheck.targets.live import own_network
from placecheck.targets.live.control_plane import ControlPlane
from placecheck.targets.live.operator_inputs import Operator

# Their defaults, as low as 5 requests a second, are meant for an API server that others share.
_QPS, _BURST = 1000, 2000


def start_operators(plane: ControlPlane, operators: Sequence[Operator]) -> None:
    """Their CRDs must be served, and the system's webhooks not yet installed."""
    for operator in operators:
        _STARTERS[operator.program.kind](plane, operator)


def _start_job_controller(plane: ControlPlane, operator: Operator) -> None:
    """With the garbage collector, which removes the services, config maps and secrets that operators make."""
    flags = [
        f"--kubeconfig={plane.kubeconfig}",
        "--controllers=job,garbagecollector",
        "--secure-port=0",
        "--leader-elect=false",
        f"--kube-api-qps={_QPS}",
        f"--kube-api-burst={_BURST}",
    ]
    process = plane.spawn(operator.program.name, [str(operator.binary), *flags], under_test=False)
    # It has no port to ask. That it takes note of a suspended Job shows that it is at work.
    jobs, name = "/apis/batch/v1/namespaces/default/jobs", "placecheck-probe"
    template = {"spec": {"restartPolicy": "Never", "containers": [{"name": "probe", "image": "pause"}]}}
    plane.client.request("POST", jobs, {"metadata": {"name": name}, "spec": {"suspend": True, "template": template}})
    process.await_true(lambda: holds(plane.client.request("GET", f"{jobs}/{name}"), "Suspended"))
    plane.client.request("DELETE", f"{jobs}/{name}", {"propagationPolicy": "Background"})


def _start_mpi_operator(plane: ControlPlane, operator: Operator) -> None:
    """It opens port 8080 on every interface, and has no flag against that."""
    flags = [
        f"--kubeConfig={plane.kubeconfig}",
        "--lock-namespace=default",
        "--monitoring-port=0",
        f"--kube-api-qps={_QPS}",
        f"--kube-api-burst={_BURST}",
        f"--controller-queue-rate-limit={_QPS}",
        f"--controller-queue-burst={_BURST}",
    ]
    port = urlsplit(json.loads(plane.kubeconfig.read_text())["clusters"][0]["cluster"]["server"]).port
    command = own_network.command(port, [str(operator.binary), *flags])
    process = plane.spawn(operator.program.name, command, under_test=False)
    process.await_true(lambda: "Started workers" in process.log())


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
    name, webhook_port, health_port = operator.program.name, plane.free_port(), plane.free_port()
    home = plane.directory / name
    authority = _write_certificate(plane, name, home / "k8s-webhook-server" / "serving-certs")
    configuration = {
        "kind": "Configuration",
        "webhook": {"host": "127.0.0.1", "port": webhook_port},
        "health": {"healthProbeBindAddress": f"127.0.0.1:{health_port}"},
        "metrics": {"bindAddress": "0"},
        "leaderElection": {"leaderElect": False},
        "clientConnection": {"qps": _QPS, "burst": _BURST},
    }
    (home / "config.json").write_text(json.dumps(configuration | own))
    plane.install(_by_url(each, name, webhook_port, authority) for each in operator.webhooks)
    command = [str(operator.binary), f"--config={home / 'config.json'}", f"--kubeconfig={plane.kubeconfig}"]
    process = plane.spawn(name, command, {"TMPDIR": str(home)}, under_test=False)
    process.await_ready(f"http://127.0.0.1:{health_port}/readyz")


def _write_certificate(plane: ControlPlane, name: str, directory: Path) -> bytes:
    """Returns that of its authority."""
    files = plane.issue(f"{name}-ca", [])
    directory.mkdir(parents=True)
    for each in ("tls.crt", "tls.key"):
        (directory / each).write_bytes(files[each])
    return files["ca.crt"]


def _by_url(configuration: Obj, name: str, port: int, authority: bytes) -> Obj:
    hooks = []
    for hook in configuration["webhooks"]:
        url = f"https://127.0.0.1:{port}{dig(hook, 'clientConfig', 'service', 'path', default='')}"
        client = {"service": None, "url": url, "caBundle": base64.b64encode(authority).decode()}
        hooks.append(merged(hook, {"clientConfig": client}))
    return {**configuration, "metadata": {"name": name}, "webhooks": hooks}


_STARTERS: dict[str, Callable[[ControlPlane, Operator], None]] = {
    "Job": _start_job_controller,
    "MPIJob": _start_mpi_operator,
    "JobSet": _start_jobset,
    "TrainJob": _start_trainer,
}
