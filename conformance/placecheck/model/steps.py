"""What a scenario does to a cluster, and what it expects, once its shorthand is spelled out."""

from abc import ABC, abstractmethod
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from enum import StrEnum
from typing import Any

from placecheck.kube.objects import Api, Key, Obj
from placecheck.model.faults import Fault, Lift
from placecheck.model.releases import Release
from placecheck.model.versions import VersionRange


@dataclass(frozen=True)
class Submit:
    """Create a job: one object, or the pods of a group."""

    job: Key
    objects: tuple[Obj, ...]
    # Those of its pods that are not created before a step makes them.
    unmade: tuple["Pods", ...] = ()


@dataclass(frozen=True)
class Apply:
    """Create objects that are not jobs, or replace what they state."""

    objects: tuple[Obj, ...]


@dataclass(frozen=True)
class Remove:
    keys: tuple[Key, ...]
    # They lose their finalizers, and so go even if they are in use.
    force: bool = False


@dataclass(frozen=True)
class Delete:
    job: Key
    # Its pods stay Terminating.
    linger: bool = False
    # The finalizers of all that belongs to it are removed first.
    force: bool = False
    # What its operator has made, other than pods, outlasts it, until the collector takes a finalizer off.
    foreground: bool = False


@dataclass(frozen=True)
class Resize:
    job: Key
    count: int


@dataclass(frozen=True)
class Edit:
    """Merge a patch into a job."""

    job: Key
    patch: Obj


@dataclass(frozen=True)
class Pods:
    """The pods of a job, or of one pod set, or the one with a rank."""

    job: Key
    pod_set: str | None = None
    rank: int | None = None
    replica: int | None = None


@dataclass(frozen=True)
class Finish:
    pods: Pods
    # The whole job ends in failure.
    failed: bool = False


@dataclass(frozen=True)
class Kill:
    pods: Pods
    # Their finalizers are removed first.
    force: bool = False


class Fail(Kill):
    """The pods end in failure, and are left to whoever made them."""


@dataclass(frozen=True)
class TurnReady:
    pods: Pods


@dataclass(frozen=True)
class Linger:
    """From now on these pods are slow to stop."""

    pods: Pods


@dataclass(frozen=True)
class MakePods:
    """Create pods that were left unmade."""

    pods: Pods


@dataclass(frozen=True)
class RestartJob:
    job: Key


@dataclass(frozen=True)
class Drain:
    """Delete the pods that are bound to these nodes."""

    nodes: tuple[str, ...]


@dataclass(frozen=True)
class SetReady:
    nodes: tuple[str, ...]
    ready: bool
    # The change is dated this many seconds back, so that nobody has to wait for a timer.
    ago: float = 0


@dataclass(frozen=True)
class StopPod:
    pod: Key


@dataclass(frozen=True)
class Wait:
    seconds: float


@dataclass(frozen=True)
class Stop:
    """Kill the scheduler."""


@dataclass(frozen=True)
class Start:
    """Start the scheduler, with these settings over those that it last ran with."""

    settings: "Settings"
    # From now on it is the other build that the user has supplied.
    upgrade: bool = False


class OwnAction(ABC):
    """An action that needs nothing but the API, and so performs itself on any target."""

    @abstractmethod
    def perform(self, api: Api) -> None: ...


@dataclass(frozen=True)
class Refused:
    """An update that the scenario expects to be refused. Whether it was is observed, and is no error."""

    update: "Action"


_OfStandIns = Linger | MakePods | RestartJob
_Plain = (
    Submit | Delete | Resize | Edit | Finish | Kill | TurnReady | Apply | Remove | Drain | SetReady | StopPod | Wait
)
Action = _Plain | _OfStandIns | Stop | Start | Fault | Lift | OwnAction | Refused


@dataclass(frozen=True)
class Expectation:
    """One statement about a gang or one of its pod sets, such as `within: rack`."""

    gang: str
    pod_set: str | None
    what: str
    wanted: Any
    # False for what today's heuristic happens to do.
    promise: bool = True


class Pace(StrEnum):
    """How a scheduler meets the actions of a race."""

    # It is held up until they, and the retries that they ask for, are all in its queues.
    IN_ONE_CYCLE = "in one cycle"
    # It runs free, and they come too fast for it to settle in between.
    AT_ONCE = "at once"
    # It comes to rest after each. Only a reference plays that.
    IN_TURN = "in turn"


@dataclass(frozen=True)
class Race:
    """Consecutive actions of a step, with no settling between them."""

    # The position of the first among the step's actions, and what each is called.
    start: int
    titles: tuple[str, ...]
    pace: Pace = Pace.IN_ONE_CYCLE

    @property
    def stop(self) -> int:
        return self.start + len(self.titles)


@dataclass(frozen=True)
class Step:
    title: str
    actions: tuple[Action, ...]
    expectations: tuple[Expectation, ...] = ()
    race: Race | None = None

    @property
    def racers(self) -> tuple[Action, ...]:
        return self.actions[self.race.start : self.race.stop] if self.race else ()

    def batches(self) -> list[tuple[tuple[Action, ...], Pace | None]]:
        """Its actions, in the groups after which the system settles. A group with a pace is the race."""
        alone: list[tuple[tuple[Action, ...], Pace | None]] = [((action,), None) for action in self.actions]
        if self.race is None:
            return alone
        return [*alone[: self.race.start], (self.racers, self.race.pace), *alone[self.race.stop :]]


def actions_in(steps: Iterable[Step]) -> Iterator[Action]:
    return (action for step in steps for action in step.actions)


def jobs_in(steps: Iterable[Step]) -> list[Key]:
    """Those that these steps submit, in order."""
    return [action.job for action in actions_in(steps) if isinstance(action, Submit)]


def objects_in(steps: Iterable[Step], by: type[Apply] | type[Submit] | None = None) -> Iterator[Obj]:
    """The manifests that these steps write, or only those that they apply or submit."""
    return (obj for each in actions_in(steps) if isinstance(each, by or (Apply, Submit)) for obj in each.objects)


@dataclass(frozen=True)
class Settings:
    """The switches of a system. They reach both its reference and its build."""

    gates: Mapping[str, bool] = field(default_factory=dict)
    config: Obj = field(default_factory=dict)
    # Only for a reference: features to model, which may be newer than its release. A real build cannot be given any.
    features: frozenset[str] = field(default=frozenset(), compare=False)
    # The release whose defaults and bugs apply. If it is not given, that is the system's newest.
    release: Release | None = field(default=None, compare=False)


@dataclass(frozen=True)
class Plan:
    """A scenario, ready to run. The first step sets the cluster up."""

    id: str
    name: str
    system: str
    steps: Sequence[Step]
    settings: Settings = field(default_factory=Settings)
    needs: frozenset[str] = frozenset()
    # Whether jobs get pods. Without them only admission is judged, which is much quicker.
    pods: bool = True
    # Of the inputs as written; expectations and prose do not count.
    digest: str = ""
    source: str | None = None
    covers: tuple[str, ...] = ()
    # On a cluster that several runs share, nothing else runs beside it.
    exclusive: bool = False
    # For a scenario that names several systems, the id that its plans share. Each adds its system's name to it.
    portable: str | None = None
    # Features that change the answer, so that a build must not have them.
    without: frozenset[str] = frozenset()
    versions: tuple[VersionRange, ...] = ()
    # How often a live target runs it.
    repeat: int = 1
    # Set if admission checks are assumed to pass: the action that answers them. Each step ends with it.
    answers_checks: Action | None = None
