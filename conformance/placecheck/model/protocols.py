"""The seams between systems, which are tested, and targets, which are where they run."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Collection, Iterable, Mapping, Sequence
from contextlib import AbstractContextManager, nullcontext
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import Any, Protocol, TypeVar, runtime_checkable

from placecheck.errors import InputError
from placecheck.kube.go_flags import spell_gates
from placecheck.kube.manifests import Manifests
from placecheck.kube.objects import Api, Key, Obj, Objects
from placecheck.kube.shapes import Schema
from placecheck.model.advice import Advisor
from placecheck.model.build import Age, Build, parts_of
from placecheck.model.clusters import Isolation
from placecheck.model.findings import Rule, Symptom, Terms, Trait, Transition
from placecheck.model.language import Word
from placecheck.model.observation import Locality, Observation, Reason
from placecheck.model.options import Options, Supplied
from placecheck.model.packaging import Packaging
from placecheck.model.programs import Host
from placecheck.model.releases import Release, nearest_version
from placecheck.model.scheduler_side import SchedulerOutput
from placecheck.model.settings import Defaults, Demands
from placecheck.model.steps import Action, Pace, Plan, Settings, Step, Submit

T = TypeVar("T")

PROBE_LABEL = "placecheck.test/probe"


@dataclass(frozen=True)
class Rejection:
    job: Key
    message: str


@dataclass(frozen=True)
class Queueing:
    """How a job asks to be admitted."""

    queue: str | None = None
    priority: int | None = None
    min_pods: int | None = None
    elastic: bool = False
    # The job's `gang` field as it was written, for a system whose jobs say how their pods form gangs.
    gang: Any = None


@dataclass(frozen=True)
class Site:
    """What a system needs to know of a scenario's cluster in order to set itself up."""

    # The label of each level of the generated cluster, from the top.
    levels: Sequence[str]
    label_of: Callable[[Any], str]
    # The labels that every generated node has.
    node_labels: Mapping[str, str]
    resources: Collection[str]
    namespaces: Collection[str]
    manifests: Sequence[Obj]


@dataclass(frozen=True)
class Dump:
    """What a dump of a cluster has to hold for the system to be judged by it, and how its own objects are read."""

    # The objects that stand for gangs, in words.
    subjects: str
    # Without any of these kinds, no refusal can be judged.
    setting: Sequence[str]
    # The rules that compare two moments.
    over_time: Sequence[str]

    # For `audit`. The kind that stands for a job, whether one waits, and the conditions with which it frees its room.
    kind: str = ""
    waits: Callable[[Obj], bool] = lambda obj: False
    freeing: Sequence[str] = ()
    # The jobs that this cluster only dispatches. The cluster that runs them places them.
    sent_elsewhere: Callable[[Objects], Collection[Key]] = lambda objects: ()
    # Whether the reason that the scheduler gives for a job's waiting may lie outside the dump.
    is_irrefutable: Callable[[Reason], bool] = lambda reason: reason.cause is not None
    # Those of the system's own rules for which the dump lacks something, and what that is.
    unjudged: Callable[[Transition], Iterable[tuple[str, str]]] = lambda transition: ()

    # For `place`, of an object that `submissions` has made from a dump: its job, and its evictions until then.
    origin: Callable[[Obj], Key | None] = lambda obj: None
    evictions: Callable[[Obj], int] = lambda obj: 0
    # If its job waits to grow, the one that stands for the job as it runs, and that it is to replace.
    replaces: Callable[[Obj], Key | None] = lambda obj: None
    # For `diff`, of the objects as they are given: the gangs that are replicas of a job, each with its name as that.
    replica_names: Callable[[Sequence[Obj]], Mapping[Key, Key]] = lambda objects: {}
    # Of what exists first, the objects that take effect only as an edit: each as it is created, and as it is meant.
    edits: Callable[[Sequence[Obj]], Iterable[tuple[Obj, Obj]]] = lambda objects: ()
    # Warnings about what the input seems to lack.
    gaps: Callable[[Observation], Iterable[str]] = lambda observation: ()


class Dialect(ABC):
    """Turns one scenario's shorthand into a system's manifests. Mistakes raise FieldError."""

    settings = Settings()

    @abstractmethod
    def annotations(self, locality: Locality, hint: Obj | None) -> dict[str, str]:
        """What a pod template says to ask for this."""

    @abstractmethod
    def enqueue(self, objects: Sequence[Obj], queueing: Queueing) -> list[Obj]:
        """One job's objects as they are submitted, each after those that must exist before it."""

    def setup(self) -> list[Obj]:
        """The system's own objects that exist from the start."""
        return []

    def idle(self, steps: Sequence[Step]) -> Collection[Key]:
        """The objects of `setup` that these steps have no use for, and that are better left out."""
        return ()

    def expectable(self, gang: str, jobs: Mapping[str, Submit]) -> Collection[str] | None:
        """The expectations that make sense of this gang, if not all do."""
        return None


class Reference(Protocol):
    """A model of a system that works on an API server in memory."""

    def admit(self, obj: Obj) -> Obj:
        """The system's webhooks: the object as it is stored, or RefusedError."""

    def notice(self, old: Obj | None, new: Obj | None) -> None:
        """A watch event. Raises UnsupportedError for what is not modelled."""

    def follow(self, witness: Observation | None) -> None:
        """A step begins. Where chance decides, go the way that a real run of it has gone, if that way is open."""

    def act(self) -> bool:
        """Do the next thing that the system would do. False if there is none."""

    def explain(self, observation: Observation) -> Observation:
        """Add what only a model knows: its reasons, and where the real system may differ from run to run."""


class Restartable(Reference, Protocol):
    """The reference of a system that has `restart_settings`."""

    def restart(self, settings: Settings) -> None:
        """Forget all that the objects do not say, and go on with these settings. May raise RefusedStartError."""


class Racing(Reference, Protocol):
    """The reference of a system that `races`."""

    def race(self, pace: Pace | None) -> None:
        """The actions that follow are met at this pace, and no timestamp orders them. None ends the race."""


@runtime_checkable
class Timed(Protocol):
    """A reference whose timers set others going. A wait stops at each, so that it can act there."""

    def next_timer(self) -> float | None:
        """The next time, later than now, at which one runs out."""


class LiveApi(Api, Protocol):
    def wait(self, until: Callable[[], object], seconds: float) -> bool:
        """Block until the objects satisfy `until`. False if the time runs out first."""

    def probes(self) -> Objects:
        """The objects that carry PROBE_LABEL. They are no part of `objects`, of a trace or of any verdict."""


class Installation(Protocol):
    """A build that is installed on a host."""

    def start(self, settings: Settings) -> tuple[str, Mapping[str, bool]]:
        """(Re)start it with these settings. Returns the version and the gates that it reports."""


class Reroutable(Installation, Protocol):
    """The installation of a system that has `fault_kinds`."""

    def reach_api_by(self, kubeconfig: Path) -> None:
        """From its next start on."""


@runtime_checkable
class Reusable(Protocol):
    """An installer whose work a kept control plane can use again.

    It can be pickled, and two are equal if they would start the same build.
    """

    @property
    def objects(self) -> Sequence[Obj]:
        """What it installs of the user's manifests."""

    def take_over(self, installation: Installation) -> None:
        """From its next start on, what an installer of the same objects has installed is this one's build."""


CrdReader = Callable[[str], Obj]
"""Gives the cluster's CRD of a name, or an empty mapping."""


class Detector(Protocol):
    """Asks one running build for its features."""

    def features(self, plan: Plan, build: Build) -> frozenset[str]:
        """What it has besides `build.features`, as far as that bears on the scenario. Nothing is left behind."""


@dataclass(frozen=True)
class PendingWork:
    """Something that a system has yet to do, and the time on the live targets' clock after which it is not going to."""

    what: str
    until: float


class Settler:
    """Knows when one running system has done all that it is going to do. It overrides what applies to it."""

    def begin(self, plan: Plan) -> None:
        """Raises UnsupportedError for a scenario whose end it could not tell."""

    def ready_for(self, obj: Obj) -> None:
        """Wait until creating this object cannot overtake an earlier write."""

    def wrote(self, old: Obj | None, new: Obj | None) -> None:
        """The scenario has created, changed or deleted an object."""

    def held_up(self, actions: Sequence[Action]) -> AbstractContextManager[None]:
        """The block carries these actions out. Where that can be done, the scheduler then meets them in one cycle."""
        return nullcontext()

    def catch_up(self) -> None:
        """Wait for evidence that the system has seen every write so far."""

    def pending_work(self, changed_at: float, *, last: bool) -> list[PendingWork]:
        """`last` is set when nothing follows in the scenario."""
        return []

    def confirm(self, *, last: bool) -> None:
        """Wait for evidence that the system is alive and its queues are drained. Raises TargetError otherwise."""

    def settled(self) -> None:
        """Nothing changed meanwhile, and the action is over."""

    def is_transient(self, refusal: str) -> bool:
        """Whether a refusal comes from a cache that lags, so that the write should be tried again."""
        return False


NewSettler = Callable[[LiveApi, Settings, Installation | None], Settler]
"""The installation is given where the system is a process of our own."""


@dataclass(frozen=True)
class Live:
    """How a system's binary is started, and how to know that a real build has settled."""

    installer: Callable[[Supplied], Callable[[Host], Installation]]
    settler: NewSettler


@dataclass(frozen=True)
class OnCluster:
    """What the kind and cluster targets need besides."""

    packaging: Packaging
    isolation: Isolation


def _gates_alone(config: Path | None, gates: Mapping[str, bool]) -> Settings:
    if config:
        raise InputError(f"{config} has no effect: this system reads no configuration")
    return Settings(gates)


# What follows for a system that lacks a part.
_WITHOUT = {
    "live": "has no program to start",
    "cluster": "runs live only with --target local",
    "capture": "cannot be captured",
    "strategies": "has no generator of scenarios",
}


@dataclass(frozen=True, kw_only=True, eq=False)
class System:
    """A scheduler under test. The first eight members are enough to run scenarios on its reference."""

    name: str
    # Those that the reference predicts, oldest first.
    releases: Sequence[Release]
    schemas: Mapping[str, Schema]
    # Takes the system's section of a scenario.
    dialect: Callable[[Any, Site], Dialect]
    # Splits manifests into what must exist first and the jobs. The second list is of kinds without a schema.
    submissions: Callable[[Sequence[Obj], Sequence[Obj]], tuple[list[Obj], list[Submit]]]
    # The names of a job's gangs, each with those of its pod sets if they can be known beforehand.
    pod_sets: Callable[[Submit, Objects], Mapping[str, Sequence[str] | None]]
    observer: Callable[[Settings], Callable[[Objects, Sequence[Rejection]], Observation]]
    reference: Callable[[Api, Settings], Reference]

    # What it adds to the scenario language. Shorthand is a `jobs.section.JobSection`, by its keyword.
    verbs: Mapping[str, Word] = field(default_factory=dict)
    expectations: Mapping[str, Word] = field(default_factory=dict)
    shorthand: Mapping[str, Any] = field(default_factory=dict)
    # For editors: its section of a scenario, the forms in which it reads `hint` and `gang`, and a text for each field.
    section: type | None = None
    forms: Mapping[str, Any] = field(default_factory=dict)
    descriptions: Path | None = None
    # The scenario that `scenarios new` writes.
    starter: Path | None = None

    rules: Sequence[Rule] = ()
    traits: Mapping[str, Trait] = field(default_factory=dict)
    # Wrong answers that only its known issues name.
    symptoms: Mapping[str, Symptom] = field(default_factory=dict)
    known_issues: Path | None = None
    # Set if it is a kube-scheduler. It then decides nothing without pods, and knows a node's health by taints alone.
    binds_pods: bool = False
    dump: Dump = field(default=Dump("jobs", setting=("Node",), over_time=("survivors-stay",)))
    advisor: Advisor = field(default_factory=Advisor)
    # Set if it has admission checks whose controllers are not modelled. Gives a plan in which they all pass.
    passing_checks: Callable[[Plan], Plan] | None = None
    terms: Callable[[Build], Terms] = lambda build: Terms()

    read_settings: Callable[[Path | None, Mapping[str, bool]], Settings] = _gates_alone
    # What its own ConfigMap and Deployment say, and over that what the command line has given.
    settings_among: Callable[[Manifests, Settings], Settings] = lambda manifests, given: given
    # Set if steps can stop and start it. Reads the configuration and the gates of such a step.
    restart_settings: Callable[[Obj, Mapping[str, bool]], Settings] | None = None
    # Set if a step may hold several actions. Its rules must then allow for any order of them.
    races: bool = False
    # The kinds whose writes and watches steps may disturb. Its settler must be able to do without them.
    fault_kinds: Sequence[str] = ()
    defaults: Defaults = field(default_factory=Defaults)
    demands: Callable[[Plan, Settings], Demands] = lambda plan, settings: Demands()
    # Gates and annotations that placecheck has never heard of, and that may change any answer.
    unknowns: Callable[[Plan, Settings], list[str]] = lambda plan, own: [
        f"feature gate {each}" for each in spell_gates(own.gates)
    ]
    all_features: frozenset[str] = frozenset()
    # What a build is known to have, from its release and from these settings, without asking it.
    features: Callable[[str, Settings], frozenset[str]] = lambda version, settings: frozenset()
    needs: Callable[[Sequence[Step], Settings], frozenset[str]] = lambda steps, settings: frozenset()
    # The features with which a build is meant to take an update that these steps expect to be refused.
    without: Callable[[Sequence[Step]], frozenset[str]] = lambda steps: frozenset()
    # For its reference: why its CRDs and webhooks refuse a step's change from one object to another, if they do.
    objections_to_update: Callable[[Obj, Obj, Objects, Settings], Iterable[str]] = lambda old, new, objects, own: ()
    detector: Callable[[LiveApi, CrdReader], Detector] | None = None
    # Where a checkout of it may keep its CRDs. Objects are checked against those, if the user supplies one.
    crd_folders: Sequence[Path] = ()

    live: Live | None = None
    cluster: OnCluster | None = None
    # A subclass of `capture.casts.Cast` and a `strategies._scenarios.Generator`, named as in an entry point.
    # They are imported on first use.
    capture: str | None = None
    strategies: str | None = None

    @property
    def newest(self) -> Release:
        return self.releases[-1]

    def release_for(self, version: str) -> Release:
        """The release with whose reference a build is compared. Of systems that run together, each has its own."""
        candidates = self.releases
        for name in parts_of(self.name):
            listed = [Build(self.name, each.version).part(name).version for each in candidates]
            nearest = nearest_version(Build(self.name, version).part(name).version, listed)
            candidates = [each for each, own in zip(candidates, listed, strict=True) if own == nearest]
        return candidates[0]

    def age_of(self, build: Build) -> Age:
        return build.beside(self.release_for(build.version).version)

    def settings_of(self, build: Build) -> Settings:
        """A build's settings, with its features and with the release that it is compared with."""
        return replace(build.settings, features=build.features, release=self.release_for(build.version))

    def require(self, part: T | None, name: str) -> T:
        """The optional member of this name, for a use that cannot do without it."""
        if part is None:
            raise InputError(f"{self.name} {_WITHOUT[name]}: its System has no `{name}`")
        return part

    @property
    def settler(self) -> NewSettler:
        return self.require(self.live, "live").settler

    @property
    def packaging(self) -> Packaging:
        return self.require(self.cluster, "cluster").packaging

    @property
    def isolation(self) -> Isolation:
        return self.require(self.cluster, "cluster").isolation

    def installer(self, options: Options) -> Callable[[Host], Installation]:
        """Check what the user has supplied, before anything is started for it."""
        return self.require(self.live, "live").installer(options.of(self.name))


class Session(Protocol):
    """One scenario on one target."""

    build: Build

    def apply(self, step: Step) -> Observation: ...


class Target(ABC):
    def __init__(self, options: Options) -> None:
        """Raises InputError for options that cannot work. Nothing is started yet."""
        self._options = options

    @abstractmethod
    def open(self, system: System, plan: Plan) -> AbstractContextManager[Session]: ...

    def evidence(self) -> Mapping[str, str]:
        """Files, by name, that show the state of the open scenario."""
        return {}

    def scheduler_output(self) -> SchedulerOutput | None:
        """What a real scheduler has logged and announced in the open scenario. It is asked for after a failure."""
        return None

    def held_seconds(self) -> float:
        """For how long a debugger has held the scheduler in the last scenario."""
        return 0.0

    def shared(self) -> Options:
        """Start what several processes are to share, until `close`. Returns the options for those processes."""
        return self._options

    def overlook_panics_in(self, functions: Sequence[str]) -> None:  # noqa: B027 - few targets notice one.
        """Let the open scenario go on after a recovered one there. The judges still see what it leaves undone."""

    def close(self) -> None:  # noqa: B027
        """Stop what it has started, if anything."""
