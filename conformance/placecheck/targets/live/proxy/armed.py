"""A fault that has begun, and what it has met so far."""

import asyncio
from contextlib import suppress
from dataclasses import dataclass, field

from placecheck.model.faults import Effect, Fault, WriteFault


@dataclass(eq=False)
class Armed:
    fault: Fault
    # When it met each request or event, on the monotonic clock.
    met_at: list[float] = field(default_factory=list)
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
        """When the last write that it has disturbed arrives, or is tried again at the latest.

        A controller doubles its wait after each failure, so the next is no longer than all before it.
        """
        if not self.met_at or not isinstance(self.fault, WriteFault):
            return 0
        first, last = self.met_at[0], self.met_at[-1]
        return last + ((self.fault.seconds or 0) if self.fault.effect is Effect.DELAY else last - first)
