"""Having a running Kueue meet several writes in one scheduling cycle.

Its scheduler writes a refusal down before it begins the next cycle. While that write stalls for a probe's workload, the
controllers go on filling the queues, as they do during any long cycle. Nothing is retried that would not be otherwise.
Source: `requeueAndUpdate`, https://github.com/kubernetes-sigs/kueue/blob/v0.19.2/pkg/scheduler/scheduler.go#L1149
"""

from collections.abc import Callable, Iterator, Sequence
from contextlib import ExitStack, contextmanager, suppress

from placecheck.kube.objects import Objects
from placecheck.model.observation import Observation, State
from placecheck.model.programs import Host
from placecheck.model.protocols import LiveApi
from placecheck.model.steps import Action, Submit
from placecheck.systems.kueue.owed import BATCH, MARGIN, NODE_BATCH, OWED
from placecheck.systems.kueue.probe import BlockedError, Probe
from placecheck.systems.kueue.workloads import gang_behind
from placecheck.targets.live.clock import clock

# For a controller to hear of a write that the API server has taken.
_HEARING = 0.3


def _all_are_queued(observed: Observation) -> bool:
    queued = {gang_behind(obj) for obj in observed.objects.of("Workload")}
    return all(gang.key in queued for gang in observed.gangs.values() if gang.state is State.UNANSWERED)


@contextmanager
def in_one_cycle(
    actions: Sequence[Action], api: LiveApi, host: Host, probe: Probe, observe: Callable[[Objects], Observation]
) -> Iterator[None]:
    """The block carries the actions out. The scheduler is let go once all that they bring it is in its queues."""
    with ExitStack() as stack:
        # A scheduler that waits for some job's pods stands still as it is.
        with suppress(BlockedError):
            stack.enter_context(probe.holding_the_scheduler(host))
        began = clock.now()
        yield
        api.wait(lambda: _all_are_queued(observe(api.objects())), OWED / 2)
        # Any other action may ask for a retry or a second pass, and those come up to two batches later.
        batched = 0 if all(isinstance(action, Submit) for action in actions) else NODE_BATCH + BATCH + MARGIN
        api.wait(lambda: False, max(_HEARING, began + batched - clock.now()))
