"""Running one scenario on a live cluster: do each action, wait until all has settled, and look."""

from collections.abc import Sequence
from dataclasses import replace
from functools import partial
from typing import TYPE_CHECKING, NoReturn

from placecheck.errors import HangError, InputError, TargetError, UnsupportedError
from placecheck.judge.rules.endless_eviction import goes_in_circles
from placecheck.kube.objects import Obj, Objects, RefusedError, key_of
from placecheck.model.build import Build
from placecheck.model.findings import Transition
from placecheck.model.observation import Observation
from placecheck.model.protocols import PendingWork, System
from placecheck.model.steps import Action, Pace, Plan, Start, Step, Submit, actions_in
from placecheck.targets.actions import Performer
from placecheck.targets.builds import require_races
from placecheck.targets.downtime import Downtime, require_restarts, stops_the_scheduler
from placecheck.targets.faults import has_faults
from placecheck.targets.live.api import ClusterApi
from placecheck.targets.live.binding import confirm_bindings, owed_bindings
from placecheck.targets.live.claims import waive_claims
from placecheck.targets.live.clock import clock
from placecheck.targets.live.operator_work import Owed, owed_by_operators, owed_to_deleted
from placecheck.targets.live.proxy.faults import LiveFaults
from placecheck.targets.live.withholding import Withholder
from placecheck.targets.trace_file import Trace, build_as_json

if TYPE_CHECKING:
    from placecheck.targets.live.proxy.server import Proxy

# If objects keep changing for this long after one action, the system is going round in circles.
SETTLE_LIMIT = 120.0
# Only an action that takes longer than this is worth counting evictions for.
SUSPECT_AFTER = 5.0


def _check_delivered(overdue: Sequence[Owed]) -> None:
    """Without its pods a job would break no rule, and that must not count as a pass."""
    if missing := [each for each in overdue if each.certain]:
        raise TargetError(
            f"a real operator has not done its part in {missing[0].patience:.0f} s; "
            f"still waiting for {', '.join(each.what for each in missing[:5])}"
        )


def _not_ours(*_: object) -> NoReturn:
    raise UnsupportedError("only the local target can stop and start the scheduler within a scenario")


def _require_downtime(system: System, plan: Plan, operated: frozenset[str], downtime: Downtime | None) -> None:
    """Raises UnsupportedError for a scenario that stops a scheduler which this target cannot stop."""
    require_restarts(system, plan)
    if not stops_the_scheduler(plan):
        return
    if downtime is None:
        _not_ours()
    for kind in sorted(operated & {each.job.kind for each in actions_in(plan.steps) if isinstance(each, Submit)}):
        raise UnsupportedError(f"the real operator of a {kind} cannot be made to wait while the scheduler is stopped")


class LiveSession:
    def __init__(
        self,
        system: System,
        plan: Plan,
        build: Build,
        api: ClusterApi,
        operated: frozenset[str] = frozenset(),
        *,
        shared: bool = False,
        downtime: Downtime | None = None,
        proxy: "Proxy | None" = None,
    ) -> None:
        """`operated` are the kinds of job whose operator really runs. A `shared` cluster's webhooks are its own.

        `downtime` is given where the scheduler can be stopped, and `proxy` where it reaches the API through one.
        """
        _require_downtime(system, plan, operated, downtime)
        require_races(system, plan)
        if proxy is None and has_faults(plan):
            raise UnsupportedError("only the local target can make the API misbehave for the scheduler")
        demands = system.demands(plan, build.settings)
        if refusal := demands.refusal or demands.refusal_if_live or (demands.refusal_if_shared if shared else None):
            raise UnsupportedError(refusal)
        self._shared = shared
        self._may_probe = not (shared and demands.claims_all_pods)
        api.cache.outlasts = demands.outlasts
        self.build = build
        self.trace = Trace(plan.id, plan.digest, build)
        self._system, self._plan, self._api = system, plan, api
        self._downtime = downtime or Downtime(_not_ours, _not_ours)
        self._started_at = 0.0
        self._faults = LiveFaults(api, proxy)
        self._performer = Performer(
            api, system, make_pods=plan.pods, sleep=self._sleep, operated=operated, demands=demands
        )
        self._observe = system.observer(build.settings)
        self._withhold = Withholder()
        self._recorded = Objects()
        self._before: Observation | None = None
        api.sent.clear()
        api.settler.begin(plan)

    def _sleep(self, seconds: float) -> None:
        """Unlike a plain sleep, this notices a component that dies."""
        self._api.wait(lambda: False, seconds)

    def apply(self, step: Step) -> Observation:
        try:
            for actions, pace in step.batches():
                if pace is Pace.IN_ONE_CYCLE:
                    self._carry_out_in_one_cycle(actions)
                else:
                    self._carry_out(actions)
                if not self._settle_in_turns(
                    step, last=step is self._plan.steps[-1] and actions[-1] is step.actions[-1]
                ):
                    break
        except (RefusedError, InputError) as error:
            self.trace.stopped = (
                f"the API server refused this: {error}" if isinstance(error, RefusedError) else str(error)
            )
            raise InputError(self.trace.stopped) from None
        except UnsupportedError as error:
            self.trace = Trace(self._plan.id, self._plan.digest, None, unsupported=str(error))
            raise
        objects = self._api.objects()
        refusal = self._performer.take_refusal()
        unmet = self._faults.take_unmet(last=step is self._plan.steps[-1])
        remarks = {name: value for name, value in (("refusal", refusal), ("unmetFaults", unmet)) if value}
        self.trace.steps.append(self._record(step, objects) | remarks)
        observation = replace(self._observe(objects, self._performer.rejections), refusal=refusal)
        self._before = replace(self._downtime.noted_in(observation), counters_awaited=True, unmet_faults=tuple(unmet))
        return self._before

    def _carry_out(self, actions: Sequence[Action]) -> None:
        for action in actions:
            if self._faults.takes(action):
                continue
            if not self._downtime.takes(action):
                self._performer.perform(self._withhold(action))
            elif build := not self._downtime.stopped and self._downtime.started:
                self._meet(build)

    def _carry_out_in_one_cycle(self, actions: Sequence[Action]) -> None:
        """Only the scheduler is held up. The stand-ins do their part at once, such as collecting a job's Workload."""
        with self._api.settler.held_up(actions):
            for action in actions:
                self._carry_out([action])
                while not self._downtime.stopped and self._performer.act():
                    pass

    def _waive_claims(self) -> bool:
        """A shared cluster has a controller of its own for that."""
        return not self._shared and waive_claims(self._api)

    def _meet(self, build: Build) -> None:
        """To a scheduler that has just started, every object is new, and the time for what it owes begins now."""
        self._observe, self._started_at = self._system.observer(build.settings), clock.now()
        self._api.settler.begin(self._plan)
        for obj in self._api.objects():
            self._api.settler.wrote(None, obj)

    def _goes_in_circles(self, step: Step) -> bool:
        now = self._observe(self._api.objects(), ())
        return self._before is not None and goes_in_circles(Transition(now, self._before, step))

    def _settle_in_turns(self, step: Step, *, last: bool) -> bool:
        """The stand-ins do some things only once all has settled, such as making the next pod of a Deployment."""
        while self._settle(step, last=last and not self._performer.awaits_rest):
            if self._downtime.stopped or not self._performer.act_at_rest():
                return True
        return False

    def _settle(self, step: Step, *, last: bool) -> bool:
        """Wait for what is owed, never for what is expected. False if evictions go on without end."""
        cache, settler = self._api.cache, self._api.settler
        limit, pending_work = clock.deadline(SETTLE_LIMIT), list[PendingWork]()
        backoff, suspect_at = 0.0, clock.now() + SUSPECT_AFTER
        while clock.now() < max(limit + backoff, self._faults.over_at() + clock.limit(SETTLE_LIMIT / 2)):
            if clock.now() > suspect_at and self._goes_in_circles(step):
                return False
            with self._faults.excusing_silence():
                settler.catch_up()
            seen, disturbed_until = cache.changes, self._faults.over_at()
            # Without the scheduler's webhooks no pod can be made, so the stand-ins wait for it.
            if not self._downtime.stopped and (self._performer.act() or self._waive_claims()):
                continue
            pending_work = [
                *settler.pending_work(max(cache.changed_at, self._started_at, disturbed_until), last=last),
                *self._faults.pending_work(),
                *owed_bindings(self._api.objects(), cache.changed_at),
            ]
            by_operators = owed_by_operators(self._performer.operated.jobs, self._api.objects())
            by_operators += owed_to_deleted(self._performer.operated.deleted_jobs, self._api.objects())
            pending_work += [PendingWork(each.what, cache.changed_at + each.patience) for each in by_operators]
            backoff = max([backoff, *(each.backoff for each in by_operators)])
            patience = max((work.until for work in pending_work), default=0) - clock.now()
            if self._api.wait(partial(cache.has_changed_since, seen), patience):
                continue
            confirm_bindings(self._api, may_probe=self._may_probe)
            with self._faults.excusing_silence():
                settler.confirm(last=last)
            if not cache.has_changed_since(seen) and self._faults.over_at() == disturbed_until:
                _check_delivered(by_operators)
                settler.settled()
                return True
        owed = ", ".join([work.what for work in pending_work if work.until > clock.now()][:5]) or "objects to rest"
        raise HangError(f"the cluster has not settled in {clock.real(SETTLE_LIMIT):.0f} s; still waiting for {owed}")

    def _record(self, step: Step, objects: Objects) -> Obj:
        record: Obj = {
            "step": step.title,
            "sent": list(self._api.sent),
            "countersAwaited": True,
            "changed": [obj for obj in objects if self._recorded.get(key_of(obj)) is not obj],
            "deleted": [key_of(obj)._asdict() for obj in self._recorded if objects.get(key_of(obj)) is None],
            "rejected": [{"job": each.job._asdict(), "message": each.message} for each in self._performer.rejections],
        }
        if self._downtime.stopped:
            record["schedulerStopped"] = self._downtime.stopped
        elif self._downtime.started and any(isinstance(action, Start) for action in step.actions):
            record["schedulerStarted"] = build_as_json(self._downtime.started)
        self._api.sent.clear()
        self._recorded = objects
        return record
