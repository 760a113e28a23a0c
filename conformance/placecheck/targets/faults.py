"""What any target asks of a scenario with faults of the API, and how a reference goes through them."""

from dataclasses import dataclass, field, replace

from placecheck.errors import UnsupportedError
from placecheck.kube.objects import Key
from placecheck.model.faults import Fault, Lift, in_force
from placecheck.model.observation import Observation, State
from placecheck.model.protocols import System
from placecheck.model.steps import Action, Plan, actions_in


def has_faults(plan: Plan) -> bool:
    return any(isinstance(action, Fault) for action in actions_in(plan.steps))


def require_faults(system: System, plan: Plan) -> None:
    if has_faults(plan) and not system.fault_kinds:
        raise UnsupportedError(f"placecheck cannot make the API misbehave for {system.name}")


@dataclass
class ModelledFaults:
    """A reference makes no requests. It passes over a fault that passes, and stands still during one that lasts."""

    _in_force: list[Fault] = field(default_factory=list)
    # The actions that the reference has yet to answer.
    _unanswered: int = 0
    _doubts: dict[str, None] = field(default_factory=dict)
    # Whether a fault has been in force since the last observation, and each gang's state in that.
    _was_disturbed: bool = False
    _states: dict[Key, State] = field(default_factory=dict)

    @property
    def hinder(self) -> bool:
        return any(each.is_lasting for each in self._in_force)

    def takes(self, action: Action) -> bool:
        """Take note of any action. True if it only begins or lifts a fault."""
        if isinstance(action, Fault | Lift):
            self._in_force = in_force([*self._in_force, action])
            return True
        self._unanswered = self._unanswered + 1 if self.hinder else 0
        if self._unanswered > 1:
            self._doubts["the scheduler may have acted between the steps that a lasting fault spans"] = None
        return False

    def noted_in(self, observation: Observation) -> Observation:
        """Add the doubts so far. Gangs that waited before a step, or came with it, may be admitted in any order."""
        rivals = (key for key in observation.gangs if self._states.get(key) in (None, State.PENDING, State.UNANSWERED))
        if self._was_disturbed and len(list(rivals)) > 1:
            self._doubts["a job whose write is disturbed may be overtaken by another"] = None
        self._was_disturbed = bool(self._in_force)
        self._states = {key: gang.state for key, gang in observation.gangs.items()} if self._was_disturbed else {}
        return replace(observation, doubts=(*observation.doubts, *self._doubts)) if self._doubts else observation
