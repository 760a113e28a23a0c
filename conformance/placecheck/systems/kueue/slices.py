"""The Workload with which an elastic job of a dump waits to grow. It is tried as that, and not as a job of its own.

Source: `ReplacedWorkloadSlice`, https://github.com/kubernetes-sigs/kueue/blob/v0.19.2/pkg/workloadslicing/workloadslicing.go#L355
"""

from placecheck.kube.objects import Key, Obj, annotations_of, dig, key_of
from placecheck.model.steps import Plan, Settings, Submit, objects_in
from placecheck.systems.kueue import names
from placecheck.systems.kueue.gates import is_on

GROWTH_GATE = "ElasticJobsViaWorkloadSlicesWithTAS"


def replaced_by(workload: Obj) -> Key | None:
    """The slice whose place this one is to take."""
    name = annotations_of(workload).get(names.REPLACES) if workload else None
    return key_of(workload)._replace(name=name.rpartition("/")[2]) if name else None


def lacks_growth_gate(plan: Plan, settings: Settings) -> str | None:
    """A dump does not say which gates are on. Without this one, a real Kueue would place the slice from scratch."""
    slices = {replaced_by(obj): key_of(obj) for obj in objects_in(plan.steps, Submit) if obj["kind"] == "Workload"}
    for obj in objects_in(plan.steps[:1]) if any(slices) and not is_on(settings, GROWTH_GATE) else ():
        admitted = dig(obj, "status", "admission", "podSetAssignments", default=())
        if key_of(obj) in slices and any("topologyAssignment" in each for each in admitted):
            return f"{slices[key_of(obj)]} is the next slice of an elastic job, which needs the gate {GROWTH_GATE}"
    return None
