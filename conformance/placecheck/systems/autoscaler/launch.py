"""Starting the user's autoscaler on a local control plane, where it can reach no cloud."""

import json
import re
from collections.abc import Mapping, Sequence
from functools import cached_property
from pathlib import Path

from placecheck.errors import InputError
from placecheck.jobs.provisioning import KIND
from placecheck.kube.objects import Obj, dig, new_namespace
from placecheck.model.build import Build
from placecheck.model.programs import Command
from placecheck.model.protocols import CrdReader, LiveApi
from placecheck.model.steps import Plan, Settings
from placecheck.systems.autoscaler.log import LogReader
from placecheck.systems.autoscaler.loops import LOOP_LOG
from placecheck.systems.autoscaler.settings import flags, switches_of
from placecheck.targets.live.crds import crds_in, minimal_crd
from placecheck.targets.live.launcher import Launcher

NAMESPACE = "placecheck-autoscaler"
CRD_FOLDERS = (Path("cluster-autoscaler", "apis", "config", "crd"), Path("apis", "config", "crd"))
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


class LocalAutoscaler(Launcher):
    system = "autoscaler"
    log_flag = "--v"

    @cached_property
    def log(self) -> LogReader:
        """Of all its starts."""
        return LogReader()

    @staticmethod
    def read_manifests(paths: Sequence[Path]) -> list[Obj]:
        crd = next((each for each in crds_in(paths, *CRD_FOLDERS) if dig(each, "spec", "names", "kind") == KIND), None)
        if crd is None:
            given = ", ".join(map(str, paths))
            raise InputError(f"{given}: there is no CRD for {KIND}; give it, or the autoscaler's checkout")
        provider = {
            "apiVersion": "v1",
            "kind": "ConfigMap",
            "metadata": {"name": "kwok-provider-config", "namespace": NAMESPACE},
            "data": {"config": json.dumps(_PROVIDER)},
        }
        return [new_namespace(NAMESPACE), provider, crd, minimal_crd(LOOP_LOG)]

    def command(self, settings: Settings) -> Command:
        address = f"127.0.0.1:{self.host.free_port()}"
        return Command(
            "cluster-autoscaler",
            [self.binary, *flags(settings), *_FIXED_FLAGS, f"--address={address}", f"--kubeconfig={self.kubeconfig}"],
            ready=f"http://{address}/health-check",
            # The provider makes a client of its own, and for that it reads the variable and not the flag.
            env={"KUBECONFIG": str(self.kubeconfig), "KWOK_PROVIDER_MODE": "local", "POD_NAMESPACE": NAMESPACE},
        )

    @staticmethod
    def reported(log: str) -> tuple[str, Mapping[str, bool]]:
        version = re.search(r"\] Cluster Autoscaler (\S+)", log)
        return version[1] if version else "", {}

    def refusal(self, log: str, settings: Settings) -> str | None:
        """Its switches are flags, and an older build does not know them all."""
        flag = re.search(r"unknown flag: \S+", log)
        return f"this build says: {flag[0]}" if flag else super().refusal(log, settings)

    def start(self, settings: Settings) -> tuple[str, Mapping[str, bool]]:
        reported = super().start(settings)
        self.log.follow(self.process)
        return reported

    def stop(self) -> None:
        """The next start begins the log anew, so this one is read to its end."""
        super().stop()
        self.log.read()
        self.log.follow(None)


def shown_by_starting(settings: Settings) -> frozenset[str]:
    """It does not start with a flag that it does not know. Ours for the backoff came with batches and `noRetry`."""
    always = frozenset({"batches", "no-retry"})
    return always | {"processor-instance"} if "instance" in switches_of(settings.config).model_fields_set else always


class AutoscalerDetector:
    def __init__(self, api: LiveApi, crd_named: CrdReader) -> None:
        """Nothing has to be asked of the cluster."""

    def features(self, plan: Plan, build: Build) -> frozenset[str]:
        return shown_by_starting(build.settings)
