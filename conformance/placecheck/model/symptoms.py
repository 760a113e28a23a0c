"""What a known issue can say of a wrong answer, as its traits say what the input was."""

from collections.abc import Callable
from dataclasses import dataclass

from placecheck.model.findings import Finding, Transition
from placecheck.model.observation import Gang, Observation, PodSet


@dataclass(frozen=True)
class Case:
    """A finding, with the gang and one of the pod sets that it is about."""

    finding: Finding
    transition: Transition
    gang: Gang
    pod_set: PodSet

    @property
    def after(self) -> Observation:
        return self.transition.after

    @property
    def before(self) -> Observation:
        return self.transition.before

    @property
    def was(self) -> Gang | None:
        """The gang before this step."""
        return self.before.gangs.get(self.gang.key)


Symptom = Callable[[Case], bool]
