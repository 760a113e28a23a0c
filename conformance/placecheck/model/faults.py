"""Faults of the API server that steps bring about for the scheduler alone, and which of them are in force."""

from collections.abc import Iterable
from dataclasses import dataclass
from enum import StrEnum

from placecheck.kube.objects import Obj


class Effect(StrEnum):
    FAIL = "fail"
    CONFLICT = "conflict"
    DELAY = "delay"


@dataclass(frozen=True)
class WriteFault:
    """Disturb the scheduler's writes to one kind of object. What is None chooses nothing out."""

    effect: Effect
    kind: str
    verb: str | None = None
    # The empty string is the object itself.
    subresource: str | None = None
    job: str | None = None
    name: str | None = None
    # What the object looks like after the write, and not before.
    makes: Obj | None = None
    times: int | None = None
    # Of a delay. Without them, a write waits until the fault is lifted.
    seconds: float | None = None

    @property
    def holds_back(self) -> bool:
        return self.effect is Effect.DELAY and self.seconds is None

    @property
    def is_lasting(self) -> bool:
        """Whether a write may never get through while it is in force. Any other fault passes within its step."""
        return self.holds_back or (self.effect is not Effect.DELAY and self.times is None)

    def __str__(self) -> str:
        return f"{self.effect}Writes on {self.kind}"


@dataclass(frozen=True)
class HoldWatch:
    """Keep the news of one kind of object from the scheduler."""

    kind: str
    holds_back = is_lasting = True

    def __str__(self) -> str:
        return f"holdWatch on {self.kind}"


Fault = WriteFault | HoldWatch


@dataclass(frozen=True)
class Lift:
    """End faults. What they have held back arrives, in order."""

    faults: tuple[Fault, ...]


def in_force(actions: Iterable[object]) -> list[Fault]:
    """The faults that these actions begin and do not lift."""
    faults: list[Fault] = []
    for action in actions:
        if isinstance(action, Fault):
            faults.append(action)
        elif isinstance(action, Lift):
            faults = [each for each in faults if each not in action.faults]
    return faults
