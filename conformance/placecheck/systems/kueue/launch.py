"""Installing and starting the user's Kueue binary on a local control plane."""

import base64
import json
from collections.abc import Callable, Iterator, Mapping, Sequence
from pathlib import Path

from placecheck.errors import InputError, TargetError, UnsupportedError
from placecheck.kube.documents import kubectl_scalar, read_source
from placecheck.kube.manifests import Manifests
from placecheck.kube.objects import Obj, dig, merged
from placecheck.model.demands import OUTSIDER
from placecheck.model.options import Supplied
from placecheck.model.protocols import Host, Process
from placecheck.model.steps import Settings
from placecheck.systems.kueue.startup import configuration, refused_gate, version_and_gates

NAMESPACE = "kueue-system"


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


def read_installation(paths: Sequence[Path]) -> tuple[list[Obj], list[Obj]]:
    """Kueue's CRDs and its webhook configurations. Nothing else in its manifests is needed."""
    crds: dict[str, Obj] = {}
    webhooks = []
    for obj in Manifests({}).read(_files(paths)).others:
        name = dig(obj, "metadata", "name", default="")
        if obj["kind"] == "CustomResourceDefinition" and name.endswith(".kueue.x-k8s.io"):
            crds[name] = merged(crds.get(name, {}), obj)
        elif obj["kind"] in ("MutatingWebhookConfiguration", "ValidatingWebhookConfiguration"):
            webhooks.append(obj)
    versions = [each.get("name") for each in dig(crds, "workloads.kueue.x-k8s.io", "spec", "versions", default=())]
    if not versions or len(webhooks) != 2:
        found = ", ".join(map(str, paths))
        raise InputError(
            f"{found}: expected Kueue's CRDs and two webhook configurations, as in manifests.yaml or a checkout"
        )
    if "v1beta2" not in versions:
        raise InputError("these manifests do not serve kueue.x-k8s.io/v1beta2; placecheck needs Kueue v0.15 or later")
    return [crd for crd in crds.values() if dig(crd, "spec", "versions")], webhooks


def _without_old_versions(crd: Obj) -> Obj:
    """The API server decodes and converts every change once for each version, whether or not anybody reads that."""
    versions = [each for each in crd["spec"]["versions"] if each.get("storage") or each["name"] == "v1beta2"]
    return merged(crd, {"spec": {"versions": versions}})


def _blind_to_outsiders(hook: Obj) -> Obj:
    """A pod with that label stands for one that was there before Kueue, which would else take it for a job."""
    terms = dig(hook, "objectSelector", "matchExpressions", default=())
    return merged(
        hook, {"objectSelector": {"matchExpressions": [*terms, {"key": OUTSIDER, "operator": "DoesNotExist"}]}}
    )


def installer(supplied: Supplied) -> Callable[[Host], "LocalKueue"]:
    if supplied.binary is None or not supplied.manifests:
        raise InputError("the local target needs Kueue's binary and manifests: give --kueue-bin and --kueue-manifests")
    if not supplied.binary.is_file():
        raise InputError(f"{supplied.binary}: no such file")
    binary, (crds, webhooks) = supplied.binary.resolve(), read_installation(supplied.manifests)
    return lambda host: LocalKueue(host, binary, supplied.settings, crds, webhooks)


class LocalKueue:
    def __init__(
        self, host: Host, binary: Path, requested: Settings, crds: Sequence[Obj], webhooks: Sequence[Obj]
    ) -> None:
        self._host, self._binary, self._requested = host, binary, requested
        self._process: Process | None = None
        self._webhook_port = host.free_port()
        self._certificates = host.directory / "kueue-certificates"
        self._install(crds, webhooks)

    def _install(self, crds: Sequence[Obj], webhooks: Sequence[Obj]) -> None:
        """Kueue keeps a certificate that it finds in its secret, provided that it is valid for its own names.

        Its certificate management stays on because, when off, it reads from a directory that only root can write.
        """
        files = self._host.issue("kueue-ca", [f"kueue-webhook-service.{NAMESPACE}.svc"])
        encoded = {name: base64.b64encode(content).decode() for name, content in files.items()}
        self._certificates.mkdir()
        for name in ("tls.crt", "tls.key"):
            (self._certificates / name).write_bytes(files[name])

        def by_url(client: Obj) -> Obj:
            url = f"https://127.0.0.1:{self._webhook_port}{dig(client, 'service', 'path', default='')}"
            return {"service": None, "url": url, "caBundle": encoded["ca.crt"]}

        objects: list[Obj] = [
            {"apiVersion": "v1", "kind": "Namespace", "metadata": {"name": NAMESPACE}},
            {
                "apiVersion": "v1",
                "kind": "Secret",
                "metadata": {"name": "kueue-webhook-server-cert", "namespace": NAMESPACE},
                "data": encoded,
            },
        ]
        served = map(_without_old_versions, crds) if self._host.lean else crds
        for crd in served:
            client = dig(crd, "spec", "conversion", "webhook", "clientConfig")
            objects.append(
                merged(crd, {"spec": {"conversion": {"webhook": {"clientConfig": by_url(client)}}}}) if client else crd
            )
        for each in webhooks:
            name = f"kueue-{each['kind'].removesuffix('WebhookConfiguration').lower()}-webhook-configuration"
            hooks = [
                merged(_blind_to_outsiders(hook), {"clientConfig": by_url(hook.get("clientConfig", {}))})
                for hook in each.get("webhooks", ())
            ]
            objects.append({**each, "metadata": {"name": name}, "webhooks": hooks})
        self._host.install(objects)

    def _configuration(self, settings: Settings, health_port: int) -> Obj:
        """The user's configuration, with everything that listens bound to loopback or switched off."""
        enforced = {
            "namespace": NAMESPACE,
            "health": {"healthProbeBindAddress": f"127.0.0.1:{health_port}"},
            "metrics": {"bindAddress": "0"},
            "webhook": {"host": "127.0.0.1", "port": self._webhook_port, "certDir": str(self._certificates)},
            "internalCertManagement": {"enable": True},
            "featureGates": {**settings.gates, "VisibilityOnDemand": False},
        }
        return merged(configuration(settings) | enforced, {"pprofBindAddress": None})

    def start(self, settings: Settings) -> tuple[str, Mapping[str, bool]]:
        if self._process:
            self._process.stop()
        port, path = self._host.free_port(), self._host.directory / "kueue.json"
        path.write_text(json.dumps(self._configuration(settings, port)))
        # Level 2 is the one that Kueue ships with, and the first at which it lists its gates.
        command = [str(self._binary), f"--config={path}", f"--kubeconfig={self._host.kubeconfig}", "--zap-log-level=2"]
        self._process = self._host.spawn("kueue", command)
        try:
            self._process.await_ready(f"http://127.0.0.1:{port}/readyz")
        except TargetError:
            gate = refused_gate(self._process.log())
            if gate and gate not in {*self._requested.gates, "VisibilityOnDemand"}:
                self._process.stop()
                raise UnsupportedError(f"this build cannot switch the feature gate {gate}") from None
            raise
        version, gates = version_and_gates(self._process.log())
        return version or "unknown", gates
