"""Putting the explanation of a gang together, for a prediction or for a step of a run."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field, replace

from placecheck.errors import InputError, UnsupportedError
from placecheck.explain.remedies import Remedies
from placecheck.explain.room import Survey
from placecheck.explain.trials import Trial, Trials
from placecheck.kube.objects import Key
from placecheck.model.build import Build
from placecheck.model.observation import Gang, Observation, State
from placecheck.model.protocols import System
from placecheck.model.steps import Plan, jobs_in

# Each is a pass over all nodes, and more would not be read.
MAX_SURVEYS = 12
_RUNNING = (State.ADMITTED, State.RESERVED)


@dataclass
class Explanation:
    gang: Gang
    # For a gang that has its place, the cluster when it got it.
    seen: Observation
    surveys: Sequence[Survey]
    # The cluster as the reference has it, if that was asked.
    predicted: Observation | None = None
    # Each has admitted the gang on the reference. None if there was no search.
    changes: Sequence[Trial] | None = None
    notes: list[str] = field(default_factory=list)

    def preempted_by(self, trial: Trial) -> list[Key]:
        before = self.predicted.gangs if self.predicted else {}
        return [
            key
            for key, gang in trial.after.gangs.items()
            if key in before and gang.evictions.get("Preempted", 0) > before[key].evictions.get("Preempted", 0)
        ]

    def doubts_of(self, trial: Trial) -> list[str]:
        return [each for each in trial.after.doubts if not self.predicted or each not in self.predicted.doubts]


def _surveys(trials: Trials, seen: Observation, gang: Gang) -> list[Survey]:
    system = trials.system
    # The room that a job holds while it waits to grow is its own.
    if earlier := system.dump.replaces(seen.objects.get(gang.key) or {}):
        seen = replace(seen, gangs={key: each for key, each in seen.gangs.items() if key != earlier})
    default, terms = system.advisor.default_pool, system.terms(trials.build)
    wanted = [
        (pod_set, pool)
        for pod_set in gang.pod_sets
        if pod_set.count
        for pool in [seen.pools.get(name) for name in pod_set.pools] or [default]
        if pool
    ]
    return [Survey(seen, gang, *each, terms, binds_pods=system.binds_pods) for each in wanted[:MAX_SURVEYS]]


def _is_same_run(earlier: Gang | None, gang: Gang) -> bool:
    def run(each: Gang) -> object:
        return each.state, each.admission, [pod_set.placement for pod_set in each.pod_sets]

    return earlier is not None and gang.state in _RUNNING and run(earlier) == run(gang)


def _explained(trials: Trials, seen: Observation, key: Key) -> Explanation:
    return Explanation(seen.gangs[key], seen, _surveys(trials, seen, seen.gangs[key]))


def _add_changes(explanation: Explanation, trials: Trials) -> None:
    explanation.predicted = trials.baseline
    gang = trials.baseline.gangs.get(explanation.gang.key)
    if gang is None or trials.has_got_in(gang) or gang.state is State.FINISHED or not gang.pod_sets:
        return

    def survey(seen: Observation, waiting: Gang) -> Sequence[Survey]:
        return explanation.surveys if seen is explanation.seen else _surveys(trials, seen, waiting)

    remedies = Remedies(trials, gang, survey).search()
    explanation.changes = remedies.found
    if not remedies.complete:
        explanation.notes.append("the search for changes was cut short, because each trial runs the whole input again")


def explain_prediction(
    system: System, plan: Plan, build: Build, final: Observation, gangs: Sequence[Gang]
) -> Iterator[Explanation]:
    trials = Trials(system, plan, build)
    trials.baseline = final
    running = {gang.job for gang in gangs if gang.state in _RUNNING}
    earlier = enumerate(plan.steps[:-1])
    submitted = {number: job for number, step in earlier for job in jobs_in([step]) if job in running}
    moments: dict[Key, Observation] = {}
    if submitted:
        simulation = trials.replayed(0)
        for number, step in enumerate(plan.steps[: max(submitted) + 1]):
            simulation.perform(step)
            if number in submitted:
                moments[submitted[number]] = simulation.observe()
    for position, gang in enumerate(gangs):
        trials.share(max(1, sum(not trials.has_got_in(each) for each in gangs[position:])))
        then = moments.get(gang.job, final)
        explanation = _explained(trials, then if _is_same_run(then.gangs.get(gang.key), gang) else final, gang.key)
        _add_changes(explanation, trials)
        yield explanation


def explain_step(
    system: System, plan: Plan, build: Build, history: Sequence[Observation], keys: Sequence[Key], *, search: bool
) -> Iterator[Explanation]:
    """`history` is what was observed, up to the step in question. Without `search` the reference is not run."""
    trials = Trials(system, replace(plan, steps=plan.steps[: len(history)]), build, history)
    for key in keys:
        since = len(history) - 1
        while since and _is_same_run(history[since - 1].gangs.get(key), history[-1].gangs[key]):
            since -= 1
        explanation = _explained(trials, history[since], key)
        try:
            if search:
                _add_changes(explanation, trials)
        except (UnsupportedError, InputError) as error:
            explanation.notes.append(f"no change was tried: {error}")
        yield explanation
