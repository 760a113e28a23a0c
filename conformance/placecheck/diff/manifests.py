"""Old and new manifests over one cluster: what each side is given, and who ends up elsewhere."""

from collections import Counter
from collections.abc import Callable, Collection, Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace

from placecheck.diff.cases import Case, ManifestsPlan
from placecheck.diff.chance import RUNS, RUNS_IN_DOUBT
from placecheck.diff.compare import Change, Comparison, Outcome
from placecheck.diff.sides import NAMES, Side
from placecheck.errors import InputError, TargetError, UnsupportedError, said_of
from placecheck.judge.locality import weigh
from placecheck.judge.standing import Snapshot, Standing
from placecheck.judge.wording import some
from placecheck.kube.bystanders import passed_over
from placecheck.kube.manifests import Manifests
from placecheck.kube.objects import Key, Obj, key_of
from placecheck.kube.references import dangling, is_stored
from placecheck.model.build import Build
from placecheck.model.findings import Sight
from placecheck.model.observation import Observation, State
from placecheck.model.options import Options
from placecheck.model.protocols import System
from placecheck.model.steps import Plan, Step, actions_in, objects_in
from placecheck.runner.overrides import identity, is_job, notes_on_known_jobs, notes_on_overrides, overridden
from placecheck.runner.place import gaps_in, generated_nodes, plan_of, with_checks_passed
from placecheck.targets.reference import Simulation
from placecheck.targets.validation import given_crds, refuse_invalid

_PLACED = (State.ADMITTED, State.RESERVED)


@dataclass(frozen=True)
class Given:
    """What the command line says."""

    shared: Sequence[str]
    old: Sequence[str]
    new: Sequence[str]
    cluster: str | None
    assume_checks: bool


@dataclass(frozen=True)
class Edits:
    """The objects in which the new side's files differ from the old side."""

    changed: Sequence[Key]
    added: Sequence[Key]
    removed: Sequence[Key]


@dataclass(frozen=True)
class Effect:
    """What the new manifests do to the jobs."""

    comparison: Comparison
    # Of all jobs on either side, and of those that wait on both.
    jobs: int
    still_waiting: int
    # The jobs that a live side does not answer alike in every run.
    unsteady: Sequence[Key]
    # Warnings about what the input seems to lack, for want of which a job may wait on both sides.
    gaps: Sequence[str]


def shift_of_place(change: Change) -> str | None:
    """`gained` or `lost`, if the job holds quota on one side only."""
    had, has = (each is not None and each.state in _PLACED for each in (change.old, change.new))
    return None if had == has else "gained" if has else "lost"


def _stated(side: Manifests, shared: Manifests) -> dict[Key, Obj]:
    """What a side's own files hold."""
    objects = (*side.objects[len(shared.objects) :], *side.overrides[len(shared.overrides) :])
    return {key_of(obj): obj for obj in objects} | {identity(obj): obj for obj in side.others[len(shared.others) :]}


def _edits(shared: Manifests, old: dict[Key, Obj], new: dict[Key, Obj]) -> Edits:
    before = {key_of(obj): obj for obj in shared.objects} | {identity(obj): obj for obj in shared.others} | old
    return Edits(
        changed=[key for key, obj in new.items() if before.get(key, obj) != obj],
        added=[key for key in new if key not in before],
        removed=[key for key in old if key not in new],
    )


def _leaving_jobs_be(side: Manifests, shared: Manifests, anew: Collection[Key]) -> Manifests:
    """A job of the dump that the change does not touch goes on running, though the side's files hold it too."""
    running = {key_of(obj) for obj in shared.objects if is_job(key_of(obj)) and is_stored(obj)}.difference(anew)
    own = [obj for obj in side.overrides[len(shared.overrides) :] if key_of(obj) not in running]
    return replace(side, overrides=[*shared.overrides, *own])


def _read(given: Given, system: System, warn: Callable[[str], None]) -> tuple[list[Manifests], Edits]:
    if [*given.shared, *given.old, *given.new].count("-") > 1:
        raise InputError("standard input can be read only once")
    shared = Manifests(system.schemas, overriding=True).read_input(given.shared)
    for line in notes_on_overrides(shared):
        warn(line)
    old, new = shared.continued(given.old), shared.continued(given.new)
    edits = _edits(shared, _stated(old, shared), _stated(new, shared))
    for line in notes_on_known_jobs(shared, edits.added):
        warn(line)
    # Without files of its own, the new side is the shared files as they stand.
    deleted = edits.removed if given.new else ()
    before = {key_of(obj): obj for obj in shared.objects} | _stated(old, shared)
    anew = {key: before[key] for key in edits.changed if key in before}
    count = len(shared.others)
    sides = [
        overridden(_leaving_jobs_be(old, shared, ()), shared_others=count),
        overridden(_leaving_jobs_be(new, shared, anew), shared_others=count, deleted=set(deleted), anew=anew),
    ]
    if not given.new:
        reverse = _edits(shared, {}, _stated(old, shared))
        edits = Edits(reverse.changed, (), reverse.added)
    return sides, edits


def _with_nodes(sides: Sequence[Manifests], cluster: str | None, system: System) -> list[Manifests]:
    """Generated nodes are the same on both sides, so they have to suit the flavors and topologies of both."""
    nodes = [] if cluster is None else generated_nodes(cluster, system, [*sides[0].objects, *sides[1].objects])
    whole = [replace(side, objects=[*nodes, *side.objects]) for side in sides]
    if not any(obj["kind"] == "Node" for side in whole for obj in side.objects):
        raise InputError("the manifests hold no Node; add `kubectl get nodes -o yaml`, or give --cluster")
    return whole


def _check_names(sides: Sequence[Manifests], warn: Callable[[str], None]) -> None:
    """A name that leads nowhere on both sides would pass for no change. On one side, it may be the change."""
    old, new = (list(dangling(side, (obj for obj in side.objects if not is_stored(obj)))) for side in sides)
    said_of_old = {line.partition(": ")[2] for line in old}
    for line in (each for each in new if each.partition(": ")[2] in said_of_old):
        raise InputError(line)
    for name, lines in zip(NAMES, (old, new), strict=True):
        for line in lines:
            warn(f"the {name} side: {line}")


def _plan(manifests: Manifests, system: System, options: Options, given: Given) -> ManifestsPlan:
    """The jobs come one at a time as for `place`, but in one step, since only the end is compared."""
    plan = plan_of(system, manifests, may_lack_jobs=True)
    refuse_invalid(system, plan, manifests, given_crds(system, options))
    plan = with_checks_passed(system, plan) if given.assume_checks else plan
    settings = system.settings_among(manifests, options.of(system.name).settings)
    sees_pods = system.terms(Build(system.name, system.newest.version, settings)).sight is not Sight.NO_PODS
    steps = [plan.steps[0], Step("submit the jobs", tuple(actions_in(plan.steps[1:])))]
    plan = replace(
        plan,
        name=", ".join([*given.shared, *given.old, *given.new]),
        steps=[step for step in steps if step.actions],
        pods=plan.pods or sees_pods,
        needs=system.needs(plan.steps, settings),
    )
    return ManifestsPlan(**vars(plan), manifests=manifests)


def read_sides(
    given: Given, system: System, options: Sequence[Options], warn: Callable[[str], None]
) -> tuple[list[ManifestsPlan], Edits]:
    sides, edits = _read(given, system, warn)
    sides, plans = _with_nodes(sides, given.cluster, system), []
    _check_names(sides, warn)
    for name, manifests, own in zip(NAMES, sides, options, strict=True):
        with said_of(f"the {name} side"):
            plans.append(_plan(manifests, system, own, given))
    for line in dict.fromkeys(note for side in sides for note in side.notes):
        warn(line)
    for line in passed_over(list({identity(obj): obj for side in sides for obj in side.unheeded()}.values())):
        warn(line)
    return plans, edits


def _foreseen(plan: Plan, build: Build, system: System) -> Observation | None:
    """The reference knows of races and of gaps in the input. A real build may run what it does not model."""
    with suppress(UnsupportedError, InputError):
        simulation = Simulation(system, plan, build)
        for step in plan.steps:
            simulation.perform(step)
        return simulation.observe()
    return None


class _Answers:
    """The final state of each run of one side. A dump's Workload goes by the name of its job, or of its replica."""

    def __init__(self, side: Side, plan: ManifestsPlan, system: System) -> None:
        self.side, self._plan = side, plan
        origins = {key_of(obj): origin for obj in objects_in(plan.steps) if (origin := system.dump.origin(obj))}
        slices = ((key_of(obj), system.dump.replaces(obj)) for obj in objects_in(plan.steps))
        self._replaced = {key: earlier for key, earlier in slices if earlier and earlier in origins}
        workloads = Counter(origin for key, origin in origins.items() if key not in self._replaced)
        self._names = {key: origin for key, origin in origins.items() if workloads[origin] == 1}
        self._names |= system.dump.replica_names(plan.manifests.objects)
        self.runs: list[Snapshot] = []
        self.foreseen = _foreseen(side.configured(plan), self.run(), system)
        self.doubt = next(iter(self.foreseen.doubts), None) if self.foreseen else None

    def run(self) -> Build:
        run = self.side.run(self._plan)
        if run.problem or run.build is None:
            raise (TargetError if run.broke else UnsupportedError)(f"the {self.side.name} side: {run.problem}")
        final = dict(run.snapshots[-1])
        # Of a job that waits to grow, the slice that runs counts.
        for key, earlier in self._replaced.items():
            final.pop(earlier if key in final and final[key].state in _PLACED else key, None)
        self.runs.append({self._names.get(key, key): _unranked(each) for key, each in final.items()})
        return run.build

    def unsteady(self) -> Iterator[Key]:
        first = self.runs[0]
        return (key for run in self.runs[1:] for key in {*first, *run} if first.get(key) != run.get(key))


def _unranked(standing: Standing) -> Standing:
    """Which pod has which slot is no matter of the queues, and may be luck."""
    return replace(standing, parts=tuple(replace(part, ordered=None) for part in standing.parts))


def compare_manifests(
    plans: Sequence[ManifestsPlan], sides: Sequence[Side], system: System, *, generated: bool
) -> Effect:
    """Where the sides differ, a live one is run again. A job that it then answers otherwise does not count."""
    both = [_Answers(side, plan, system) for side, plan in zip(sides, plans, strict=True)]
    old, new = (each.runs[0] for each in both)
    keys, step = list({**old, **new}), len(plans[1].steps) - 1
    if not keys:
        raise InputError("there is no job on either side")
    shifts = ((key, weigh(old.get(key), new.get(key))) for key in keys)
    changes = [Change(step, key, *shift, old.get(key), new.get(key)) for key, shift in shifts if shift]
    for answers in (each for each in both if each.side.is_live and changes):
        for _ in range(1, RUNS_IN_DOUBT if answers.doubt else RUNS):
            answers.run()
    unsteady = sorted({key for each in both for key in each.unsteady()})
    changes = [change for change in changes if change.gang not in unsteady]
    notes = [f"the answer for {some(unsteady)} varies from run to run"] if unsteady else []
    notes += [
        f"a real run of the {each.side.name} side may differ: {each.doubt}"
        for each in both
        if each.doubt and not each.side.is_live
    ]
    outcome = Outcome.CHANGED if changes else Outcome.CHANCE if unsteady else Outcome.SAME
    waiting = sum(all(key in side and side[key].state is State.PENDING for side in (old, new)) for key in keys)
    comparison = Comparison(Case(plans[1]), outcome, changes, "; ".join(notes) or None)
    gaps = (line for each in both if each.foreseen for line in gaps_in(each.foreseen, system.dump, generated=generated))
    return Effect(comparison, len(keys), waiting, unsteady, list(dict.fromkeys(gaps)))
