"""What judges read, and what they say."""

from collections import Counter
from collections.abc import Callable, Iterable
from dataclasses import dataclass, field
from enum import StrEnum

from placecheck.kube.objects import Key, Obj
from placecheck.model.faults import Fault
from placecheck.model.observation import Gang, Observation, PodSet, Values
from placecheck.model.steps import Settings, Step


class Weight(StrEnum):
    BROKEN = "broken"
    # Differs from the reference or from a heuristic, in a way in which this build is free to.
    CHANGED = "changed"
    # Worth knowing, but nothing was promised.
    NOTE = "note"
    NOT_JUDGED = "not judged"


@dataclass(frozen=True)
class Finding:
    message: str
    gang: Key | None = None
    pod_set: str | None = None
    wanted: str = ""
    observed: str = ""
    weight: Weight = Weight.BROKEN
    # A rule's name, `agreement`, or `expect.<what>`. The judge's caller fills in these three.
    check: str = ""
    step: int = 0
    known_issue: str | None = None
    # False for what no build has promised: a heuristic, or agreement with the reference.
    promise: bool = True
    # For such a finding, which way the build has gone and why, as in "worse, rack span 2 -> 4".
    shift: str = ""
    # Set for a change that the baseline lists.
    accepted: bool = False


class Sight(StrEnum):
    """Whose host ports a scheduler takes into account."""

    NO_PODS = "no pods"
    BOUND_PODS = "bound pods"
    # Also those that have a place, and are not bound or do not exist yet.
    PLACED_PODS = "placed pods"


@dataclass(frozen=True)
class Terms:
    """Switches that change what a system promises."""

    # Even shares outrank the preferred level, though not the one above it.
    balanced: bool = False
    # Preferred node affinity outranks locality.
    affinity_first: bool = False
    # Queues take from each other by their shares, whatever their preemption policies say of priority.
    fair_sharing: bool = False
    # How many of the nodes that a pod prefers are tried.
    hinted_nodes: int = 0
    # The system's configuration, which only its own rules and traits read.
    config: Obj = field(default_factory=dict)
    # Hosts are chosen by kube-scheduler's filters, which know a node's health by its taints alone.
    simulated: bool = False
    sight: Sight = Sight.NO_PODS
    # The gates, features and release with which Kueue runs, for its own rules.
    settings: Settings = field(default_factory=Settings)


@dataclass(frozen=True)
class Transition:
    """What a rule reads. A dump has no step, and nothing before it."""

    after: Observation
    before: Observation = field(default_factory=Observation)
    step: Step | None = None
    # What the system's switches make of its promises.
    terms: Terms = field(default_factory=Terms)
    # Those of the API that are in force after the step.
    faults: tuple[Fault, ...] = ()

    @property
    def is_hindered(self) -> bool:
        """Whether a lasting fault may keep the scheduler from doing what is due."""
        return any(each.is_lasting for each in self.faults)

    @property
    def is_dump(self) -> bool:
        return self.step is None

    @property
    def weight_at_rest(self) -> Weight:
        """Of a fault only if it lasts. A run has waited for the system to act, and a dump may have caught it midway."""
        return Weight.NOTE if self.is_dump or self.is_hindered else Weight.BROKEN

    def earlier(self, gang: Gang, pod_set: PodSet) -> PodSet | None:
        """The pod set before this step, if it was already placed under the same admission."""
        was = self.before.gangs.get(gang.key)
        old = was.pod_set(pod_set.name) if was and was.admission == gang.admission else None
        return old if old and old.placement is not None else None

    def added(self, gang: Gang, pod_set: PodSet) -> Counter[Values]:
        """The pods that this step placed on each leaf."""
        old = self.earlier(gang, pod_set)
        return pod_set.places() - old.places() if old else pod_set.places()


@dataclass(frozen=True)
class Rule:
    """Something that every correct scheduler satisfies. It has held if `judge` yields nothing."""

    name: str
    judge: Callable[[Transition], Iterable[Finding]]
    # Set if it assumes that what fits is admitted, and as tightly as can be. An unknown switch may change that.
    assumes_defaults: bool = False
    # Set if it holds a decision against the nodes and queues, which in a race the scheduler may not have seen change.
    of_decisions: bool = False
    # Set if it asks whether a decision was the best one, which none need be while a fault of the API holds news back.
    of_choices: bool = False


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
"""What a known issue can say of a wrong answer, as its traits say what the input was."""

Trait = Callable[[Transition, Gang, PodSet], bool]
"""A shape of input that a known issue can name."""
