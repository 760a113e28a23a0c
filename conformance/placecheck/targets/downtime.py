"""Stopping and starting the scheduler in a scenario, and what can be done in between. The same on every target."""

from collections.abc import Callable
from dataclasses import dataclass, replace

from placecheck.errors import InputError, RefusedStartError, UnsupportedError
from placecheck.model import steps
from placecheck.model.build import Build
from placecheck.model.downtime import obstacle_to
from placecheck.model.observation import Observation
from placecheck.model.protocols import System


def stops_the_scheduler(plan: steps.Plan) -> bool:
    return any(isinstance(action, steps.Stop | steps.Start) for action in steps.actions_in(plan.steps))


def upgrades(plan: steps.Plan) -> bool:
    return any(isinstance(action, steps.Start) and action.upgrade for action in steps.actions_in(plan.steps))


def expects_refused_start(plan: steps.Plan) -> bool:
    starting = (step for step in plan.steps if any(isinstance(action, steps.Start) for action in step.actions))
    return any(each.what == "refused" for step in starting for each in step.expectations)


def require_restarts(system: System, plan: steps.Plan) -> None:
    if system.restart_settings is None and stops_the_scheduler(plan):
        raise UnsupportedError(f"placecheck cannot stop and start {system.name} within a scenario")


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
        if obstacle := obstacle_to(action, is_stopped=bool(self.stopped)):
            raise InputError(obstacle)
        if isinstance(action, steps.Stop):
            self.stop()
            self.stopped = "a step has stopped it"
        elif isinstance(action, steps.Start):
            try:
                self.started, self.stopped = self.start(action), None
            except RefusedStartError as refusal:
                self.stopped = str(refusal)
        return isinstance(action, steps.Stop | steps.Start)

    def noted_in(self, observation: Observation) -> Observation:
        return replace(observation, stopped=self.stopped, started=self.started)
