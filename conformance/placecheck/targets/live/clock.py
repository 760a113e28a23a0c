"""The clock by which live targets wait. It can be slowed, and it stands still while a debugger holds the scheduler.

A wait is one of two kinds. When a *quiet period* is over the state is judged as it is, so that can be stretched, but
never lifted. When a *limit* runs out the scenario ends with an error, and every limit goes through `limit`.

A process runs one scenario at a time, so it has one clock.
"""

import math
import time
from dataclasses import dataclass

# In the place of a limit that is lifted: a hundred days. Sockets and locks take no infinite timeout.
_FOR_EVER = 8_640_000.0


@dataclass(frozen=True)
class _Course:
    """Since the real time `since`, at which it read `reading`, the clock has gone on at this rate."""

    since: float = 0.0
    reading: float = 0.0
    rate: float = 1.0


class Clock:
    def __init__(self) -> None:
        self._course = _Course()
        # By how much limits are longer, and by how much quiet periods are.
        self._scale = self._stretch = 1.0

    def now(self) -> float:
        course = self._course
        return course.reading + (time.monotonic() - course.since) * course.rate

    def set(self, scale: float, *, real_time: bool = False) -> None:
        """Make every wait `scale` times as long, or lift the limits if that is infinite.

        Quiet periods stay as they are for a scenario that counts on `real_time`: the scheduler's timers do too.
        """
        self._scale, self._stretch = scale, 1.0 if real_time or math.isinf(scale) else scale
        self.hold(False)

    def hold(self, is_held: bool) -> None:
        """Stop the clock, or let it go on."""
        rate = 0.0 if is_held else 1 / self._stretch
        if rate != self._course.rate:
            self._course = _Course(time.monotonic(), self.now(), rate)

    @property
    def has_limits(self) -> bool:
        return math.isfinite(self._scale)

    def real(self, seconds: float) -> float:
        """A limit in real seconds: for a message, or for a library that keeps its own time."""
        return min(seconds * self._scale, _FOR_EVER)

    def limit(self, seconds: float) -> float:
        """A limit in this clock's seconds."""
        return self.real(seconds) / self._stretch

    def deadline(self, seconds: float) -> float:
        """When a limit that begins now runs out."""
        return self.now() + self.limit(seconds)


clock = Clock()
