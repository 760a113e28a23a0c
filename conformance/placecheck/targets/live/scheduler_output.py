"""What the programs on a local control plane have logged and announced."""

from collections.abc import Mapping, Sequence
from contextlib import suppress
from datetime import UTC, datetime, timedelta, timezone, tzinfo
from pathlib import Path
from zoneinfo import ZoneInfo

from placecheck.errors import TargetError
from placecheck.kube.objects import Obj, Objects
from placecheck.model.scheduler_side import SchedulerOutput
from placecheck.targets.live import probes
from placecheck.targets.live.client import HttpError, Transport

_NO_SCHEDULERS = ("etcd", "kube-apiserver")


def _machine_zone() -> tzinfo:
    """The programs do not inherit TZ, so this is the zone in which klog tells the time."""
    with suppress(OSError, ValueError), Path("/etc/localtime").open("rb") as file:
        return timezone(datetime.now(ZoneInfo.from_file(file)).utcoffset() or timedelta())
    return UTC


def local_output(
    client: Transport, objects: Objects, logs: Mapping[str, str], system: str, ended: Sequence[str]
) -> SchedulerOutput:
    """`ended` has the log of each life of the system that a step has ended."""
    events: list[Obj] = []
    with suppress(TargetError, HttpError):
        events = client.request("GET", f"/api/v1/events?fieldSelector=metadata.namespace!%3D{probes.NAME}")["items"]
    own = {program: log for program, log in logs.items() if program not in _NO_SCHEDULERS}
    if ended:
        own[system] = "\n".join([*ended, own.get(system, "")])
    return SchedulerOutput(own, events, objects, _machine_zone())
