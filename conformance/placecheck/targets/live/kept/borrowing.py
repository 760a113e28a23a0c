"""The target that `--target local` names: a kept control plane if one is free, and else one of the run's own."""

import pickle
import shlex
from collections.abc import Iterator, Mapping, Sequence
from contextlib import ExitStack, contextmanager

from placecheck.errors import InputError, TargetError
from placecheck.model.build import Build
from placecheck.model.observation import Observation
from placecheck.model.options import Options
from placecheck.model.protocols import Session, System, Target
from placecheck.model.scheduler_side import SchedulerOutput
from placecheck.model.steps import Plan, Step
from placecheck.notices import tell
from placecheck.targets.live.kept.loan import IDLE_MINUTES, Loan, ensure_keeper, is_current
from placecheck.targets.live.kept.slots import existing_slots, make_slot
from placecheck.targets.live.kept.wire import Fault, UnportableError
from placecheck.targets.live.local import Installers, LocalTarget
from placecheck.targets.trace import RecordReader


class _KeptSession:
    """The keeper does each step, and this reads the step's record as it would a trace's."""

    def __init__(self, loan: Loan, system: System, plan: Plan, build: Build) -> None:
        self.build, self._loan, self._reader = build, loan, RecordReader(system, build)
        self._numbers = {id(step): number for number, step in enumerate(plan.steps)}

    def apply(self, step: Step) -> Observation:
        return self._reader.read(self._loan.call("apply", self._numbers[id(step)]))


class _Borrowed(Target):
    def __init__(self, options: Options, loan: Loan) -> None:
        super().__init__(options)
        self.loan = loan

    @contextmanager
    def open(self, system: System, plan: Plan) -> Iterator[Session]:
        try:
            pickled = pickle.dumps(plan)
        except (pickle.PicklingError, AttributeError, TypeError) as error:
            raise UnportableError(str(error)) from None
        build = self.loan.call("open", pickled)
        try:
            yield _KeptSession(self.loan, system, plan, build)
        except Exception as error:
            if self.loan.is_open:
                self.loan.call("leave", Fault.of(error))
            raise
        except BaseException:
            self.loan.close()
            raise
        self.loan.call("leave", None)

    def evidence(self) -> Mapping[str, str]:
        return dict(self.loan.call("ask", "evidence")) if self.loan.is_open else {}

    def overlook_panics_in(self, functions: Sequence[str]) -> None:
        self.loan.call("ask", "overlook_panics_in", functions)

    def scheduler_output(self) -> SchedulerOutput | None:
        output: SchedulerOutput | None = self.loan.call("ask", "scheduler_output") if self.loan.is_open else None
        return output

    def held_seconds(self) -> float:
        return float(self.loan.call("ask", "held_seconds")) if self.loan.is_open else 0.0

    def close(self) -> None:
        if self._options.leave_standing and self.loan.is_open:
            self.loan.call("leave_standing")
            kubeconfig = shlex.quote(str(self.loan.slot.kubeconfig))
            tell(f"the last scenario stands until the next run:\n  export KUBECONFIG={kubeconfig}")
        self.loan.close()


def _free_loan(options: Options, installers: Installers | None) -> Loan | None:
    """Whatever is wrong with a kept control plane, the run can do without it."""
    try:
        slots = existing_slots()
    except InputError as error:
        tell(str(error))
        return None
    for slot in slots:
        if not slot.address.exists() or not (lease := slot.lease()):
            continue
        if not slot.has_keeper():
            # It has been killed.
            slot.sweep()
            lease.release()
        elif is_current(slot):
            try:
                return Loan(slot, lease, options, installers)
            except (OSError, EOFError) as error:
                tell(f"the control plane in {slot.folder} is passed by: {error or 'its keeper has ended'}")
        else:
            lease.release()
            tell(f"the control plane in {slot.folder} is of another placecheck; `placecheck up` replaces it")
    return None


def _first_loan(options: Options, installers: Installers | None) -> Loan:
    """Of the first slot, whose paths the user may have put into an IDE. It gets a keeper if it has none."""
    slot = make_slot(1)
    if not (lease := slot.lease(seconds=2)):
        raise TargetError("another run is using the kept control plane, which this one cannot do without")
    if not slot.has_keeper():
        tell(f"keeping a control plane, until `placecheck down` or for {IDLE_MINUTES} idle minutes")
    ensure_keeper(slot, IDLE_MINUTES * 60)
    return Loan(slot, lease, options, installers)


class LocalOrKept(Target):
    def __init__(self, options: Options) -> None:
        """Nothing is borrowed before the first scenario, as the process that hands out work may never run one."""
        super().__init__(options)
        self._own = LocalTarget(options)
        self._needs_keeper = options.own_manager or options.leave_standing
        self._borrowed: _Borrowed | None = None
        self._may_borrow = not options.cold
        # Where the last scenario ran.
        self._latest: Target = self._own

    def shared(self) -> Options:
        if self._needs_keeper:
            raise InputError("--own-manager and --leave-standing use one control plane, so they cannot go with -n")
        return self._options

    def _borrow(self) -> _Borrowed | None:
        if self._borrowed and not self._borrowed.loan.is_open:
            self._borrowed, self._may_borrow = None, True
        if self._may_borrow:
            find = _first_loan if self._needs_keeper else _free_loan
            loan = find(self._options, self._own.reusable_installers())
            self._borrowed = _Borrowed(self._options, loan) if loan else None
            self._may_borrow = False
        return self._borrowed

    @contextmanager
    def open(self, system: System, plan: Plan) -> Iterator[Session]:
        with ExitStack() as stack:
            self._latest = self._borrow() or self._own
            try:
                session = stack.enter_context(self._latest.open(system, plan))
            except UnportableError as error:
                if self._needs_keeper:
                    raise TargetError(f"the scenario cannot be sent to the kept control plane: {error}") from None
                self._latest = self._own
                session = stack.enter_context(self._own.open(system, plan))
            yield session

    def evidence(self) -> Mapping[str, str]:
        return self._latest.evidence()

    def overlook_panics_in(self, functions: Sequence[str]) -> None:
        self._latest.overlook_panics_in(functions)

    def scheduler_output(self) -> SchedulerOutput | None:
        return self._latest.scheduler_output()

    def held_seconds(self) -> float:
        return self._latest.held_seconds()

    def close(self) -> None:
        borrowed, self._borrowed, self._may_borrow = self._borrowed, None, not self._options.cold
        self._own.close()
        if borrowed:
            borrowed.close()
