"""Starting, stopping and restarting the user's binary of a system on a local control plane."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Mapping, Sequence
from pathlib import Path

from placecheck.errors import InputError, TargetError, UnsupportedError
from placecheck.kube.objects import Obj
from placecheck.model.options import Supplied
from placecheck.model.programs import Command, Host, Process
from placecheck.model.steps import Settings
from placecheck.targets.live.deaths import last_error, refused_gate


class Launcher(ABC):
    """A system states what it needs of its manifests, its command, and what its log says of the build."""

    # As in its options, such as --NAME-bin.
    system: str

    def __init__(self, host: Host, binary: Path, requested: Settings) -> None:
        """`requested` is what the user has asked for, as opposed to a scenario."""
        self.host, self._requested = host, requested
        # Each start takes these as they then are.
        self.binary, self.kubeconfig = binary, host.kubeconfig
        self.process: Process | None = None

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
    def installer(cls, supplied: Supplied) -> Callable[[Host], "Launcher"]:
        """Check what the user has supplied, and give the function that installs it."""
        if supplied.binary is None or not supplied.manifests:
            options = f"--{cls.system}-bin and --{cls.system}-manifests"
            raise InputError(f"the local target needs the binary and the manifests of {cls.system}: give {options}")
        if not supplied.binary.is_file():
            raise InputError(f"{supplied.binary}: no such file")
        binary, objects = supplied.binary.resolve(), cls.read_manifests(supplied.manifests)

        def install(host: Host) -> Launcher:
            launcher = cls(host, binary, supplied.settings)
            launcher.install(objects)
            return launcher

        return install

    def reach_api_by(self, kubeconfig: Path) -> None:
        self.kubeconfig = kubeconfig

    def start(self, settings: Settings) -> tuple[str, Mapping[str, bool]]:
        """(Re)start it with these settings. Returns the version and the gates that it reports."""
        self.stop()
        process = self.process = self.host.spawn(self.command(settings), under_test=True)
        try:
            process.await_ready()
        except TargetError:
            if why := self.refusal(process.log(), settings):
                self.stop()
                raise UnsupportedError(why) from None
            raise
        version, gates = self.reported(process.log())
        return version or "unknown", gates

    def objection(self) -> str | None:
        """After a start has failed: what it said, if it gave up as a program does that dislikes its settings."""
        if self.process is None or self.process.exit_status() != 1:
            return None
        return last_error(self.process.log()).replace(f"{self.host.directory}/", "")

    def stop(self) -> None:
        if self.process:
            self.process.stop()
        self.process = None
