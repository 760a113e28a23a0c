"""What a change to a device class, a claim template or a ResourceSlice does to the workloads that exist."""

from placecheck.kube.objects import Obj, dig, key_of
from placecheck.systems.kueue.reference.controllers import intake
from placecheck.systems.kueue.reference.state import State


def follow(state: State, old: Obj | None, new: Obj | None) -> list[str]:
    """Work out anew what waiting workloads are charged. Returns, in words, what cannot be followed.

    Kueue watches only the classes of extended resources. Beyond that, it keeps trying a workload for which something
    was missing. Any other it looks at again when that happens to be written to, so no moment can be told.

    Source: `reconcileWorkloads`, https://github.com/kubernetes-sigs/kueue/blob/v0.19.2/pkg/controller/core/workload_controller.go#L1938
    """
    resources = {dig(each, "spec", "extendedResourceName") for each in (old, new)}
    unmodelled = []
    for entry in (each for each in state.entries.values() if not each.finished):
        demands, _ = intake.demands_of(entry.workload, state.api.objects(), state.settings)
        if demands == entry.demands:
            continue
        is_watched = any(each.needs.requests.keys() & resources for each in demands.values())
        is_retried = entry.objection and entry.objection.is_retried
        stays_inadmissible = entry.objection and any(each.objection for each in demands.values())
        if entry.queue is not None:
            # It keeps what it holds. These count if it comes to wait again.
            entry.demands = demands
        elif is_watched or is_retried:
            entry.demands, entry.inadmissible, entry.scan = demands, False, {}
            state.awake.add(entry)
        elif not stays_inadmissible:
            unmodelled.append(f"when a change to {key_of(new or old or {})} comes to bear on {entry.job}, which waits")
    return unmodelled
