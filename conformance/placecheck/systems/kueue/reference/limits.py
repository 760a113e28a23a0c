"""Input that would change Kueue's answer and that the reference does not model. It is named, never guessed at."""

from collections.abc import Iterator
from functools import partial

from placecheck.jobs import KINDS
from placecheck.jobs.serving import SERVING_KINDS
from placecheck.kube.objects import Obj, dig, key_of, owner_of
from placecheck.kube.selectors import selects
from placecheck.model.steps import Settings
from placecheck.systems.kueue.catalog import Catalog
from placecheck.systems.kueue.fields.lookup import refused_fields
from placecheck.systems.kueue.gates import has_reached, is_on
from placecheck.systems.kueue.integrations import managed_namespaces
from placecheck.systems.kueue.reference.controllers import serving, spark
from placecheck.systems.kueue.workloads import has_negative_request


def _has_irregular_slices(workload: Obj, settings: Settings) -> bool:
    """Whether a pod set asks for slices in a way that the webhooks refuse of a job, and let a Workload have."""
    for request in (each.get("topologyRequest", {}) for each in workload["spec"]["podSets"]):
        layers = request.get("podsetSliceRequiredTopologyConstraints", ())
        lacks_gate = len(layers) > 1 and not is_on(settings, "TASMultiLayerTopology")
        is_unchecked = request.get("podSetSliceSize", 1) < 1 and not is_on(settings, "TASValidateWorkloadSliceSize")
        if lacks_gate or is_unchecked or (layers and "podSetSliceRequiredTopology" in request):
            return True
    return False


def _may_place_a_negative_request(workload: Obj, settings: Settings, catalog: Catalog) -> bool:
    is_let_in = not is_on(settings, "WorkloadValidateResourcesAreNonNegative") and has_negative_request(workload)
    return is_let_in and any(flavor.topology for flavor in catalog.flavors.values())


def unmodelled_in(obj: Obj, settings: Settings, catalog: Catalog) -> Iterator[str]:
    key = key_of(obj)
    yield from refused_fields(obj, partial(is_on, settings))
    if key.kind == "Workload" and not has_reached(settings, "v0.19.0") and _has_irregular_slices(obj, settings):
        yield f"what Kueue before v0.19 makes of slices that a job could not ask for ({key})"
    if key.kind == "Workload" and _may_place_a_negative_request(obj, settings, catalog):
        yield f"a negative request beside a flavor that has a topology ({key})"
    if key.kind in KINDS and key.kind != "Workload":
        managed = managed_namespaces(settings.config)
        if not selects(managed, catalog.namespace_labels(key.namespace)):
            yield f"a job in a namespace that Kueue does not manage ({key})"
        if (owner := owner_of(obj)) and owner.kind in KINDS:
            yield f"a job that belongs to another job ({key})"
    if key.kind in SERVING_KINDS:
        yield from serving.unmodelled_in(obj)
    if key.kind == "SparkApplication":
        yield from spark.unmodelled_in(obj, settings)
    if key.kind.endswith("TrainingRuntime") and dig(obj, "spec", "mlPolicy", "flux") is not None:
        yield f"Trainer's Flux policy ({key})"
