"""Programs that run as child processes beside a local control plane."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from pathlib import Path
from typing import Protocol

from placecheck.kube.objects import Obj

# Requests a second, and their burst. The defaults of clients, as low as 5, are meant for a server that others share.
QPS, BURST = 1000, 2000


class Process(Protocol):
    def log(self) -> str: ...

    def log_from(self, offset: int) -> bytes: ...

    def await_ready(self) -> None:
        """Raises TargetError, with the end of the log, if it dies or takes too long."""

    def exit_status(self) -> int | None:
        """None while it runs."""

    def stop(self) -> None: ...


@dataclass(frozen=True)
class Command:
    """All that is particular to one start of a program. It runs in the host's directory."""

    name: str
    words: Sequence[str | Path]
    # Its sign of readiness: a URL that then answers, or a test.
    ready: str | Callable[[Process], object]
    # Written as JSON before it starts, by their names.
    files: Mapping[str, Obj] = field(default_factory=dict)
    env: Mapping[str, str] = field(default_factory=dict)


class Host(Protocol):
    """A control plane of local processes, on which a system can be started."""

    directory: Path
    kubeconfig: Path
    # Set if nothing will use an older version of the system's API.
    lean: bool

    def free_port(self) -> int: ...

    def issue(self, folder: Path, *names: str) -> None:
        """Write tls.crt and tls.key, for loopback and `names`. The first includes its authority's certificate."""

    def install(self, objects: Iterable[Obj]) -> None:
        """Create or replace objects, and wait until the CRDs among them are served."""

    def spawn(self, command: Command, *, under_test: bool = False) -> Process:
        """Only a program that is `under_test` is blamed for a panic."""
