"""Running scenarios on one target."""

import time
from collections.abc import Callable
from functools import partial
from itertools import islice

from placecheck.errors import (
    CrashError,
    HangError,
    InputError,
    PanicError,
    StallError,
    TargetError,
    UnsupportedError,
    unknown,
)
from placecheck.files import Output, check_folder, write_together
from placecheck.formats import ARTIFACT
from placecheck.model.findings import Weight
from placecheck.model.options import Options
from placecheck.model.protocols import Session, System, Target
from placecheck.model.registry import new_target, system_named
from placecheck.model.steps import Plan
from placecheck.runner.excusing import Excuses, beyond_chance, known_issues
from placecheck.runner.holds import weigh_hold
from placecheck.runner.repeating import worst_run
from placecheck.runner.result import Outcome, Result
from placecheck.runner.sides.keeper import SideKeeper
from placecheck.runner.step_judge import StepJudge
from placecheck.targets.builds import require
from placecheck.targets.validation import given_crds, invalid_in

_BREAKDOWNS: dict[type, str] = {CrashError: "crash", PanicError: "crash", HangError: "hang", StallError: "hang"}


def _broke_down_alike(first: Result, second: Result) -> bool:
    if first.panicked:
        return second.panicked
    return second.stalled and len(second.observations) == len(first.observations)


class Runner:
    def __init__(self, options: Options, *, checked: bool = False) -> None:
        """Raises InputError for options that cannot work. Nothing is started yet.

        If another process has `checked` them, the user's manifests are read only when a scenario needs them.
        """
        if options.record and not options.is_live:
            raise InputError(f"--record needs a live target, and {options.target} is not one")
        features = {feature for name in options.supplied for feature in system_named(name).all_features}
        for feature in sorted(options.feature_overrides.keys() - features):
            raise InputError(unknown("feature", feature, features))
        for folder in filter(None, (options.record, options.artifacts) if options.is_live else ()):
            check_folder(folder)
        self.options = options
        self._issues = known_issues(options)
        self._made = None if checked else new_target(options)

    @property
    def _target(self) -> Target:
        self._made = self._made or new_target(self.options)
        return self._made

    def shared(self) -> Options:
        """Start what the target shares between processes, until `close`. Returns the options for them."""
        return self._target.shared()

    def close(self) -> None:
        if self._made:
            self._made.close()

    def run(
        self,
        plan: Plan,
        enough: Callable[[Result], bool] = lambda result: False,
        fails: Callable[[Result], bool] = lambda result: result.outcome is Outcome.FAILED,
    ) -> Result:
        """`enough` is asked after each step, and may end the run early. What `fails` leaves its evidence."""
        return worst_run(plan, self.options, partial(self._run_beyond_chance, enough=enough, fails=fails), fails)

    def _run_beyond_chance(
        self, plan: Plan, enough: Callable[[Result], bool], fails: Callable[[Result], bool]
    ) -> Result:
        once = partial(self._run_once, plan, enough, fails)
        result = beyond_chance(once, live=self.options.is_live)
        # Once, it may have been the last scenario's doing. The second run has a new process all to itself.
        # A stall may be the machine's doing too, so it must come in the same step, on a control plane that is new.
        is_suspect = result.panicked or (result.stalled and self.options.target == "local")
        if not is_suspect:
            return result
        first, again = result, once()
        if first.stalled and again.stalled and not _broke_down_alike(first, again):
            # What earlier scenarios have left of the probes can put a stall off by a step. Two new planes start alike.
            first, again = again, once()
        if _broke_down_alike(first, again):
            again.outcome = Outcome.FAILED
            return again
        return result

    def _run_once(self, plan: Plan, enough: Callable[[Result], bool], fails: Callable[[Result], bool]) -> Result:
        result, started = Result(plan, self.options.target), time.monotonic()
        system = system_named(plan.system)
        try:
            with self._target.open(system, plan) as session:
                result.build = session.build
                require(plan, session.build)
                if self.options.target == "reference":
                    invalid = islice(invalid_in(system, plan, given_crds(system, self.options)), 1)
                    result.caveats += [f"no cluster could run this, as {each}" for each in invalid]
                sides = SideKeeper(self._target, result)
                try:
                    self._judge(system, session, result, enough, sides)
                except TargetError as error:
                    if type(error) in _BREAKDOWNS:
                        sides.broke_down()
                    self._keep_evidence(result)
                    raise
                result.conclude(strict=self.options.strict)
                has_failed = fails(result)
                if self.options.allows_holds:
                    weigh_hold(result, self._target.held_seconds())
                # A race fails only once it has shown in every run, and by then the cluster is gone.
                if has_failed or result.races:
                    sides.failed()
                    self._keep_evidence(result)
        except UnsupportedError as error:
            result.unsupported, result.problem = True, str(error)
            result.outcome = Outcome.UNSUPPORTED
        except (TargetError, InputError) as error:
            result.outcome, result.problem, result.bad_input = Outcome.ERROR, str(error), isinstance(error, InputError)
            if result.build:
                result.breakdown, result.panicked = _BREAKDOWNS.get(type(error)), isinstance(error, PanicError)
                result.stalled = isinstance(error, StallError)
        except MemoryError:
            result.outcome, result.problem = Outcome.ERROR, "placecheck has run out of memory (MemoryError)"
        except OSError as error:
            result.outcome, result.problem = Outcome.ERROR, f"placecheck could not go on: {error}"
        result.seconds = time.monotonic() - started
        return result

    def _keep_evidence(self, result: Result) -> None:
        if self.options.artifacts is None:
            return
        folder = self.options.artifacts / result.plan.id
        files = {Output(folder / name, ARTIFACT): text.encode() for name, text in self._target.evidence().items()}
        try:
            write_together(files)
            result.artifacts = folder if files else None
        except InputError as error:
            result.caveats.append(f"its objects and logs were not kept: {error}")

    def _judge(
        self, system: System, session: Session, result: Result, enough: Callable[[Result], bool], sides: SideKeeper
    ) -> None:
        plan = result.plan
        excuses = Excuses(self._issues, system, plan, session.build, self.options.target)
        self._target.overlook_panics_in(excuses.known_panics)
        step_judge = StepJudge(system, result, excuses, exact=self.options.exact)
        for number, step in enumerate(plan.steps):
            try:
                sides.step_begins()
                result.observations.append(session.apply(step))
                step_judge.judge(number, step, result.observations[-1])
                sides.step_judged()
            except InputError as error:
                # A step may have lost its meaning because the system did something else before.
                if not result.weighing(Weight.BROKEN):
                    if result.weighing(Weight.CHANGED):
                        # What is left has not been judged, so this must not pass.
                        problem = f"after a change, step {number} ({step.title}) cannot be done: {error}"
                        raise UnsupportedError(problem) from None
                    result.problem_step = number
                    raise InputError(f"step {number} ({step.title}): {error}") from None
                result.caveats.append(f"the run ended at step {number} ({step.title}): {error}")
                break
            except UnsupportedError as error:
                # That the rest cannot be run does not undo a failure.
                if all(each.known_issue for each in result.weighing(Weight.BROKEN)):
                    raise
                result.caveats.append(f"the run ended at step {number} ({step.title}): {error}")
                break
            if step_judge.has_ended or enough(result):
                break
        step_judge.conclude()
        excuses.conclude(result)
