"""Reading loops from a running autoscaler's log. Its metrics count loops, but do not say what each did."""

import re
from dataclasses import replace
from datetime import datetime

from placecheck.model.programs import Process
from placecheck.systems.autoscaler.loops import Loop
from placecheck.targets.live import probes

_BEGINS = "Starting main loop"
_WRITES = re.compile(
    r"(?:Updated ProvisioningRequest|failed to update ProvReq|condition to ProvReq) ([^\s/]+)/([^\s,]+)"
)
_VERDICT = re.compile(r"Updated ProvisioningRequest .*Reason:CapacityIs(Not)?Found")
_NO_VERDICT = re.compile(r"Type:BookingExpired|Reason:FailedTo")
_TIMES = re.compile(r"Type:(Accepted|Provisioned|Failed) [^}]*LastTransitionTime:(\d+-\d+-\d+ \d+:\d+:\d+ [+-]\d{4})")


def _gives_verdict(line: str) -> bool:
    """A retry first writes Accepted alone, beside the old refusal. The verdict that should follow may be lost."""
    times = {kind: datetime.strptime(text, "%Y-%m-%d %H:%M:%S %z") for kind, text in _TIMES.findall(line)}
    accepted = times.pop("Accepted", None)
    is_old = accepted and times and max(times.values()) < accepted
    return bool(_VERDICT.search(line) and not _NO_VERDICT.search(line) and not is_old)


class LogReader:
    def __init__(self) -> None:
        self._process: Process | None = None
        self._offset = 0
        # Loops are numbered on through restarts.
        self._current = Loop(0)
        self._ended: list[Loop] = []
        self._last_write = 0
        # Whether any line has been understood as a verdict, the probe's included.
        self.shows_verdicts = False

    @property
    def begun(self) -> int:
        return self._current.number

    @property
    def last_busy(self) -> int:
        """The last loop that wrote to a request of the scenario, or tried to."""
        return self._last_write

    def follow(self, process: Process | None) -> None:
        self._process, self._offset = process, 0

    def read(self) -> None:
        data = self._process.log_from(self._offset) if self._process else b""
        whole = data[: data.rfind(b"\n") + 1]
        self._offset += len(whole)
        for line in whole.decode(errors="replace").splitlines():
            self._note(line)

    def _note(self, line: str) -> None:
        loop = self._current
        self.shows_verdicts |= bool(_WRITES.search(line) and _VERDICT.search(line))
        if _BEGINS in line:
            self._ended += [loop] if loop.checked or (loop.pods and self._ended) else []
            self._current = Loop(loop.number + 1)
        elif (write := _WRITES.search(line)) and write[1] != probes.NAME:
            self._last_write, name = loop.number, f"{write[1]}/{write[2]}"
            if _gives_verdict(line) and name not in loop.checked:
                self._current = replace(loop, checked=(*loop.checked, name))
        elif line.endswith(" is unschedulable"):
            self._current = replace(loop, pods=True)
        elif "Batch timebox exceeded" in line:
            self._current = replace(loop, cut=True)

    def take(self) -> list[Loop]:
        """The loops that have ended since the last call."""
        self.read()
        ended, self._ended = self._ended, []
        return ended
