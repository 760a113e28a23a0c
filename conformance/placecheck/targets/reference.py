"""The reference as a target: the system's model, at work on an API server in memory."""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import replace

from placecheck.errors import InputError, UnsupportedError
from placecheck.kube.objects import Obj, RefusedError
from placecheck.model.build import Build
from placecheck.model.observation import Observation
from placecheck.model.protocols import System, Target
from placecheck.model.steps import Plan, Step
from placecheck.targets.actions import Performer
from placecheck.targets.builds import as_modelled, chosen_release, describe, settings_for
from placecheck.targets.change_tracker import ChangeTracker
from placecheck.targets.memory import MemoryApi

# One action takes some ten rounds for each workload that it sets moving. More means that they chase each other.
MAX_ROUNDS = 1000
ROUNDS_PER_JOB = 50


class Simulation:
    def __init__(self, system: System, plan: Plan, build: Build) -> None:
        settings = system.settings_of(build)
        if unknowns := system.unknowns(plan, settings):
            raise UnsupportedError(f"the reference does not model {'; '.join(unknowns)}")
        self.build, self._defaults = build, system.defaults
        self._api = MemoryApi()
        modelled = as_modelled(system, settings, build.detected_gates)
        self._reference = system.reference(self._api, modelled)
        self._objections = lambda old, new: system.objections_to_update(old, new, self._api.objects(), modelled)
        self._api.admit, self._api.notice = self._reference.admit, self._notice
        demands = system.demands(plan, build.settings)
        self._performer = Performer(self._api, system, make_pods=plan.pods, sleep=self._api.sleep, demands=demands)
        self._change_tracker = self._performer.operators.change_tracker = ChangeTracker()
        self._observe = system.observer(build.settings)

    def _notice(self, old: Obj | None, new: Obj | None) -> None:
        self._change_tracker.notice(old, new)
        self._reference.notice(old, new)

    def perform(self, step: Step) -> None:
        operators = self._performer.operators
        for action in step.actions:
            try:
                with self._api.validating(self._objections):
                    self._performer.perform(action)
            except RefusedError as refusal:
                raise InputError(f"the API server would refuse this: {refusal}") from None
            for _ in range(MAX_ROUNDS + ROUNDS_PER_JOB * len(operators.jobs)):
                if not (operators.act() or self._api.bind() or self._reference.act()):
                    break
            else:
                raise UnsupportedError(
                    "the reference finds that this never settles: workloads keep moving or evicting each other"
                )

    def observe(self) -> Observation:
        predicted = self._reference.explain(self._observe(self._api.objects().copy(), self._performer.rejections))
        changes = self._defaults.intended_changes(self.build.gates, predicted)
        return replace(predicted, intended_changes=tuple(changes)) if changes else predicted

    def apply(self, step: Step, witness: Observation | None = None) -> Observation:
        """`witness` is what a real run of the step came to."""
        self._reference.follow(witness)
        self.perform(step)
        refusal = self._performer.take_refusal()
        return replace(self.observe(), refusal=refusal) if refusal else self.observe()


class ReferenceTarget(Target):
    @contextmanager
    def open(self, system: System, plan: Plan) -> Iterator[Simulation]:
        settings = replace(settings_for(plan, self._options), features=plan.needs)
        release = chosen_release(system, self._options)
        yield Simulation(system, plan, describe(system, release.version, settings, {}, self._options))
