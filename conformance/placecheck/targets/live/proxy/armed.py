"""A fault that has begun, and what it has met so far."""

import asyncio
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass, field
from itertools import pairwise

from placecheck.model.faults import Effect, Fault, WriteFault

# More failures than this in quick succession come from a loop that does not back off.
MAX_DOUBLINGS = 3


def next_wait(failed_at: Sequence[float]) -> float:
    """A controller doubles its wait after each failure, also after one of a try that an event has brought forward."""
    waits = [later - earlier for earlier, later in pairwise(failed_at)]
    if not waits:
        return 0
    failures_since_longest = len(waits) - waits.index(max(waits))
    return max(waits) * 2.0 ** min(failures_since_longest, MAX_DOUBLINGS)


@dataclass(eq=False)
class Armed:
    fault: Fault
    # When it met each request or event, on the live targets' clock.
    met_at: list[float] = field(default_factory=list)
    # Those of the times at which it refused a write, by the object's name.
    refused_at: dict[str, list[float]] = field(default_factory=dict)
    # The writes that it is keeping from the API server now.
    delaying: int = 0
    lifted: asyncio.Event = field(default_factory=asyncio.Event)

    @property
    def is_active(self) -> bool:
        is_spent = isinstance(self.fault, WriteFault) and len(self.met_at) == self.fault.times
        return not is_spent and not self.lifted.is_set()

    async def delay(self, seconds: float | None) -> None:
        self.delaying += 1
        try:
            with suppress(TimeoutError):
                await asyncio.wait_for(self.lifted.wait(), seconds)
        finally:
            self.delaying -= 1

    @property
    def over_at(self) -> float:
        """When the last write that it has disturbed arrives, or is tried again at the latest."""
        if not self.met_at or not isinstance(self.fault, WriteFault):
            return 0
        first, last = self.met_at[0], self.met_at[-1]
        if self.fault.effect is Effect.DELAY:
            return last + (self.fault.seconds or 0)
        # Each try may write another object. Doubling then still makes a wait as long as all before it.
        return last + max([last - first, *map(next_wait, list(self.refused_at.values()))])
