"""Running the reference beside a build, step by step."""

from collections.abc import Sequence
from dataclasses import replace
from typing import NamedTuple

from placecheck.errors import InputError, UnsupportedError
from placecheck.judge.agreement import disagreements
from placecheck.kube.objects import Key
from placecheck.model.build import Build
from placecheck.model.findings import Transition
from placecheck.model.observation import Observation
from placecheck.model.protocols import System
from placecheck.model.races import first_race, plays_of
from placecheck.model.steps import Pace, Plan, Step
from placecheck.targets.reference import Simulation

# Catching up replays the scenario so far. A long timeline that differs at every step must not take for ever.
MAX_REPLAYED_STEPS = 2000


class _Play(NamedTuple):
    """One way in which the races so far can have gone, with the reference's answers before and after the last step."""

    steps: Sequence[Step]
    model: Simulation
    before: Observation
    after: Observation


def _differing(one: Observation, other: Observation) -> set[Key | None]:
    return {finding.gang for finding in disagreements(one, other)}


def _doubts_of(plays: Sequence[_Play]) -> list[str]:
    """Why a build may give an answer that none of the plays does, even for a job on which they all agree."""
    # The ties that a play doubts when it meets all actions at once are broken each way by the other plays.
    in_turn = [play for play in plays if all(step.race.pace is Pace.IN_TURN for step in play.steps if step.race)]
    doubts = [doubt for play in in_turn or plays for doubt in play.after.doubts]
    if any(gang.evictions for play in plays for gang in play.after.gangs.values()):
        doubts.append("an eviction takes several turns, and the actions of a race may come between any two")
    return doubts


class Shadow:
    """Says what the modelled release would do in each step, and can be moved to the state that the build is in."""

    def __init__(self, system: System, plan: Plan, build: Build) -> None:
        """Raises UnsupportedError if the reference does not model the build's settings."""
        self._system, self._plan, self._build = system, plan, build
        self._model = Simulation(system, plan, build)
        self._predicted = Observation()
        # What the build came to in each step so far.
        self._witnesses: list[Observation] = []
        self._replayed = 0
        # After a race that no play has matched: the gangs for which the plays differ among themselves.
        self.left_to_chance: set[Key | None] = set()

    def predict(self, observed: Transition) -> Transition:
        """The reference's own answer to the same step. Raises UnsupportedError or InputError if it has none."""
        assert observed.step is not None
        self._witnesses.append(observed.after)
        before, self._predicted = self._predicted, self._model.apply(observed.step, observed.after)
        if self._has_raced and _differing(self._predicted, observed.after):
            before, self._predicted = self._take_nearest_play(observed.after)
        return replace(observed, before=before, after=self._predicted)

    @property
    def _has_raced(self) -> bool:
        return first_race(self._plan.steps[: len(self._witnesses)]) is not None

    def _played(self, steps: Sequence[Step]) -> _Play | None:
        """None if the build has not gone this way in the steps before the last."""
        model, answers, raced_at = Simulation(self._system, self._plan, self._build), [], first_race(steps) or 0
        for number, (step, witness) in enumerate(zip(steps, self._witnesses, strict=True)):
            answers.append(model.apply(step, witness))
            if raced_at <= number < len(steps) - 1 and not witness.stopped and _differing(answers[-1], witness):
                return None
        return _Play(steps, model, *answers[-2:])

    def _take_nearest_play(self, observed: Observation) -> tuple[Observation, Observation]:
        """Go on with a play that gives the build's answer. If there is none, only what they all share can be asked."""
        plays = []
        for play in filter(None, map(self._played, plays_of(self._plan.steps[: len(self._witnesses)]))):
            if not _differing(play.after, observed):
                self._model = play.model
                return play.before, play.after
            plays.append(play)
        if not plays:
            raise UnsupportedError("the reference cannot follow what the build did in a race")
        nearest = min(plays, key=lambda play: len(_differing(play.after, observed)))
        self.left_to_chance = {key for play in plays for key in _differing(nearest.after, play.after)}
        doubts = _doubts_of(plays)
        if _differing(nearest.after, observed) <= self.left_to_chance:
            doubts.append("the race has gone a way that the reference does not play")
        return nearest.before, replace(nearest.after, doubts=tuple(doubts))

    def catch_up(self) -> bool:
        """Do the last step again, with the build's placements. False if that does not bring the two together."""
        if self._has_raced:
            return False
        self._witnesses[-1] = replace(self._witnesses[-1], leads=True)
        self._replayed += len(self._witnesses)
        if self._replayed > MAX_REPLAYED_STEPS:
            return False
        self._model = Simulation(self._system, self._plan, self._build)
        try:
            for step, witness in zip(self._plan.steps, self._witnesses, strict=False):
                self._predicted = self._model.apply(step, witness)
        except (UnsupportedError, InputError):
            return False
        return not any(disagreements(self._predicted, self._witnesses[-1]))
