"""Stopping and starting the scheduler in a scenario, and what can be done in between. The same on every target."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass, replace

from placecheck.errors import InputError, RefusedStartError, UnsupportedError
from placecheck.model import steps
from placecheck.model.build import Build
from placecheck.model.observation import Observation
from placecheck.model.protocols import System


def stops_the_scheduler(plan: steps.Plan) -> bool:
    return any(isinstance(action, steps.Stop | steps.Start) for action in steps.actions_in(plan.steps))


def upgrades(plan: steps.Plan) -> bool:
    return any(isinstance(action, steps.Start) and action.upgrade for action in steps.actions_in(plan.steps))


def require_restarts(system: System, plan: steps.Plan) -> None:
    if system.restart_settings is None and stops_the_scheduler(plan):
        raise UnsupportedError(f"placecheck cannot stop and start {system.name} within a scenario")


def _are_all(kinds: Iterable[str], *allowed: str) -> bool:
    return all(kind in allowed for kind in kinds)


def _passes_no_webhook(action: steps.Action) -> bool:
    """Webhooks see new pods and jobs, edits of those, and any write to the system's own objects."""
    match action:
        case steps.Apply(objects):
            return _are_all((obj["kind"] for obj in objects), "Node")
        case steps.Remove(keys):
            return _are_all((key.kind for key in keys), "Node", "Pod")
        case steps.Finish(pods):
            return pods.job.kind != "Workload"
        case steps.Delete(job):
            # A pod group is deleted by way of its Workload.
            return job.kind not in ("Workload", "Pod")
    return isinstance(action, steps.Kill | steps.Drain | steps.SetReady | steps.StopPod | steps.Wait)


@dataclass
class Downtime:
    """Whether the scheduler of one scenario runs. A target says how it is stopped and started."""

    stop: Callable[[], None]
    # Gives the build that then runs, or raises RefusedStartError.
    start: Callable[[steps.Start], Build]
    # As in an Observation.
    stopped: str | None = None
    started: Build | None = None

    def takes(self, action: steps.Action) -> bool:
        """Carry the action out if it is a stop or a start. Raises InputError for one that is impossible now."""
        if isinstance(action, steps.Stop):
            if self.stopped:
                raise InputError("the scheduler is stopped already; `start` it")
            self.stop()
            self.stopped = "a step has stopped it"
        elif isinstance(action, steps.Start):
            if not self.stopped:
                raise InputError("the scheduler is running; `stop` it first, or `restart` it")
            try:
                self.started, self.stopped = self.start(action), None
            except RefusedStartError as refusal:
                self.stopped = str(refusal)
        elif self.stopped and not _passes_no_webhook(action):
            raise InputError(
                "the scheduler is stopped, and without its webhooks the API server takes no such write; "
                "until a `start`, steps may change nodes, end pods, finish or delete jobs, and wait"
            )
        return isinstance(action, steps.Stop | steps.Start)

    def noted_in(self, observation: Observation) -> Observation:
        return replace(observation, stopped=self.stopped, started=self.started)
