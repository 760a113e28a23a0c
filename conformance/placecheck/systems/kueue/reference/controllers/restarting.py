"""What a restart does to the reference's workloads. All that their Workloads say is kept, and the rest is forgotten."""

from collections.abc import Iterator

from placecheck.kube.pods import read_needs, with_resources
from placecheck.model.steps import Settings
from placecheck.systems.kueue.gates import is_on
from placecheck.systems.kueue.reference.controllers import intake
from placecheck.systems.kueue.reference.scheduler.entry import Entry
from placecheck.systems.kueue.reference.state import State
from placecheck.systems.kueue.settings import SIMULATOR
from placecheck.systems.kueue.sharing import sampling_of

# These decide what a job's Workload looks like, or how its usage is booked.
_LASTING_GATES = (
    *("ElasticJobsViaWorkloadSlices", "PartialAdmission", "ReclaimablePods", "TASHandleOverlappingFlavors"),
    SIMULATOR,
)


def unmodelled_changes(state: State, settings: Settings) -> Iterator[str]:
    workloads = state.api.objects().of("Workload")
    requests = (each.get("topologyRequest", {}) for obj in workloads for each in obj["spec"]["podSets"])
    has_layers = any("podsetSliceRequiredTopologyConstraints" in request for request in requests)
    for gate in (*_LASTING_GATES, "TASMultiLayerTopology") if has_layers else _LASTING_GATES:
        if is_on(settings, gate) != state.on(gate):
            yield f"a restart that switches the feature gate {gate}"


def _has_implied_requests(entry: Entry) -> bool:
    for pod_set in entry.workload.pod_sets:
        stated = with_resources(pod_set.pod_spec, lambda limits, requests: {"requests": requests})
        if read_needs(stated).requests != entry.demands[pod_set.name].needs.requests:
            return True
    return False


def read_anew(state: State, settings: Settings) -> None:
    """Every waiting workload is put in line as if it had never been tried.

    Source: `Create`, https://github.com/kubernetes-sigs/kueue/blob/v0.19.2/pkg/controller/core/workload_controller.go#L1296
    """
    state.settings = settings
    state.retries.clear()
    state.consumption.restart(sampling_of(settings))
    for entry in state.entries.values():
        entry.demands, entry.invalid = intake.demands_of(entry.workload, state.api.objects(), settings)
        entry.inadmissible, entry.sticky, entry.scan = False, False, {}
        state.awake.add(entry)
        if entry.claim and entry.claim.places and _has_implied_requests(entry):
            # Known issue kueue-limits-forgotten: not reproduced. It is a race, which nearly always goes wrong.
            state.doubt(f"after a restart, Kueue may give away the room that {entry.job} takes without requesting it")
    if sum(entry.waits for entry in state.entries.values()) > 1:
        state.doubt("a Kueue that starts tries waiting workloads in the order in which it happens to read them")
