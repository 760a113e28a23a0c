"""Trying changes out. Each trial runs the reference from the start, and then makes the change as one more step."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cached_property, reduce

from placecheck.errors import InputError, UnsupportedError
from placecheck.jobs import KINDS
from placecheck.kube.objects import Key, Obj, key_of, merged
from placecheck.model.advice import Amounts, Change
from placecheck.model.build import Build
from placecheck.model.observation import Gang, Observation, State
from placecheck.model.protocols import System
from placecheck.model.steps import Action, Apply, Delete, Edit, Plan, Resize, Step, Submit, actions_in
from placecheck.targets.reference import Simulation

# All the trials of one command together may set up this many nodes' worth of objects, which takes some ten seconds.
WORK = 200_000
# What a pod and an action cost the reference, in nodes.
_POD, _ACTION = 20, 50
# However large the cluster, the likeliest changes are tried.
MIN_TRIALS = 4
AGAIN = Change("resubmit", "submit it again", edit=lambda objects: objects)


class OutOfTrialsError(Exception):
    pass


@dataclass(frozen=True)
class Trial:
    """A change, and what the reference made of it."""

    change: Change
    # As it can be added to the plan, on any target.
    step: Step
    gang: Gang | None
    after: Observation
    admits: bool
    # The change as it was proposed. The trial may have had to add that the job is submitted again.
    tried: Change
    # False if the trials ran out before it was known that less does not do.
    is_least: bool = True


def joined(first: Change, second: Change) -> Change:
    parts = (first, second)

    def edit(objects: Sequence[Obj]) -> Sequence[Obj]:
        for each in filter(None, (first.edit, second.edit)):
            objects = each(objects)
        return objects

    def remake(amounts: Amounts) -> Change:
        resized = (
            part.resized({name: amounts.get((at, name), 0) for name in part.amounts}) for at, part in enumerate(parts)
        )
        return reduce(joined, filter(None, resized))

    return Change(
        "+".join(dict.fromkeys((*first.kind.split("+"), *second.kind.split("+")))),
        f"{first.words}, and {second.words}",
        (*first.actions, *second.actions),
        edit if first.edit or second.edit else None,
        {**first.facts, **second.facts},
        {(at, name): amount for at, part in enumerate(parts) for name, amount in part.amounts.items()},
        remake,
    )


class Trials:
    def __init__(self, system: System, plan: Plan, build: Build, witnesses: Sequence[Observation] = ()) -> None:
        """`witnesses` are what a real run came to, step by step. Where chance decides, the reference follows them."""
        self.system, self.plan, self.build, self._witnesses = system, plan, build, witnesses
        self._used, self._sharers, self._used_by_earlier = 0, 1, 0

    def share(self, gangs: int) -> None:
        """The trials that are left have to do for this many gangs, of which the next one begins now."""
        self._sharers, self._used_by_earlier = gangs, self._used

    def has_got_in(self, gang: Gang | None) -> bool:
        """To get its quota and wait for an admission check is as far as the scheduler can take it."""
        reserved = () if self.plan.answers_checks else (State.RESERVED,)
        return gang is not None and gang.state in (State.ADMITTED, *reserved)

    def _spend(self) -> None:
        left = self._allowed - self._used_by_earlier
        if self._used - self._used_by_earlier >= max(left // self._sharers, min(left, MIN_TRIALS)):
            raise OutOfTrialsError
        self._used += 1

    def replayed(self, steps: int | None = None) -> Simulation:
        simulation = Simulation(self.system, self.plan, self.build)
        for number, step in enumerate(self.plan.steps[:steps]):
            if self._witnesses:
                simulation.apply(step, self._witnesses[number])
            else:
                simulation.perform(step)
        return simulation

    @cached_property
    def baseline(self) -> Observation:
        return self.replayed().observe()

    @cached_property
    def _allowed(self) -> int:
        seen, actions = self.baseline, sum(len(step.actions) for step in self.plan.steps)
        wanted = sum(each.count for gang in seen.gangs.values() for each in gang.pod_sets) if self.plan.pods else 0
        pods = max(wanted, len(seen.objects.of("Pod")))
        return max(MIN_TRIALS, WORK // (len(seen.nodes) + _POD * pods + _ACTION * actions))

    def manifests(self, job: Key) -> list[Obj]:
        """The job as it was last submitted, resized or edited."""
        objects: list[Obj] = []
        for action in actions_in(self.plan.steps):
            if isinstance(action, Submit) and action.job == job:
                objects = list(action.objects)
            elif isinstance(action, Resize) and action.job == job:
                objects = [merged(obj, KINDS[job.kind].resized(obj, action.count)) for obj in objects]
            elif isinstance(action, Edit) and action.job == job:
                objects = [merged(obj, action.patch) for obj in objects]
            elif isinstance(action, Apply) and job.kind == "Workload":
                objects = [obj for obj in action.objects if key_of(obj) == job] or objects
        return objects

    def _resubmission(self, job: Key, change: Change) -> tuple[Action, ...] | None:
        """None if the edit finds nothing to change."""
        own = self.manifests(job)
        if not own or change.edit is None:
            return None
        beside = self.system.advisor.belongings(own, self.baseline.objects)
        edited = list(change.edit([*beside, *own]))
        if edited == [*beside, *own] and not change.kind.endswith(AGAIN.kind):
            return None
        changed = tuple(obj for obj in edited[: len(beside)] if obj not in beside)
        submit = Submit(job, tuple(edited[len(beside) :]))
        return (Delete(job), Apply(changed), submit) if changed else (Delete(job), submit)

    def run(self, gang: Gang, change: Change) -> Trial | None:
        """None if the change cannot be made. Raises OutOfTrialsError."""
        anew = self._resubmission(gang.job, change) if change.edit else ()
        if anew is None:
            return None
        self._spend()
        answer = tuple(filter(None, [self.plan.answers_checks]))
        # The job leaves first, or it might start in its old form.
        step = Step(change.words, (*anew[:1], *change.actions, *anew[1:], *answer))
        try:
            simulation = self.replayed()
            trial = self._outcome(gang, change, step, simulation.apply(step))
            if trial.admits or anew or not (again := self._resubmission(gang.job, AGAIN)):
                return trial
            # A scheduler does not look at a waiting job after every change.
            after = simulation.apply(Step(AGAIN.words, (*again, *answer)))
        except (InputError, UnsupportedError):
            return None
        both = joined(change, AGAIN)
        second = self._outcome(gang, change, Step(both.words, (*step.actions, *again, *answer)), after)
        return replace(second, change=both) if second.admits else trial

    def _outcome(self, gang: Gang, change: Change, step: Step, after: Observation) -> Trial:
        now = after.gangs.get(gang.key)
        return Trial(change, step, now, after, admits=self.has_got_in(now), tried=change)
