"""What a live scheduler has logged and announced, as a target gives it and as a result keeps it."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from datetime import UTC, tzinfo
from enum import StrEnum

from placecheck.kube.objects import Obj, Objects


@dataclass(frozen=True)
class SchedulerOutput:
    """For the open scenario, unsifted. It may name others' jobs, and the machine's paths."""

    # By program.
    logs: Mapping[str, str]
    # Events of the core API. They and the objects are named as in the scenario.
    events: Sequence[Obj]
    objects: Objects
    # That of the programs' clocks.
    zone: tzinfo = UTC
    # On a shared cluster: what the logs have before the scenario's namespaces and other global names.
    prefix: str = ""


class RemarkKind(StrEnum):
    REFUSED_WRITE = "refused write"
    ERROR = "error"
    EVENT = "event"


@dataclass(frozen=True)
class Remark:
    """One thing that a program has said, however often. It is fit to be published."""

    kind: RemarkKind
    message: str
    # Why a write was refused, or an event's type and reason.
    reason: str = ""
    # The objects that it was said of.
    about: str = ""
    # The error that came with the message.
    error: str = ""
    # The program, and the file and line that logged it.
    source: str = ""
    count: int = 1


@dataclass(frozen=True)
class SchedulerSide:
    """Of one step."""

    remarks: tuple[Remark, ...] = ()
    # How many more there were.
    left_out: int = 0
    # False if its log is empty or could not be read, so that the lack of errors says nothing.
    has_log: bool = True
