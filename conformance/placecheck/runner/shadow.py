"""Running the reference beside a build, step by step."""

from dataclasses import replace

from placecheck.errors import InputError, UnsupportedError
from placecheck.judge.agreement import disagreements
from placecheck.model.build import Build
from placecheck.model.findings import Transition
from placecheck.model.observation import Observation
from placecheck.model.protocols import System
from placecheck.model.steps import Plan
from placecheck.targets.reference import Simulation

# Catching up replays the scenario so far. A long timeline that differs at every step must not take for ever.
MAX_REPLAYED_STEPS = 2000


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

    def predict(self, observed: Transition) -> Transition:
        """The reference's own answer to the same step. Raises UnsupportedError or InputError if it has none."""
        assert observed.step is not None
        self._witnesses.append(observed.after)
        before, self._predicted = self._predicted, self._model.apply(observed.step, observed.after)
        return replace(observed, before=before, after=self._predicted)

    def catch_up(self) -> bool:
        """Do the last step again, with the build's placements. False if that does not bring the two together."""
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
