"""The reference as a target: the system's model, at work on an API server in memory."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import replace
from typing import cast

from placecheck.errors import InputError, UnsupportedError
from placecheck.judge.rules.endless_eviction import goes_in_circles
from placecheck.kube.objects import Obj, RefusedError
from placecheck.model.build import Build
from placecheck.model.findings import Transition
from placecheck.model.observation import Observation
from placecheck.model.packaging import layered
from placecheck.model.protocols import Racing, Restartable, System, Target, Timed
from placecheck.model.steps import Action, Pace, Plan, Start, Step, Wait
from placecheck.targets.actions import Performer
from placecheck.targets.builds import as_modelled, chosen_release, describe, require_races, settings_for
from placecheck.targets.change_tracker import ChangeTracker
from placecheck.targets.downtime import Downtime, require_restarts
from placecheck.targets.faults import ModelledFaults, require_faults
from placecheck.targets.memory import MemoryApi

# One action takes some ten rounds for each workload that it sets moving. More means that they chase each other.
MAX_ROUNDS = 1000
ROUNDS_PER_JOB = 50


class _RestlessError(UnsupportedError):
    """The reference does not come to rest."""


class Simulation:
    def __init__(self, system: System, plan: Plan, build: Build, upgrade: str | None = None) -> None:
        """`upgrade` is the release to which a step upgrades, if that is not the newest."""
        require_restarts(system, plan)
        require_faults(system, plan)
        require_races(system, plan)
        self.build, self._system, self._plan, self._upgrade = build, system, plan, upgrade or system.newest.version
        self._require_modelled(build)
        settings = system.settings_of(build)
        # A stopped reference still hears of every change, and is only kept from acting.
        self._downtime = Downtime(stop=lambda: None, start=self._start)
        self._faults = ModelledFaults()
        self._witness: Observation | None = None
        self._api = MemoryApi()
        self._modelled = as_modelled(system, settings, build.detected_gates)
        self._reference = system.reference(self._api, self._modelled)
        self._objections = lambda old, new: system.objections_to_update(old, new, self._api.objects(), self._modelled)
        self._api.admit, self._api.notice = self._reference.admit, self._notice
        demands = self._demands = system.demands(plan, build.settings)
        if demands.refusal:
            raise UnsupportedError(demands.refusal)
        self._performer = Performer(self._api, system, make_pods=plan.pods, sleep=self._api.sleep, demands=demands)
        self._change_tracker = self._performer.operators.change_tracker = ChangeTracker()
        self._observe = system.observer(build.settings)

    def _require_modelled(self, build: Build) -> None:
        if unknowns := self._system.unknowns(self._plan, self._system.settings_of(build)):
            raise UnsupportedError(f"the reference does not model {'; '.join(unknowns)}")

    def _start(self, action: Start) -> Build:
        """Beside a real run, the reference starts as the build that has started there."""
        last = self._downtime.started or self.build
        settings = replace(layered(last.settings, action.settings), features=last.settings.features)
        build = replace(last, settings=settings)
        if self._witness and self._witness.started and not self._witness.stopped:
            build = self._witness.started
        elif action.upgrade:
            build = replace(build, version=self._upgrade, detected_gates={})
        modelled = as_modelled(self._system, self._system.settings_of(build), build.detected_gates)
        cast("Restartable", self._reference).restart(modelled)
        self._require_modelled(build)
        self._modelled, self._observe = modelled, self._system.observer(build.settings)
        return build

    def _act(self) -> bool:
        """Without the scheduler's webhooks no pod can be made, so the operators wait for it too."""
        if self._downtime.stopped:
            return self._api.bind()
        # In memory a deleted pod goes at once, so kubelets have nothing to do but to start pods.
        stand_ins = self._performer if self._demands.ready_pods else self._performer.operators
        return stand_ins.act() or self._api.bind() or (not self._faults.hinder and self._reference.act())

    def _notice(self, old: Obj | None, new: Obj | None) -> None:
        self._change_tracker.notice(old, new)
        self._reference.notice(old, new)

    def perform(self, step: Step) -> None:
        for actions, pace in step.batches():
            if pace:
                self._race(actions, pace)
            else:
                self._carry_out(*actions)
            self._come_to_rest()
            while not self._downtime.stopped and self._performer.act_at_rest():
                self._come_to_rest()

    def _race(self, actions: Sequence[Action], pace: Pace) -> None:
        reference = cast("Racing", self._reference)
        reference.race(pace)
        for action in actions:
            self._carry_out(action)
            if pace is not Pace.AT_ONCE:
                self._come_to_rest()
        reference.race(None)

    def _carry_out(self, action: Action) -> None:
        try:
            if self._faults.takes(action) or self._downtime.takes(action):
                return
            if isinstance(action, Wait):
                self._wait_until(self._api.now() + action.seconds)
                return
            with self._api.validating(self._objections):
                self._performer.perform(action)
        except RefusedError as refusal:
            raise InputError(f"the API server would refuse this: {refusal}") from None
        except InputError as error:
            if not self._faults.hinder:
                raise
            raise UnsupportedError(f"the reference stands still during a lasting fault, so that {error}") from None

    def _wait_until(self, end: float) -> None:
        """Let the reference act at each of its timers on the way."""
        while isinstance(self._reference, Timed) and (due := self._reference.next_timer()) and due < end:
            self._api.sleep(due - self._api.now())
            self._come_to_rest()
        self._api.sleep(end - self._api.now())

    def _come_to_rest(self) -> None:
        for _ in range(MAX_ROUNDS + ROUNDS_PER_JOB * len(self._performer.operators.jobs)):
            if not self._act():
                return
        raise _RestlessError(
            "the reference finds that this never settles: workloads keep moving or evicting each other"
        )

    def observe(self) -> Observation:
        predicted = self._reference.explain(self._observe(self._api.objects().copy(), self._performer.rejections))
        predicted = self._faults.noted_in(self._downtime.noted_in(predicted))
        changes = self._system.defaults.intended_changes((predicted.started or self.build).gates, predicted)
        return replace(predicted, intended_changes=tuple(changes)) if changes else predicted

    def apply(self, step: Step, witness: Observation | None = None) -> Observation:
        """`witness` is what a real run of the step came to."""
        self._witness = witness
        self._reference.follow(witness)
        self.perform(step)
        refusal = self._performer.take_refusal()
        return replace(self.observe(), refusal=refusal) if refusal else self.observe()


class _JudgedSimulation(Simulation):
    """To the judges, endless evictions are a wrong answer. To all who ask for a prediction they are none."""

    _before: Observation | None = None

    def apply(self, step: Step, witness: Observation | None = None) -> Observation:
        try:
            after = super().apply(step, witness)
        except _RestlessError:
            after = self.observe()
            if self._before is None or not goes_in_circles(Transition(after, self._before, step)):
                raise
        if why := self._demands.holds_back(after.objects):
            raise UnsupportedError(why)
        self._before = after
        return after


class ReferenceTarget(Target):
    @contextmanager
    def open(self, system: System, plan: Plan) -> Iterator[Simulation]:
        settings = replace(settings_for(plan, self._options), features=plan.needs)
        release = chosen_release(system, self._options)
        build = describe(system, release.version, settings, {}, self._options)
        upgrade = chosen_release(system, self._options.upgraded(system.name)).version
        yield _JudgedSimulation(system, plan, build, upgrade)
