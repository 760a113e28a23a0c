"""`waitForPodsReady.blockAdmission`: no workload gets quota until all that hold some have their pods ready.

Source: `waitForPodsReadyIfNeeded`, https://github.com/kubernetes-sigs/kueue/blob/v0.19.2/pkg/scheduler/scheduler.go
"""

from placecheck.systems.kueue.reference.scheduler.entry import Entry
from placecheck.systems.kueue.reference.state import State
from placecheck.systems.kueue.settings import blocks_admission


def awaited_by(state: State) -> Entry | None:
    """The first workload, of any queue, for whose pods an admission has to wait."""
    if not blocks_admission(state.settings):
        return None
    return next((each for each in state.entries.values() if each.queue is not None and not each.is_ready), None)
