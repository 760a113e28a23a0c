"""When a running autoscaler has done all that it is going to do. Its loops are the evidence."""

from placecheck.errors import HangError, UnsupportedError
from placecheck.jobs.provisioning import ANSWERED, BACKLOG
from placecheck.kube.objects import Obj, labels_of
from placecheck.model.protocols import Installation, LiveApi, Settler
from placecheck.model.steps import Plan, Settings
from placecheck.systems.autoscaler import loops
from placecheck.systems.autoscaler.launch import LocalAutoscaler
from placecheck.systems.autoscaler.probe import Probe
from placecheck.systems.autoscaler.settings import switches_of
from placecheck.targets.live.clock import clock
from placecheck.targets.live.probes import PATIENCE

# While a request is due, at least every second loop takes one up.
IDLE_LOOPS = 2
# For a backlog to clear. At the autoscaler's own rate limit, that is some thousand requests.
LIMIT = 600.0
# Under a short backoff, some request is tried again during every probe.
MAX_PROBES = 3


class AutoscalerSettler(Settler):
    def __init__(self, api: LiveApi, settings: Settings, own: Installation | None = None) -> None:
        assert isinstance(own, LocalAutoscaler)
        self._api, self._settings, self._own = api, settings, own
        self._probe = Probe(api, switches_of(settings.config).instance)

    def begin(self, plan: Plan) -> None:
        self._own.log.take()

    def ready_for(self, obj: Obj) -> None:
        """A backlog is written while the autoscaler is down, so that its first loop finds all of it.

        So is a request that is about to be given the verdict that it had in a dump.
        """
        if labels_of(obj).keys() & {BACKLOG, ANSWERED}:
            self._own.stop()

    def catch_up(self) -> None:
        if self._own.process is None:
            self._own.start(self._settings)

    def _await_idle(self) -> None:
        log = self._own.log
        log.read()
        first = seen = log.begun
        started = seen_at = clock.now()
        # A loop is over once the next has begun.
        while log.begun <= max(first, log.last_busy) + IDLE_LOOPS:
            self._api.wait(lambda: False, 0.02)
            log.read()
            if log.begun > seen:
                seen, seen_at = log.begun, clock.now()
            if clock.now() > seen_at + clock.limit(PATIENCE):
                raise HangError(f"the autoscaler's log has shown no new loop in {clock.real(PATIENCE):.0f} s")
            if clock.now() > started + clock.limit(LIMIT):
                raise HangError(f"the autoscaler is still updating requests after {clock.real(LIMIT):.0f} s")

    def confirm(self, *, last: bool) -> None:
        """The probe waits its turn, so that it takes no place in a batch of the scenario's."""
        self._await_idle()
        for _ in range(MAX_PROBES):
            busy = self._own.log.last_busy
            self._probe.await_all()
            self._await_idle()
            if not self._own.log.shows_verdicts:
                raise UnsupportedError(
                    "this build's log does not show verdicts as 1.36.1's does, so loops cannot be read"
                )
            # What it has written after the probe's answer may not have reached this process yet.
            if self._own.log.last_busy == busy:
                break

    def settled(self) -> None:
        loops.keep(self._api, self._own.log.take())
