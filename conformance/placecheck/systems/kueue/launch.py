"""What Kueue needs in order to start, and what it says as it does."""

import json
import re
from collections.abc import Collection, Iterator, Mapping, Sequence
from pathlib import Path

from placecheck.errors import InputError
from placecheck.jobs import KINDS
from placecheck.jobs.sparkapplication import SPARK_GATE
from placecheck.kube.documents import kubectl_scalar, read_source
from placecheck.kube.manifests import Manifests
from placecheck.kube.objects import Obj, dig, merged, new_namespace, replacement
from placecheck.model.programs import BURST, QPS, Command
from placecheck.model.settings import OUTSIDER
from placecheck.model.steps import Settings
from placecheck.systems.kueue.integrations import FRAMEWORKS
from placecheck.targets.live.crds import CRD
from placecheck.targets.live.launcher import Launcher
from placecheck.targets.live.webhooks import WEBHOOK_KINDS, WebhookServer

NAMESPACE = "kueue-system"
# A build refuses to start with an integration that it lacks, and not every supported release has these.
_LATER_KINDS = ("RayService", "SparkApplication")
# Kueue's own default is one worker for each kind, which no installation uses.
_WORKERS = {"Job.batch": 5, "Pod": 5, "Workload.kueue.x-k8s.io": 10, "ClusterQueue.kueue.x-k8s.io": 5}


def configuration(settings: Settings, known_kinds: Collection[str]) -> Obj:
    """With which placecheck starts Kueue, on any target. The build's manifests show it to know `known_kinds`."""
    frameworks = [name for kind, name in FRAMEWORKS.items() if kind in known_kinds or kind not in _LATER_KINDS]
    if not settings.gates.get(SPARK_GATE):
        frameworks = [name for name in frameworks if name != FRAMEWORKS["SparkApplication"]]
    defaults = {
        "apiVersion": "config.kueue.x-k8s.io/v1beta2",
        "controller": {"groupKindConcurrency": _WORKERS},
        "clientConnection": {"qps": QPS, "burst": BURST},
    }
    enforced = {
        "kind": "Configuration",
        "leaderElection": {"leaderElect": False},
        "integrations": {"frameworks": frameworks},
        "featureGates": dict(settings.gates),
    }
    return defaults | settings.config | enforced


def _files(paths: Sequence[Path]) -> Iterator[Path]:
    """A release's manifests as they are, and of a checkout the parts that its kustomization would assemble."""
    for path in paths:
        components = path / "config" / "components"
        if components.is_dir():
            yield from (components / "crd" / "bases", components / "webhook" / "manifests.yaml")
            kustomization = read_source(components / "crd" / "kustomization.yaml").documents(kubectl_scalar)
            patches = dig(kustomization, 0, "patches", default=())
            yield from (components / "crd" / patch["path"] for patch in patches if dig(patch, "path"))
        else:
            yield path


def _blind_to_outsiders(hook: Obj) -> Obj:
    """A pod with that label stands for one that was there before Kueue, which would else take it for a job."""
    terms = dig(hook, "objectSelector", "matchExpressions", default=())
    return merged(
        hook, {"objectSelector": {"matchExpressions": [*terms, {"key": OUTSIDER, "operator": "DoesNotExist"}]}}
    )


def _kinds_with_webhooks(objects: Sequence[Obj]) -> set[str]:
    rules = (rule for obj in objects for hook in obj.get("webhooks", ()) for rule in hook.get("rules", ()))
    guarded = {resource for rule in rules for resource in rule.get("resources", ())}
    return {name for name, kind in KINDS.items() if kind.schema.plural in guarded}


class LocalKueue(Launcher):
    system = "kueue"
    log_flag = "--zap-log-level"

    @staticmethod
    def read_manifests(paths: Sequence[Path]) -> list[Obj]:
        """Kueue's CRDs and its webhook configurations."""
        crds: dict[str, Obj] = {}
        webhooks = []
        for obj in Manifests({}).read(_files(paths)).others:
            name = dig(obj, "metadata", "name", default="")
            if obj["kind"] == CRD and name.endswith(".kueue.x-k8s.io"):
                crds[name] = merged(crds.get(name, {}), obj)
            elif obj["kind"] in WEBHOOK_KINDS:
                webhooks.append(obj)
        versions = [each.get("name") for each in dig(crds, "workloads.kueue.x-k8s.io", "spec", "versions", default=())]
        if not versions or len(webhooks) != 2:
            found = ", ".join(map(str, paths))
            raise InputError(
                f"{found}: expected Kueue's CRDs and two webhook configurations, as in manifests.yaml or a checkout"
            )
        if "v1beta2" not in versions:
            raise InputError(
                "these manifests do not serve kueue.x-k8s.io/v1beta2; placecheck needs Kueue v0.15 or later"
            )
        return [*(crd for crd in crds.values() if dig(crd, "spec", "versions")), *webhooks]

    def install(self, objects: Sequence[Obj]) -> None:
        """Kueue keeps a certificate that it finds in its secret, if that is valid for its authority and its service.

        Its certificate management stays on because, when off, it reads from a directory that only root can write.
        """
        self._known_kinds = _kinds_with_webhooks(objects)
        folder = self.host.directory / "kueue-certificates"
        self._server = WebhookServer(self.host, folder, "kueue-ca", f"kueue-webhook-service.{NAMESPACE}.svc")
        certificate, key = self._server.encoded("tls.crt"), self._server.encoded("tls.key")
        secret = {
            "apiVersion": "v1",
            "kind": "Secret",
            "metadata": {"name": "kueue-webhook-server-cert", "namespace": NAMESPACE},
            "data": {"ca.crt": certificate, "ca.key": key, "tls.crt": certificate, "tls.key": key},
        }
        own = (self._local_crd(obj) if obj["kind"] == CRD else self._local_webhooks(obj) for obj in objects)
        self.host.install([new_namespace(NAMESPACE), secret, *own])

    def _local_crd(self, crd: Obj) -> Obj:
        if self.host.lean:
            # The API server decodes and converts every change once for each version, whether or not anybody reads that.
            versions = [each for each in crd["spec"]["versions"] if each.get("storage") or each["name"] == "v1beta2"]
            crd = merged(crd, {"spec": {"versions": versions}})
        if hook := dig(crd, "spec", "conversion", "webhook"):
            crd = merged(crd, {"spec": {"conversion": {"webhook": replacement(hook, self._server.redirected(hook))}}})
        return crd

    def _local_webhooks(self, obj: Obj) -> Obj:
        name = f"kueue-{obj['kind'].removesuffix('WebhookConfiguration').lower()}-webhook-configuration"
        return self._server.serving(obj | {"webhooks": list(map(_blind_to_outsiders, obj.get("webhooks", ())))}, name)

    def command(self, settings: Settings) -> Command:
        """With the user's configuration, except that all that listens is bound to loopback or switched off."""
        health = f"127.0.0.1:{self.host.free_port()}"
        enforced = {
            "namespace": NAMESPACE,
            "health": {"healthProbeBindAddress": health},
            "metrics": {"bindAddress": "0"},
            "webhook": {"host": "127.0.0.1", "port": self._server.port, "certDir": str(self._server.folder)},
            "internalCertManagement": {"enable": True},
            "featureGates": {**settings.gates, "VisibilityOnDemand": False},
        }
        config = merged(configuration(settings, self._known_kinds) | enforced, {"pprofBindAddress": None})
        # Level 2 is the one that Kueue ships with, and the first at which it lists its gates.
        flags = ["--config=kueue.json", f"--kubeconfig={self.kubeconfig}", f"{self.log_flag}=2"]
        return Command("kueue", [self.binary, *flags], f"http://{health}/readyz", {"kueue.json": config})

    @staticmethod
    def reported(log: str) -> tuple[str, Mapping[str, bool]]:
        version, gates = re.search(r'"gitVersion": ?"([^"]*)"', log), re.search(r'"featureGates": ?(\{[^{}]*\})', log)
        return version[1] if version else "", json.loads(gates[1]) if gates else {}
