"""Running one scenario on a live cluster: do each action, wait until all has settled, and look."""

import time
from collections.abc import Sequence
from dataclasses import replace
from functools import partial

from placecheck.errors import HangError, InputError, TargetError, UnsupportedError
from placecheck.kube.objects import Obj, Objects, RefusedError, key_of
from placecheck.model.build import Build
from placecheck.model.observation import Observation
from placecheck.model.protocols import PendingWork, System
from placecheck.model.steps import Plan, Step
from placecheck.targets.actions import Performer
from placecheck.targets.live.api import ClusterApi
from placecheck.targets.live.binding import confirm_bindings, owed_bindings
from placecheck.targets.live.operator_work import Owed, owed_by_operators
from placecheck.targets.live.withholding import Withholder
from placecheck.targets.trace_file import Trace

# If objects keep changing for this long after one action, the system is going round in circles.
SETTLE_LIMIT = 120.0


def _check_delivered(overdue: Sequence[Owed]) -> None:
    """Without its pods a job would break no rule, and that must not count as a pass."""
    if missing := [each for each in overdue if each.certain]:
        raise TargetError(
            f"a real operator has not done its part in {missing[0].patience:.0f} s; "
            f"still waiting for {', '.join(each.what for each in missing[:5])}"
        )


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
    ) -> None:
        """`operated` are the kinds of job whose operator really runs. A `shared` cluster's webhooks are its own."""
        demands = system.demands(plan, build.settings)
        if refusal := demands.refusal or (demands.refusal_if_shared if shared else None):
            raise UnsupportedError(refusal)
        self._may_probe = not (shared and demands.claims_all_pods)
        api.cache.outlasts = demands.outlasts
        self.build = build
        self.trace = Trace(plan.id, plan.digest, build)
        self._plan, self._api = plan, api
        self._performer = Performer(
            api, system, make_pods=plan.pods, sleep=self._sleep, operated=operated, demands=demands
        )
        self._observe = system.observer(build.settings)
        self._withhold = Withholder()
        self._recorded = Objects()
        api.sent.clear()
        api.settler.begin(plan)

    def _sleep(self, seconds: float) -> None:
        """Unlike a plain sleep, this notices a component that dies."""
        self._api.wait(lambda: False, seconds)

    def apply(self, step: Step) -> Observation:
        try:
            for action in step.actions:
                self._performer.perform(self._withhold(action))
                self._settle(last=step is self._plan.steps[-1] and action is step.actions[-1])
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
        self.trace.steps.append(self._record(step, objects) | ({"refusal": refusal} if refusal else {}))
        return replace(self._observe(objects, self._performer.rejections), refusal=refusal)

    def _settle(self, *, last: bool) -> None:
        """Wait for what is owed, never for what is expected."""
        cache, settler = self._api.cache, self._api.settler
        limit, pending_work = time.monotonic() + SETTLE_LIMIT, list[PendingWork]()
        backoff = 0.0
        while time.monotonic() < limit + backoff:
            settler.catch_up()
            seen = cache.changes
            if self._performer.act():
                continue
            pending_work = [
                *settler.pending_work(cache.changed_at, last=last),
                *owed_bindings(self._api.objects(), cache.changed_at),
            ]
            by_operators = owed_by_operators(self._performer.operated.jobs, self._api.objects())
            pending_work += [PendingWork(each.what, cache.changed_at + each.patience) for each in by_operators]
            backoff = max([backoff, *(each.backoff for each in by_operators)])
            patience = max((work.until for work in pending_work), default=0) - time.monotonic()
            if self._api.wait(partial(cache.has_changed_since, seen), patience):
                continue
            confirm_bindings(self._api, may_probe=self._may_probe)
            settler.confirm(last=last)
            if not cache.has_changed_since(seen):
                _check_delivered(by_operators)
                settler.settled()
                return
        owed = ", ".join([work.what for work in pending_work if work.until > time.monotonic()][:5]) or "objects to rest"
        raise HangError(f"the cluster has not settled in {SETTLE_LIMIT:.0f} s; still waiting for {owed}")

    def _record(self, step: Step, objects: Objects) -> Obj:
        record = {
            "step": step.title,
            "sent": list(self._api.sent),
            "changed": [obj for obj in objects if self._recorded.get(key_of(obj)) is not obj],
            "deleted": [key_of(obj)._asdict() for obj in self._recorded if objects.get(key_of(obj)) is None],
            "rejected": [{"job": each.job._asdict(), "message": each.message} for each in self._performer.rejections],
        }
        self._api.sent.clear()
        self._recorded = objects
        return record
