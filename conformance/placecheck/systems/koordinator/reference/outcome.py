"""What one try at some pods comes to."""

from dataclasses import dataclass, field

from placecheck.kube.objects import Key
from placecheck.model.observation import Cause, Reason


@dataclass
class Outcome:
    # The node of each pod that is to be bound.
    nodes: dict[Key, str] = field(default_factory=dict)
    reasons: list[Reason] = field(default_factory=list)
    # The races that could have given another answer.
    doubts: list[str] = field(default_factory=list)
    # Set if a gang found room for some of its pods and not for all.
    came_close: bool = False


def refusal(message: str, cause: Cause) -> Outcome:
    return Outcome(reasons=[Reason(message, cause)])
