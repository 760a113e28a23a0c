"""Starting, stopping and restarting the user's binary of a system on a local control plane."""

import copy
from abc import ABC, abstractmethod
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from pathlib import Path
from typing import TYPE_CHECKING, cast

from placecheck.errors import InputError, TargetError, UnsupportedError
from placecheck.kube.objects import Obj
from placecheck.model.options import Supplied
from placecheck.model.programs import Command, Host, Process
from placecheck.model.protocols import Installation
from placecheck.model.steps import Settings
from placecheck.targets.live.deaths import last_error, refused_gate
from placecheck.targets.live.processes import stamp_of

if TYPE_CHECKING:
    from placecheck.targets.live.kept.plane import KeptPlane
    from placecheck.targets.live.own_manager import OwnManager


class Launcher(ABC):
    """A system states what it needs of its manifests, its command, and what its log says of the build."""

    # As in its options, such as --NAME-bin.
    system: str
    # The flag that takes the verbosity of its log.
    log_flag: str | None = None

    def __init__(self, host: Host, binary: Path, requested: Settings) -> None:
        """`requested` is what the user has asked for, as opposed to a scenario."""
        self.host, self._requested = host, requested
        # Each start takes these as they then are.
        self.binary, self.kubeconfig = binary, host.kubeconfig
        self.process: Process | None = None
        self._log_level: int | None = None
        self._is_users = False
        # The program that the user has last been asked to start, and what was wanted of it.
        self._users: tuple[OwnManager, object] | None = None

    @staticmethod
    @abstractmethod
    def read_manifests(paths: Sequence[Path]) -> list[Obj]:
        """The objects that it cannot start without. Raises InputError if the user's manifests lack some."""

    @abstractmethod
    def command(self, settings: Settings) -> Command:
        """It must listen on loopback only, and reach no other cluster than that of `kubeconfig`."""

    @staticmethod
    @abstractmethod
    def reported(log: str) -> tuple[str, Mapping[str, bool]]:
        """The version and the gates that it names as it starts. Either may be empty."""

    def install(self, objects: Sequence[Obj]) -> None:
        """Create what `read_manifests` has given."""
        self.host.install(objects)

    def refusal(self, log: str, settings: Settings) -> str | None:
        """What a build that would not start lacks, if it is something that only a scenario asks for."""
        return refused_gate(log, settings.gates.keys() - self._requested.gates.keys())

    @classmethod
    def installer(cls, supplied: Supplied) -> "Installer":
        """Check what the user has supplied, and give the function that installs it."""
        if not supplied.manifests and supplied.own_manager:
            raise InputError(f"the local target needs the manifests of {cls.system}: give --{cls.system}-manifests")
        if not supplied.manifests or not (supplied.binary or supplied.own_manager):
            options = f"--{cls.system}-bin and --{cls.system}-manifests"
            raise InputError(f"the local target needs the binary and the manifests of {cls.system}: give {options}")
        if supplied.log_level is not None and cls.log_flag is None:
            raise InputError(f"--log-level has no effect on {cls.system}")
        if supplied.own_manager:
            return Installer(cls, supplied, supplied.binary or Path(cls.system), cls.read_manifests(supplied.manifests))
        if supplied.binary is None or not supplied.binary.is_file():
            raise InputError(f"{supplied.binary}: no such file")
        binary = supplied.binary.resolve()
        return Installer(cls, supplied, binary, cls.read_manifests(supplied.manifests), stamp_of(binary))

    def supply(self, binary: Path, supplied: Supplied) -> None:
        """For its next start."""
        self.binary, self._requested = binary, supplied.settings
        self._log_level, self._is_users = supplied.log_level, supplied.own_manager

    def reach_api_by(self, kubeconfig: Path) -> None:
        self.kubeconfig = kubeconfig

    def _command(self, settings: Settings) -> Command:
        """At the log level that the user has asked for."""
        command = self.command(settings)
        if self._log_level is None:
            return command
        others = (word for word in command.words if not str(word).startswith(f"{self.log_flag}="))
        return replace(command, words=[*others, f"{self.log_flag}={self._log_level}"])

    def start(self, settings: Settings) -> tuple[str, Mapping[str, bool]]:
        """(Re)start it with these settings. Returns the version and the gates that it reports."""
        version, gates = self._have_user_start(settings) if self._is_users else self._spawn(settings)
        return version or "unknown", gates

    def _spawn(self, settings: Settings) -> tuple[str, Mapping[str, bool]]:
        self.stop()
        process = self.process = self.host.spawn(self._command(settings), under_test=True)
        try:
            process.await_ready()
        except TargetError:
            if why := self.refusal(process.log(), settings):
                self.stop()
                raise UnsupportedError(why) from None
            raise
        return self.reported(process.log())

    def _have_user_start(self, settings: Settings) -> tuple[str, Mapping[str, bool]]:
        """While the same is wanted of it, the user's program may stay, or be started again at any time."""
        host, wanted = cast("KeptPlane", self.host), (settings, self.kubeconfig, self._log_level)
        last, last_wanted = self._users or (None, None)
        if last and last_wanted == wanted and not last.is_dismissed and not last.is_outdated():
            manager, predecessor = last, None
        else:
            manager, predecessor = host.leave_to_user(self._command(settings)), last
        self.process, self._users = manager, (manager, wanted)
        manager.meet(predecessor)
        host.look_after(manager)
        return self.would_report(settings)

    def would_report(self, settings: Settings) -> tuple[str, Mapping[str, bool]]:
        """What the user's program says with these settings. Its log is theirs, so its file is run without a cluster."""
        assert self._users is not None
        host, twin = cast("KeptPlane", self.host), copy.copy(self)
        twin.binary, twin.kubeconfig = self._users[0].executable(), host.no_cluster
        return self.reported(host.first_words(twin.command(settings)))

    def objection(self) -> str | None:
        """After a start has failed: what it said, if it gave up as a program does that dislikes its settings."""
        if self.process is None or self.process.exit_status() != 1:
            return None
        return last_error(self.process.log()).replace(f"{self.host.directory}/", "")

    def stop(self) -> None:
        if self._users:
            self._users[0].dismiss()
        elif self.process:
            self.process.stop()
        self.process = None


@dataclass(frozen=True)
class Installer:
    """A build that has been checked, and whose manifests have been read."""

    launcher: type[Launcher]
    supplied: Supplied
    binary: Path
    objects: Sequence[Obj]
    # Tells this binary from a later one of the same name.
    stamp: object = None

    def __call__(self, host: Host) -> Launcher:
        launcher = self.launcher(host, self.binary, self.supplied.settings)
        self.take_over(launcher)
        launcher.install(self.objects)
        return launcher

    def take_over(self, installation: Installation) -> None:
        assert isinstance(installation, Launcher)
        installation.supply(self.binary, self.supplied)
