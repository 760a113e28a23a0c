"""Installing and starting the user's koord-scheduler on a local control plane."""

import json
from collections.abc import Callable, Mapping, Sequence
from pathlib import Path

from placecheck.errors import InputError, TargetError, UnsupportedError
from placecheck.kube.manifests import Manifests
from placecheck.kube.objects import Obj, dig, merged
from placecheck.model.options import Supplied
from placecheck.model.protocols import Host, Process
from placecheck.model.steps import Settings
from placecheck.systems.koordinator.schemas import NETWORK
from placecheck.systems.koordinator.startup import configuration, flags, refused_gate, version_in

CHECKOUT_CRDS = Path("config", "crd", "bases")
# Where ElasticQuota keeps its own objects, if the user's profile has it.
NAMESPACE = {"apiVersion": "v1", "kind": "Namespace", "metadata": {"name": "koordinator-system"}}
# Without one of these the scheduler waits for ever, while it reports that it is healthy.
_NEEDED = (NETWORK, "PodGroup", "Reservation", "Device")


def read_crds(paths: Sequence[Path]) -> list[Obj]:
    files = [path / CHECKOUT_CRDS if (path / CHECKOUT_CRDS).is_dir() else path for path in paths]
    return [obj for obj in Manifests({}).read(files).others if obj["kind"] == "CustomResourceDefinition"]


def complete(crds: Sequence[Obj], paths: Sequence[Path]) -> list[Obj]:
    by_kind = {dig(crd, "spec", "names", "kind"): crd for crd in crds}
    if missing := [kind for kind in _NEEDED if kind not in by_kind]:
        raise InputError(
            f"{', '.join(map(str, paths))}: there is no CRD for {', '.join(missing)}; "
            "give a checkout of Koordinator v1.7 or later, or its rendered Helm chart"
        )
    return list(by_kind.values())


def installer(supplied: Supplied) -> Callable[[Host], "LocalKoordinator"]:
    if supplied.binary is None or not supplied.manifests:
        raise InputError(
            "the local target needs koord-scheduler's binary and Koordinator's CRDs: "
            "give --koordinator-bin and --koordinator-manifests"
        )
    if not supplied.binary.is_file():
        raise InputError(f"{supplied.binary}: no such file")
    binary, crds = supplied.binary.resolve(), complete(read_crds(supplied.manifests), supplied.manifests)
    return lambda host: LocalKoordinator(host, binary, supplied.settings, crds)


class LocalKoordinator:
    def __init__(self, host: Host, binary: Path, requested: Settings, crds: Sequence[Obj]) -> None:
        self._host, self._binary, self._requested = host, binary, requested
        self._process: Process | None = None
        self._port = host.free_port()
        host.install([NAMESPACE, *crds])

    def start(self, settings: Settings) -> tuple[str, Mapping[str, bool]]:
        if self._process:
            self._process.stop()
        path = self._host.directory / "koord-scheduler.json"
        connection = {"clientConnection": {"kubeconfig": str(self._host.kubeconfig)}}
        path.write_text(json.dumps(merged(configuration(settings), connection)))
        # By default it serves its state to every interface, without authentication.
        listeners = ["--address=127.0.0.1", f"--port={self._port}", "--bind-address=127.0.0.1", "--secure-port=0"]
        command = [str(self._binary), f"--config={path}", *listeners, *flags(settings)]
        self._process = self._host.spawn("koord-scheduler", command)
        try:
            # Unlike /healthz, this answers only once the caches are filled.
            self._process.await_ready(f"http://127.0.0.1:{self._port}/apis/v1/__services__")
        except TargetError:
            gate = refused_gate(self._process.log())
            if gate and gate not in self._requested.gates:
                self._process.stop()
                raise UnsupportedError(f"this build cannot switch the feature gate {gate}") from None
            raise
        return version_in(self._process.log()) or "unknown", {}
