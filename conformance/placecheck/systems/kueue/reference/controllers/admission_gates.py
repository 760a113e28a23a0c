"""The annotation `admission-gated-by`, with which other controllers keep a job out of its queue until they remove it.

Source: https://github.com/kubernetes-sigs/kueue/blob/v0.19.2/pkg/util/webhook/validation_admissiongatedby.go
"""

import re
from collections.abc import Iterator

from placecheck.kube.objects import Obj, annotations_of
from placecheck.kube.selectors import is_object_name
from placecheck.model.steps import Settings
from placecheck.systems.kueue import names
from placecheck.systems.kueue.gates import is_on
from placecheck.systems.kueue.line import admission_gates
from placecheck.systems.kueue.reference.scheduler.entry import Entry
from placecheck.systems.kueue.reference.state import State

GATE = "AdmissionGatedBy"
_LONGEST = 63
_PATH = re.compile(r"[-A-Za-z0-9/._~%!$&'()*+,;=:]+")


def hand_down(state: State, entry: Entry, job: Obj) -> None:
    """A job's Workload has the gates that the job has."""
    gates = admission_gates(job)
    # Known issue kueue-gated-elastic-job: a Workload of an elastic job keeps the gates with which it was made.
    if entry.workload.admission_gates and names.ELASTIC in annotations_of(state.api.objects().get(entry.key) or {}):
        return
    if state.on(GATE) and not entry.finished and tuple(gates) != entry.workload.admission_gates:
        state.api.patch(entry.key, {"metadata": {"annotations": {names.GATED_BY: ",".join(gates) or None}}})


def objections_to_gates(obj: Obj, settings: Settings) -> Iterator[str]:
    """Each gate is named once, by a domain and a path."""
    gates = admission_gates(obj) if is_on(settings, GATE) else []
    if len(set(gates)) < len(gates):
        yield f"{names.GATED_BY} names a gate twice"
    for gate in gates:
        domain, _, path = gate.partition("/")
        if not is_object_name(domain) or not _PATH.fullmatch(path) or len(gate) > _LONGEST:
            yield f"{names.GATED_BY}: {gate!r} is not a name such as example.com/budget, of at most {_LONGEST} letters"


def objections_to_new_gates(old: Obj, new: Obj, settings: Settings) -> Iterator[str]:
    if is_on(settings, GATE) and not set(admission_gates(new)) <= set(admission_gates(old)):
        yield f"{names.GATED_BY} can only lose gates"
