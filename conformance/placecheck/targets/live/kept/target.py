"""The local target inside a keeper. Each run has a new one, which takes over from the last whatever still serves."""

from contextlib import suppress
from dataclasses import replace
from pathlib import Path

from placecheck.errors import TargetError
from placecheck.kube.objects import Key, key_of
from placecheck.model.options import Options
from placecheck.model.protocols import Reusable
from placecheck.model.registry import system_named
from placecheck.notices import tell
from placecheck.targets.live.control_plane import ControlPlane, find_servers, inherited
from placecheck.targets.live.kept.plane import KeptPlane
from placecheck.targets.live.kept.slots import Slot
from placecheck.targets.live.local import Installers, LocalTarget
from placecheck.targets.live.own_manager import OwnManager, runs_file
from placecheck.targets.live.processes import Child, Program, stamp_of

# The servers grow with use. The fuzzer starts its own anew about as often.
MAX_SCENARIOS = 1000


def _is_current(program: Program) -> bool:
    """Of a script that starts the scheduler nothing is known, for it may start another build each time."""
    if program.exit_status() is not None:
        return False
    if isinstance(program, OwnManager):
        return not program.is_outdated()
    return isinstance(program, Child) and runs_file(program.pid, program.file)


class KeptTarget(LocalTarget):
    def __init__(self, options: Options, installers: Installers | None, slot: Slot) -> None:
        """A file that changes after the run has read it is new to the next run."""
        super().__init__(replace(options, lean=False), installers)
        self._slot = slot
        programs = [*map(Path, find_servers().values()), *(each.binary for each in self._operators)]
        # All that goes into a control plane before a system does. PATH has done its part in finding the servers.
        environment = inherited() | {"PATH": ""}
        self._ground = list(map(stamp_of, programs)), self._crds, self._operators, environment
        # Set if nothing is known of the cluster's state. It is left as it is, to be looked at, until it is needed.
        self._is_spoilt = False
        # The version of each object when the cluster was last known to be clean.
        self._at_rest: dict[Key, str] | None = None

    def _new_plane(self) -> ControlPlane:
        return KeptPlane(self._slot)

    def _abandon(self) -> None:
        self._is_spoilt = True

    def _write_of_guest(self) -> str | None:
        return self._plane.first_write_of_guest() if isinstance(self._plane, KeptPlane) else None

    def _versions(self) -> dict[Key, str] | None:
        if self._running is None or self._running.is_used:
            return None
        return {key_of(obj): obj["metadata"]["resourceVersion"] for obj in self._running.api.objects()}

    def _discard(self, why: str) -> None:
        if self._plane:
            tell(f"the kept control plane starts anew, and all on it goes: {why}")
        self.close()

    def _clear(self) -> None:
        at_rest, self._at_rest = self._at_rest, None
        is_worn = isinstance(self._plane, KeptPlane) and self._plane.scenarios >= MAX_SCENARIOS
        if self._is_spoilt or is_worn:
            self.close()
        elif write := self._write_of_guest():
            self._discard(f"it has been written to from outside ({write})")
        elif at_rest is not None and at_rest != self._versions():
            # As with the scheduler's own kubeconfig.
            self._discard("its objects have changed since the last run")
        super()._clear()

    def _finish(self) -> None:
        if write := self._write_of_guest():
            raise TargetError(f"the control plane was written to from outside during the scenario ({write})")
        super()._finish()
        assert isinstance(self._plane, KeptPlane)
        self._plane.scenarios += 1

    def close(self) -> None:
        self._is_spoilt, self._at_rest = False, None
        super().close()

    def has_ground_of(self, other: "KeptTarget") -> bool:
        return self._ground == other._ground

    def _unfit_for(self, successor: "KeptTarget") -> str | None:
        """Why the next run cannot have this control plane."""
        if not self.has_ground_of(successor):
            return "its servers, the CRDs of jobs, the operators or their environment have changed"
        if self._installed is None:
            return None
        name = self._installed[0]
        old, new = self._installers[name], successor._installers.get(name)
        if not isinstance(old, Reusable) or not isinstance(new, Reusable):
            return f"it has {name} installed, which cannot serve this run"
        if old.objects != new.objects:
            return f"the manifests of {name} have changed"
        if self._options.own_manager and not successor._options.own_manager:
            return f"your own {name} may still run on it"
        return None

    def _serves(self, successor: "KeptTarget") -> bool:
        """Whether what runs is just what the next run would start."""
        if self._plane is None or self._running is None:
            return False
        name = self._running.build.system
        return (
            self._installers[name] == successor._installers[name]
            and self._options.feature_overrides == successor._options.feature_overrides
            and all(map(_is_current, self._plane.under_test))
            and self._is_well()
        )

    def _is_well(self) -> bool:
        with suppress(TargetError):
            if self._plane:
                self._plane.check_alive()
            return True
        return False

    def _stop_system(self) -> None:
        if self._running:
            self._running.api.cache.close()
        self._running = None
        for program in self._plane.under_test if self._plane else ():
            program.stop()

    def _meet_own_manager_again(self) -> None:
        """The last scenario cannot be removed without it, and the user may have stopped it or started another."""
        running = self._running
        is_needed = (
            running and running.is_used and not (running.is_stopped or self._is_spoilt or self._write_of_guest())
        )
        for program in self._plane.under_test if self._plane and is_needed else ():
            if isinstance(program, OwnManager) and program.exit_status() is not None:
                program.meet()

    def hand_over(self, successor: "KeptTarget") -> None:
        """Leave it a clean control plane or none, and a scheduler only if that is its own build."""
        if why := self._unfit_for(successor):
            self._discard(why)
        # Before the user's manager is met again, for that may be of another build.
        serves = self._serves(successor)
        self._meet_own_manager_again()
        self._clear()
        if serves and self._running:
            name = self._running.build.system
            successor._running, successor._defaults[name] = self._running, self._defaults[name]
        else:
            self._stop_system()
            if not self._is_well():
                self._discard("one of its servers has failed")
        if self._installed:
            installer = successor._installers[self._installed[0]]
            assert isinstance(installer, Reusable)
            installer.take_over(self._installed[1])
        successor._plane, successor._installed, successor._proxy = self._plane, self._installed, self._proxy
        self._plane = self._installed = self._running = self._proxy = None

    def warm_up(self, *, with_scheduler: bool) -> None:
        """Start what the next run will most likely need."""
        self._ensure_plane()
        if with_scheduler:
            name, supplied = next(iter(self._options.supplied.items()))
            with self._starting(system_named(name), supplied.settings):
                self._start(system_named(name), supplied.settings, lean=True, proxied=False)

    def tidy_up(self) -> None:
        """After a run, so that the next need not wait for it. That could meet a breakpoint while nobody looks."""
        if self._is_spoilt or not self._options.allows_holds:
            self._clear()
        self.warm_up(with_scheduler=False)
        self._at_rest = self._versions()
