"""The autoscaler's loop: end bookings, find the requests that are due, check them, and write the verdicts down."""

from collections.abc import Callable, Sequence
from dataclasses import replace

from placecheck.errors import UnsupportedError
from placecheck.jobs.provisioning import KIND
from placecheck.kube.objects import Api, Key, Obj, condition, dig, key_of, new_condition, seconds_of
from placecheck.kube.pods import KUBE_SCHEDULER, gates_of, node_of, scheduler_of
from placecheck.model.observation import Observation, Reason, State
from placecheck.model.steps import Settings
from placecheck.systems.autoscaler import loops
from placecheck.systems.autoscaler.load import counted_pods, free_room, home_of, unmodelled_load
from placecheck.systems.autoscaler.reference.verdicts import decide, loops_taken
from placecheck.systems.autoscaler.requests import BOOKING_SECONDS, CONSUMES, NO_ROOM, Request, read_requests
from placecheck.systems.autoscaler.settings import switches_of

# A live run takes time that the reference's clock does not show. A timer this close may have fired there.
SLACK = 30.0
# A check takes longer than the first, and a batch less than the second.
_NO_TIME, _AMPLE_TIME = 1e-6, 1.0
_EXPIRED = "BookingExpired", True, "CapacityReservationTimeExpired", "its booking has ended"


class AutoscalerReference:
    def __init__(self, api: Api, settings: Settings) -> None:
        self._api, self._switches = api, switches_of(settings.config)
        self._has_news, self._clock, self._loops = False, api.now(), 1
        self._backoffs: dict[Key, float] = {}
        # Whether a request was Provisioned in the real run that is being followed, if there is one.
        self.has_won: Callable[[Key], bool] | None = None
        self.reasons: dict[Key, list[Reason]] = {}
        self.doubts: dict[str, None] = {}

    def admit(self, obj: Obj) -> Obj:
        return obj

    def notice(self, old: Obj | None, new: Obj | None) -> None:
        self._has_news = True
        if new is None and old and old["kind"] == KIND:
            self._backoffs.pop(key_of(old), None)
        was_free = old and old["kind"] == "Pod" and not node_of(old) and not dig(old, "spec", "nodeSelector")
        if was_free and new and node_of(new) and len(self._api.objects().of("Node")) > 1:
            self.doubts["kube-scheduler may have bound an ordinary pod to another node"] = None

    def follow(self, witness: Observation | None) -> None:
        winners = {key for key, gang in witness.gangs.items() if gang.state is State.ADMITTED} if witness else None
        self.has_won = None if winners is None else winners.__contains__

    def _write(self, request: Request, *conditions: tuple[str, bool, str, str]) -> None:
        own = {each["type"]: each for each in dig(request.obj, "status", "conditions", default=())}
        for name, status, reason, message in conditions:
            own[name] = new_condition(name, status, self._api.now(), reason, message)
        self._api.patch_status(request.key, {"conditions": list(own.values())})

    def _has_run_out(self, request: Request, seconds: float) -> bool:
        """Both timers run from the last verdict."""
        left = seconds_of(condition(request.obj, "Provisioned")["lastTransitionTime"]) + seconds - self._api.now()
        if 0 < left <= SLACK:
            self.doubts["a retry, or the end of a booking, is about to be due"] = None
        return left <= 0

    def _pods_wait(self) -> bool:
        return any(
            not (home_of(pod) or gates_of(pod) or any(dig(pod, "metadata", "annotations", each) for each in CONSUMES))
            and scheduler_of(pod) == KUBE_SCHEDULER
            for pod in counted_pods(self._api.objects(), self._switches.priority_cutoff)
        )

    def _backoff_is_over(self, request: Request) -> bool:
        """A refused request is due again after its backoff. Finding that over doubles it, up to the longest.

        Source: `IsAvailableForProvisioning`, https://github.com/kubernetes/autoscaler/blob/cluster-autoscaler-1.36.1/cluster-autoscaler/processors/provreq/injector.go#L50
        """
        backoff = self._backoffs.get(request.key, self._switches.initial_backoff)
        if is_over := self._has_run_out(request, backoff):
            self._backoffs[request.key] = min(2 * backoff, self._switches.max_backoff)
        return is_over

    def _due(self, waiting: Sequence[Request]) -> list[Request]:
        """New requests are due at once, and refused ones when their backoff is over.

        Source: `GetCheckCapacityBatch`, https://github.com/kubernetes/autoscaler/blob/cluster-autoscaler-1.36.1/cluster-autoscaler/processors/provreq/injector.go#L154
        """
        switches = self._switches
        new = [each for each in waiting if not each.is_refused]
        again = [each for each in waiting if each.is_refused and self._backoff_is_over(each)]
        batches, grows = switches.per_loop > 1, switches.initial_backoff != switches.max_backoff
        if again and grows and (len(new + again) > 1 or self._pods_wait()):
            self.doubts["which backoffs double without a retry depends on the order of the loops"] = None
        if again and grows and not batches:
            # It is written over the Accepted condition of the same loop, from a cache that may not have that yet.
            self.doubts["the verdict of a retry may be lost, and its backoff doubles all the same"] = None
        if batches and again:
            # Known issue autoscaler-batched-backoff: a loop asks whether there is work and then gathers its batch, so
            # one request's backoff is looked at twice.
            again = again if self._backoff_is_over(again[0]) else again[1:]
        return new + again

    def act(self) -> bool:
        """One loop. A booking ends after ten minutes, a request without its template fails, and the rest are checked.

        Source: `refresh`, https://github.com/kubernetes/autoscaler/blob/cluster-autoscaler-1.36.1/cluster-autoscaler/processors/provreq/processor.go#L80
        """
        has_waited, self._clock = self._api.now() > self._clock, self._api.now()
        if not (self._has_news or has_waited):
            return False
        self._has_news = False
        requests = [each for each in read_requests(self._api.objects(), self._switches.instance) if each.is_taken]
        for request in (each for each in requests if each.is_booked):
            if self._has_run_out(request, BOOKING_SECONDS):
                self._write(request, _EXPIRED)
            elif request.missing:
                self._write(request, ("Failed", True, "FailedToBookCapacity", f"there is no {request.missing[0]}"))
        if self._has_news:
            return True
        due = self._due([each for each in requests if each.verdict.get("status") != "True"])
        if due and has_waited:
            self.doubts["a request was tried again at some moment of a wait"] = None
        for request in (each for each in due if each.missing):
            why = f"there is no PodTemplate {request.missing[0]}"
            self._write(request, ("Failed", True, "FailedToCreatePods", why))
            self.reasons.pop(request.key, None)
        if whole := [each for each in due if not each.missing]:
            self._check(whole, [each for each in requests if each.is_booked])
        return self._has_news

    def _check(self, due: Sequence[Request], bookings: Sequence[Request]) -> None:
        """A request whose pods all find a node is Provisioned. Any other is refused, and with `noRetry` it fails.

        Source: `checkCapacity`, https://github.com/kubernetes/autoscaler/blob/cluster-autoscaler-1.36.1/cluster-autoscaler/provisioningrequest/checkcapacity/provisioningclass.go#L177
        """
        objects = self._api.objects()
        pods = counted_pods(objects, self._switches.priority_cutoff)
        for what in (*unmodelled_load(pods), *(what for each in due for what in each.unmodelled(objects))):
            raise UnsupportedError(f"the reference does not model {what}")

        # Known issue autoscaler-9805: a booking counts in full even when its pods run, beside those pods.
        reasons, is_open = decide(due, bookings, free_room(objects, pods), self.has_won)
        if is_open and not self.has_won:
            self.doubts["requests and nodes are tried in no order"] = None
        for request in due:
            if reasons[request.key].cause is None:
                verdict = "Provisioned", True, "CapacityIsFound", "there is room"
            else:
                verdict = "Failed" if request.no_retry else "Provisioned", request.no_retry, NO_ROOM, "there is no room"
            self._write(request, ("Accepted", True, "Accepted", ""), verdict)
            pace = [loops_taken(len(due), self._switches)] if len(due) > 1 else []
            self.reasons[request.key] = [reasons[request.key], *pace]
        self._keep_loops([loops.name_in_log(each.key) for each in due])

    def _keep_loops(self, names: Sequence[str]) -> None:
        """The timebox is looked at after each request. Requests and ordinary pods take the loops by turns.

        Source: `checkCapacityBatch`, https://github.com/kubernetes/autoscaler/blob/cluster-autoscaler-1.36.1/cluster-autoscaler/provisioningrequest/checkcapacity/provisioningclass.go#L157
        """
        size, timebox = self._switches.per_loop, self._switches.timebox
        cut = size > 1 and timebox <= _NO_TIME
        if size > 1 and _NO_TIME < timebox < _AMPLE_TIME:
            self.doubts["the timebox may end a batch early"] = None
        size, pods_wait, done = 1 if cut else size, self._pods_wait(), list[loops.Loop]()
        for start in range(0, len(names), size):
            done.append(loops.Loop(self._loops + len(done), tuple(names[start : start + size]), cut=cut))
            if pods_wait:
                done.append(loops.Loop(self._loops + len(done), pods=True))
        self._loops += len(done)
        loops.keep(self._api, done)

    def explain(self, observation: Observation) -> Observation:
        gangs = {
            key: replace(gang, reasons=tuple(self.reasons[key]))
            if key in self.reasons and all(each.cause is self.reasons[key][0].cause for each in gang.reasons)
            else gang
            for key, gang in observation.gangs.items()
        }
        return replace(observation, gangs=gangs, doubts=tuple(self.doubts))
