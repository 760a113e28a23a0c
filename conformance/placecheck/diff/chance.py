"""Telling what a side always does from what it happened to do."""

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass, field, replace

from placecheck.diff.sides import Run, Side
from placecheck.errors import InputError, UnsupportedError
from placecheck.judge.standing import Part, Snapshot, Standing
from placecheck.kube.objects import Key
from placecheck.model.build import Age, Build
from placecheck.model.races import RACE, first_race
from placecheck.model.registry import system_named
from placecheck.model.steps import Plan
from placecheck.targets.reference import Simulation

# A difference must show in this many runs of each live side.
RUNS = 3
# Or in this many, where chance is known to play a part. An even race survives them in 1 scenario of 500,000.
RUNS_IN_DOUBT = 10
# Ranks are taken to be kept in order if luck explains all the runs less often than this.
LUCK_LIMIT = 0.001


@dataclass
class Hints:
    """What the reference knows of chance in a scenario. It has no say in whether two sides differ."""

    # The first step that a race may decide, and the race.
    race: tuple[int, str] | None = None
    # By step, gang and pod set: whether the scheduler goes by the ranks.
    ranked: dict[tuple[int, Key, str], bool] = field(default_factory=dict)
    # Whether the build is a release that the reference predicts.
    exact: bool = False


def hints_for(plan: Plan, build: Build) -> Hints:
    """There are none from the step on at which the scenario leaves what the reference models."""
    system = system_named(plan.system)
    hints = Hints(exact=system.age_of(build) is Age.MODELLED)
    with suppress(UnsupportedError, InputError):
        simulation = Simulation(system, plan, build)
        for number, step in enumerate(plan.steps):
            observation = simulation.apply(step)
            if observation.doubts and hints.race is None:
                hints.race = number, observation.doubts[0]
            for gang, pod_set, placement in observation.placed():
                if len(placement.domains) > 1:
                    hints.ranked[number, gang.key, pod_set.name] = not pod_set.ranks_by_chance
    raced_at = first_race(plan.steps)
    if raced_at and (hints.race is None or raced_at < hints.race[0]):
        hints.race = raced_at, RACE
    return hints


class Evidence:
    """The runs of one scenario on one side."""

    def __init__(self, side: Side, plan: Plan, first: Run) -> None:
        assert first.build is not None
        self.side, self.runs = side, [first]
        self.hints = hints_for(plan, first.build)

    @property
    def steady_steps(self) -> int:
        """The number of steps, from the first, on which all runs agree."""
        steps = list(zip(*(run.snapshots for run in self.runs), strict=False))
        return next((number for number, seen in enumerate(steps) if seen.count(seen[0]) < len(seen)), len(steps))

    def snapshots(self, steps: int, *, trusting: bool = False) -> list[Snapshot]:
        """The first `steps` of the steady steps. An order of ranks that may be luck is unknown, unless `trusting`."""
        first = self.runs[0].snapshots[:steps]
        return [{key: self._standing(number, key, trusting) for key in each} for number, each in enumerate(first)]

    def _standing(self, number: int, key: Key, trusting: bool) -> Standing:
        standings = [run.snapshots[number][key] for run in self.runs]
        by_pod_set = zip(*(each.parts for each in standings), strict=True)
        parts = (replace(seen[0], ordered=self._ordered(number, key, seen, trusting)) for seen in by_pod_set)
        return replace(standings[0], parts=tuple(parts))

    def _ordered(self, number: int, key: Key, seen: Sequence[Part], trusting: bool) -> bool | None:
        """One run out of order proves that the side does not keep it. Runs in order prove less."""
        if any(part.ordered is False for part in seen):
            return False
        if not all(part.ordered for part in seen):
            return None
        if trusting or not seen[0].luck or self.side.options.target == "reference":
            return True
        ranked = self.hints.ranked.get((number, key, seen[0].name))
        if ranked and self.hints.exact:
            return True
        if ranked is False and len(seen) < RUNS_IN_DOUBT:
            return None
        return True if seen[0].luck ** len(seen) < LUCK_LIMIT else None
