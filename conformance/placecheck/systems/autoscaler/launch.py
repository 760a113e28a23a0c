"""Starting the user's autoscaler on a local control plane, where it can reach no cloud."""

import json
import re
from collections.abc import Callable, Mapping, Sequence
from pathlib import Path

from placecheck.errors import InputError, TargetError, UnsupportedError
from placecheck.jobs.provisioning import KIND
from placecheck.kube.manifests import Manifests
from placecheck.kube.objects import Obj, dig
from placecheck.model.options import Supplied
from placecheck.model.protocols import Host, Process
from placecheck.model.steps import Settings
from placecheck.systems.autoscaler.log import LogReader
from placecheck.systems.autoscaler.loops import LOOP_LOG
from placecheck.systems.autoscaler.settings import flags

NAMESPACE = "placecheck-autoscaler"
_CRD_FOLDERS = (Path("cluster-autoscaler", "apis", "config", "crd"), Path("apis", "config", "crd"))
# No node has this label, so there is no node group to grow, to shrink, or to delete at the end.
_PROVIDER = {"readNodesFrom": "cluster", "nodegroups": {"fromNodeLabelKey": "placecheck.test/no-node-group"}}
_FIXED_FLAGS = (
    # Its default provider looks for a cloud's credentials and metadata service.
    "--cloud-provider=kwok",
    "--enable-provisioning-requests",
    f"--namespace={NAMESPACE}",
    "--leader-elect=false",
    "--write-status-configmap=false",
    "--scan-interval=40ms",
    # Otherwise it stops working in a cluster with many failed nodes.
    "--ok-total-unready-count=1000000",
    # The lines that say where a loop begins, and which request was updated.
    "--v=1",
    "--vmodule=static_autoscaler=4,client=4",
)


def read_crd(paths: Sequence[Path]) -> Obj:
    files = [next((path / each for each in _CRD_FOLDERS if (path / each).is_dir()), path) for path in paths]
    for obj in Manifests({}).read(files).others:
        if obj["kind"] == "CustomResourceDefinition" and dig(obj, "spec", "names", "kind") == KIND:
            return obj
    raise InputError(f"{', '.join(map(str, paths))}: there is no CRD for {KIND}; give it, or the autoscaler's checkout")


def _loop_log_crd() -> Obj:
    group, version = LOOP_LOG.api_versions[0].split("/")
    schema = {"openAPIV3Schema": {"type": "object", "x-kubernetes-preserve-unknown-fields": True}}
    return {
        "apiVersion": "apiextensions.k8s.io/v1",
        "kind": "CustomResourceDefinition",
        "metadata": {"name": f"{LOOP_LOG.plural}.{group}"},
        "spec": {
            "group": group,
            "names": {"kind": LOOP_LOG.kind, "plural": LOOP_LOG.plural},
            "scope": "Cluster",
            "versions": [{"name": version, "served": True, "storage": True, "schema": schema}],
        },
    }


def installer(supplied: Supplied) -> Callable[[Host], "LocalAutoscaler"]:
    if supplied.binary is None or not supplied.manifests:
        raise InputError(
            "the local target needs the autoscaler's binary and its CRD: "
            "give --autoscaler-bin and --autoscaler-manifests"
        )
    if not supplied.binary.is_file():
        raise InputError(f"{supplied.binary}: no such file")
    binary, crd = supplied.binary.resolve(), read_crd(supplied.manifests)
    return lambda host: LocalAutoscaler(host, binary, crd)


class LocalAutoscaler:
    def __init__(self, host: Host, binary: Path, crd: Obj) -> None:
        self._host, self._binary = host, binary
        self._process: Process | None = None
        self.log = LogReader()
        provider = {
            "apiVersion": "v1",
            "kind": "ConfigMap",
            "metadata": {"name": "kwok-provider-config", "namespace": NAMESPACE},
            "data": {"config": json.dumps(_PROVIDER)},
        }
        namespace = {"apiVersion": "v1", "kind": "Namespace", "metadata": {"name": NAMESPACE}}
        host.install([namespace, provider, crd, _loop_log_crd()])

    @property
    def is_running(self) -> bool:
        return self._process is not None

    def stop(self) -> None:
        if self._process:
            self._process.stop()
            self.log.read()
        self._process = None

    def start(self, settings: Settings) -> tuple[str, Mapping[str, bool]]:
        self.stop()
        address, kubeconfig = f"127.0.0.1:{self._host.free_port()}", str(self._host.kubeconfig)
        command = [
            str(self._binary),
            *flags(settings),
            *_FIXED_FLAGS,
            f"--address={address}",
            f"--kubeconfig={kubeconfig}",
        ]
        # The provider makes a client of its own, and for that it reads the variable and not the flag.
        env = {"KUBECONFIG": kubeconfig, "KWOK_PROVIDER_MODE": "local", "POD_NAMESPACE": NAMESPACE}
        process = self._process = self._host.spawn("cluster-autoscaler", command, env)
        self.log.follow(process)
        try:
            process.await_ready(f"http://{address}/health-check")
        except TargetError:
            if refused := re.search(r"unknown flag: \S+|unrecognized feature gate: \w+", process.log()):
                self.stop()
                raise UnsupportedError(f"this build says: {refused[0]}") from None
            raise
        version = re.search(r"\] Cluster Autoscaler (\S+)", process.log())
        return version[1] if version else "unknown", {}
