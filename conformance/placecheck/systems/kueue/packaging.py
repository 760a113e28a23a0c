"""Kueue in a cluster: its Deployment and ConfigMap, from any manifests, and keeping one run's objects apart."""

from collections.abc import Collection, Mapping

from placecheck.jobs import podgroup
from placecheck.kube import go_flags
from placecheck.kube.deployments import command_line, image_of, without_flag
from placecheck.kube.objects import Obj, annotations_of, dig, labels_of, merged
from placecheck.model.clusters import Isolation
from placecheck.model.packaging import Identity, Packaging
from placecheck.model.steps import Settings
from placecheck.systems.kueue import launch, names
from placecheck.systems.kueue.integrations import FRAMEWORKS
from placecheck.systems.kueue.settings import HARMLESS_FIELDS, settings_of

# JobSet and LeaderWorkerSet have a Configuration too, in a file of the same name.
_GROUP = "config.kueue.x-k8s.io/"
# What ties the configuration to the Deployment's ports, probes and certificates.
_WIRING = ("namespace", "health", "metrics", "webhook", "internalCertManagement", "tls", "visibilityServer")
# Of a running build. Its `integrations` are kept as the kinds that it ignores.
_NOT_KEPT = HARMLESS_FIELDS | {"integrations"}


def _flagged_gates(container: Obj) -> dict[str, bool]:
    """To Kueue the flag is plain text, so a second one replaces the first and does not add to it."""
    return go_flags.gates(go_flags.values(command_line(container), "feature-gates")[-1:])


class KueuePackaging(Packaging):
    title = "Kueue"
    labels: Mapping[str, str] = {"app.kubernetes.io/name": "kueue", "control-plane": "controller-manager"}
    container = "manager"
    kind = "Configuration"

    def is_config_file(self, name: str, text: str) -> bool:
        return name == "controller_manager_config.yaml" or f"apiVersion: {_GROUP}" in text

    def given(self, document: Obj) -> Settings:
        return settings_of(document, {})

    def stated(self, document: Obj) -> Settings | None:
        return self.given(document) if str(document.get("apiVersion")).startswith(_GROUP) else None

    def flagged(self, deployment: Obj, container: Obj) -> Settings | None:
        is_kueue = (
            self.labels.items() <= labels_of(deployment).items()
            or image_of(container)[0] == "kueue"
            or dig(deployment, "metadata", "name", default="").endswith("kueue-controller-manager")
        )
        return Settings(_flagged_gates(container)) if is_kueue else None

    def identity(self, container: Obj, configuration: Obj, log: str) -> Identity:
        bearing = {name: value for name, value in configuration.items() if name not in _NOT_KEPT}
        # The version of the file matters only to the meaning of these sections.
        if not bearing.keys() & {"fairSharing", "waitForPodsReady"}:
            bearing.pop("apiVersion", None)
        version, gates = launch.LocalKueue.reported(log)
        enabled = dig(configuration, "integrations", "frameworks", default=())
        ignored = frozenset(kind for kind, framework in FRAMEWORKS.items() if framework not in enabled)
        return Identity(version, settings_of(bearing, _flagged_gates(container)), gates, ignored)

    def rewritten(self, container: Obj, configuration: Obj, settings: Settings) -> tuple[Obj, Obj]:
        """Kueue refuses to start if it has gates both in a flag and in its configuration."""
        wiring = {name: configuration[name] for name in _WIRING if name in configuration}
        enabled = dig(configuration, "integrations", "frameworks", default=())
        known = [kind for kind, framework in FRAMEWORKS.items() if framework in enabled]
        return without_flag(container, "feature-gates"), launch.configuration(settings, known) | wiring


PACKAGING = KueuePackaging()


class KueueIsolation(Isolation):
    side_by_side = True
    references: Collection[tuple[str, str]] = (
        *(("spec", field) for field in ("topologyName", "cohortName", "cohort", "parentName", "clusterQueue")),
        *(("flavors", "name"), ("priorityClassRef", "name"), ("labels", names.PRIORITY_CLASS)),
        *(("spec", "admissionChecks"), ("admissionChecks", "name"), ("admissionChecks", "onFlavors")),
    )
    webhooks = r".*\.(kb\.io|kubeflow\.org)"

    def isolated(self, obj: Obj, labels: Mapping[str, str], toleration: Obj) -> Obj:
        spec = obj.get("spec") or {}
        # A topology flavor without labels is invalid, and has to stay so.
        if obj["kind"] != "ResourceFlavor" or (spec.get("topologyName") and not spec.get("nodeLabels")):
            return obj
        tolerations = [*(spec.get("tolerations") or ()), toleration]
        return merged(obj, {"spec": {"nodeLabels": labels, "tolerations": tolerations}})

    def confines(self, obj: Obj) -> bool:
        """Kueue names such a pod's role by a hash of its selector and tolerations, and places roles in that order."""
        return obj["kind"] == "Pod" and bool(podgroup.group_name(obj)) and podgroup.ROLE_HASH not in annotations_of(obj)

    def spelled_out(self, part: Obj, prefix: str) -> Obj:
        """Where the names of an assignment share a long suffix, Kueue moves the end of their prefix into it."""
        head, tail, roots = part.get("prefix", ""), part.get("suffix", ""), part.get("roots")
        if not roots or prefix in head or not all((head + root + tail).startswith(prefix) for root in roots):
            return part
        return {"roots": [head + root + tail for root in roots]}
