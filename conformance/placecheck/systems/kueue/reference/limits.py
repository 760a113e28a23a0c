"""Input that would change Kueue's answer and that the reference does not model. It is named, never guessed at."""

from collections.abc import Iterator

from placecheck.jobs import KINDS
from placecheck.kube.objects import Obj, dig, key_of, owner_of
from placecheck.kube.selectors import selects
from placecheck.model.steps import Settings
from placecheck.systems.kueue import names
from placecheck.systems.kueue.catalog import Catalog
from placecheck.systems.kueue.settings import blocks_admission, shares_fairly

_SYSTEM_NAMESPACES = {
    "key": "kubernetes.io/metadata.name",
    "operator": "NotIn",
    "values": ["kube-system", "kueue-system"],
}


def unmodelled_settings(settings: Settings) -> Iterator[str]:
    if shares_fairly(settings):
        yield "fair sharing (fairSharing in the configuration)"
    if blocks_admission(settings):
        yield "admission that waits for ready pods (waitForPodsReady.blockAdmission)"


def unmodelled_in(obj: Obj, settings: Settings, catalog: Catalog) -> Iterator[str]:
    key = key_of(obj)
    if key.kind == "ClusterQueue":
        if dig(obj, "spec", "admissionScope", "admissionMode") == "UsageBasedAdmissionFairSharing":
            yield f"admission fair sharing ({key})"
        if dig(obj, "spec", "concurrentAdmissionPolicy"):
            yield f"concurrent admission ({key})"
    if key.kind == "AdmissionCheck" and obj["spec"]["controllerName"] == names.MULTIKUEUE:
        yield f"MultiKueue ({key})"
    if key.kind in KINDS and key.kind != "Workload":
        managed = settings.config.get("managedJobsNamespaceSelector", {"matchExpressions": [_SYSTEM_NAMESPACES]})
        if not selects(managed, catalog.namespace_labels(key.namespace)):
            yield f"a job in a namespace that Kueue does not manage ({key})"
        if (owner := owner_of(obj)) and owner.kind in KINDS:
            yield f"a job that belongs to another job ({key})"
    if key.kind.endswith("TrainingRuntime") and dig(obj, "spec", "mlPolicy", "flux") is not None:
        yield f"Trainer's Flux policy ({key})"
