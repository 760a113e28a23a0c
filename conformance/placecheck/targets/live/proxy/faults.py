"""The faults of one live scenario: beginning and lifting them, and what they mean for settling."""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import TYPE_CHECKING

from placecheck.errors import StallError
from placecheck.model.faults import Fault, Lift
from placecheck.model.protocols import PendingWork
from placecheck.model.steps import Action
from placecheck.targets.live.api import ClusterApi
from placecheck.targets.live.clock import clock

if TYPE_CHECKING:
    from placecheck.targets.live.proxy.armed import Armed
    from placecheck.targets.live.proxy.server import Proxy

# For the first retry of a write, of which the objects may show no need.
RETRY = 1.0


class LiveFaults:
    def __init__(self, api: ClusterApi, proxy: "Proxy | None") -> None:
        """A scenario without faults has no proxy, and nothing here then has any effect."""
        self._api, self._proxy = api, proxy
        self._lifted_until = 0.0
        self._unmet: list[str] = []
        api.unheeded = None

    @property
    def _armed(self) -> "list[Armed]":
        return self._proxy.armed if self._proxy else []

    def takes(self, action: Action) -> bool:
        """Carry the action out if it begins or lifts a fault."""
        if self._proxy is None:
            return False
        if isinstance(action, Fault):
            self._proxy.arm(action)
            if action.is_lasting and self._api.unheeded is None:
                self._api.unheeded = []
        elif isinstance(action, Lift):
            ended = self._proxy.lift(action.faults)
            self._unmet += [str(each.fault) for each in ended if not each.met_at]
            self._lifted_until = max(self._lifted_until, clock.now(), *(each.over_at for each in ended))
            self._tell_settler_again()
        return isinstance(action, Fault | Lift)

    def _tell_settler_again(self) -> None:
        """To the scheduler, the writes that were made during a lasting fault may only happen now."""
        for old, new in self._api.unheeded or ():
            self._api.settler.wrote(old, new)
        if not any(each.fault.is_lasting for each in self._armed):
            self._api.unheeded = None

    def over_at(self) -> float:
        """The time for what the scheduler owes begins no sooner. Nobody waits for the end of a lasting fault."""
        return max([self._lifted_until, *(each.over_at for each in self._armed if not each.fault.is_lasting)])

    def pending_work(self) -> list[PendingWork]:
        over_at = self.over_at()
        return [PendingWork("a write that a fault has disturbed", over_at + RETRY)] if over_at else []

    @contextmanager
    def excusing_silence(self) -> Iterator[None]:
        """A scheduler may rightly answer no probe while it waits for a write that is being kept from the server."""
        try:
            yield
        except StallError:
            if not any(each.delaying for each in self._armed):
                raise

    def take_unmet(self, *, last: bool) -> list[str]:
        """Those that have met nothing, of the faults that have been lifted since the last call or end with the run."""
        unmet, self._unmet = self._unmet, []
        return [*unmet, *(str(each.fault) for each in self._armed if last and not each.met_at)]
