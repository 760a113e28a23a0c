"""The local target: a control plane and the user's build, as child processes. Scenarios take turns on it."""

from collections.abc import Callable, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass
from functools import partial
from typing import TYPE_CHECKING, cast

from placecheck.errors import CrashError, InputError, RefusedStartError, TargetError, UnsupportedError
from placecheck.kube.objects import Obj, RefusedError
from placecheck.model.build import Build
from placecheck.model.options import Options
from placecheck.model.packaging import layered
from placecheck.model.programs import Host
from placecheck.model.protocols import Detector, Installation, Reroutable, Reusable, Settler, System
from placecheck.model.registry import system_named
from placecheck.model.scheduler_side import SchedulerOutput
from placecheck.model.steps import Plan, Settings, Start
from placecheck.targets.builds import as_modelled, describe, version_for
from placecheck.targets.downtime import Downtime, expects_refused_start, upgrades
from placecheck.targets.faults import has_faults, require_faults
from placecheck.targets.live.api import ClusterApi
from placecheck.targets.live.asking import check_served, detector_for, in_old_versions, with_detected
from placecheck.targets.live.cleanup import clean
from placecheck.targets.live.client import HttpError
from placecheck.targets.live.control_plane import ControlPlane
from placecheck.targets.live.crds import job_crds
from placecheck.targets.live.driver import LiveSession
from placecheck.targets.live.launcher import Installer, Launcher
from placecheck.targets.live.operator_inputs import read_operators
from placecheck.targets.live.operator_launch import start_operators
from placecheck.targets.live.scheduler_output import local_output
from placecheck.targets.live.shared.detect import served
from placecheck.targets.live.target import LiveTarget, evidence_files

if TYPE_CHECKING:
    from placecheck.targets.live.proxy.server import Proxy

# A new control plane takes as long as deleting so many objects.
MAX_TO_DELETE = 2000
# By the name of the system.
Installers = Mapping[str, Callable[[Host], Installation]]


@dataclass
class _Running:
    # What it was started with.
    settings: Settings
    build: Build
    api: ClusterApi
    detector: Detector | None
    # Whether it reaches the API server through the proxy.
    is_proxied: bool
    # Whether the objects of the last scenario are still there. They are removed only when another follows.
    is_used: bool = False
    # A scenario that leaves it in one of these states takes the control plane with it.
    is_stopped: bool = False
    is_upgraded: bool = False


class LocalTarget(LiveTarget):
    def __init__(self, options: Options, installers: Installers | None = None) -> None:
        """`installers` are given if another process has read the manifests for these options."""
        super().__init__(options)
        self._installers = installers or {name: system_named(name).installer(options) for name in options.supplied}
        if options.own_manager and not all(isinstance(each, Installer) for each in self._installers.values()):
            raise InputError(f"--own-manager cannot tell you how to start {' and '.join(self._installers)}")
        self._upgraders = {
            name: system_named(name).installer(options.upgraded(name))
            for name, supplied in options.supplied.items()
            if supplied.upgrade and supplied.upgrade.binary
        }
        # The log of each life of the system that the open scenario has ended.
        self._ended_logs: list[str] = []
        self._held_before = 0.0
        self._known_panics: Sequence[str] = ()
        self._operators = read_operators(options.operators, options.operator_manifests)
        self._operated = frozenset(kind for each in self._operators for kind in (each.kind, *each.program.also_runs))
        self._crds = job_crds(options.job_crds, (crd for each in self._operators for crd in each.crds))
        self._plane: ControlPlane | None = None
        self._installed: tuple[str, Installation] | None = None
        self._running: _Running | None = None
        self._proxy: Proxy | None = None

    def reusable_installers(self) -> Installers | None:
        """For a keeper, which then need not read the manifests again."""
        return self._installers if all(isinstance(each, Reusable) for each in self._installers.values()) else None

    def _begin(self, system: System, plan: Plan, settings: Settings) -> LiveSession:
        if upgrades(plan) and system.name not in self._upgraders:
            raise UnsupportedError(f"the scenario upgrades {system.name}; name that build with --upgrade-bin")
        if self._options.own_manager and expects_refused_start(plan):
            raise UnsupportedError(
                f"the scenario needs to see {system.name} refuse to start, and you start it yourself"
            )
        require_faults(system, plan)
        self._clear()
        # The other build may need a version of the API that this one could do without.
        lean = not in_old_versions(system, plan) and not upgrades(plan)
        with self._starting(system, settings):
            try:
                running = self._start(system, settings, lean=lean, proxied=has_faults(plan))
            except (TargetError, HttpError, RefusedError):
                self.close()
                raise
        assert self._plane is not None
        try:
            check_served(self._plane.client, system, plan)
            build = with_detected(running.build, running.detector, system, plan)
        except (TargetError, HttpError, RefusedError) as error:
            self.close()
            raise TargetError(f"while it was asked for its features: {error}") from None
        self._plane.mark_logs()
        self._ended_logs, self._held_before = [], self._plane.held_seconds
        downtime = Downtime(self._stop_in_step, partial(self._start_in_step, system, plan))
        proxy = self._proxy if running.is_proxied else None
        return LiveSession(system, plan, build, running.api, self._operated, downtime=downtime, proxy=proxy)

    def _start(self, system: System, settings: Settings, *, lean: bool, proxied: bool) -> _Running:
        """Start as much anew as these settings need: nothing, the system, or its control plane too."""
        if self._plane and self._installed and (self._installed[0] != system.name or (self._plane.lean and not lean)):
            self.close()
        self._plane, running = self._ensure_plane(), self._running
        if running and (running.build.system, running.settings, running.is_proxied) == (system.name, settings, proxied):
            return running
        if self._installed is None:
            self._plane.lean = lean
            self._installed = system.name, self._installers[system.name](self._plane)
        if self._running:
            self._running.api.cache.close()
            self._running = None
        self._route(system, proxied=proxied)
        build = self._launch(system, self._installed[1], settings)
        api = ClusterApi(self._plane.client, served(self._plane.client, system.schemas), self._plane.check_alive)
        try:
            api.settler = system.settler(api, as_modelled(system, settings, build.detected_gates), self._installed[1])
        except BaseException:
            api.cache.close()
            raise
        self._running = _Running(settings, build, api, detector_for(system, self._plane.client, api), proxied)
        return self._running

    def _new_plane(self) -> ControlPlane:
        return ControlPlane(events=not self._options.lean)

    def _ensure_plane(self) -> ControlPlane:
        """With all that does not depend on the system."""
        if self._plane is None:
            self._plane = self._new_plane()
            try:
                self._plane.start()
                self._plane.install(self._crds)
                start_operators(self._plane, self._operators)
            except BaseException:
                self.close()
                raise
        self._plane.allow_holds(self._options.allows_holds)
        return self._plane

    def _route(self, system: System, *, proxied: bool) -> None:
        """Say by which way the system reaches the API server from its next start on."""
        assert self._plane is not None
        assert self._installed is not None
        if proxied and self._proxy is None:
            # Only a run that has such a scenario pays for importing the library.
            from placecheck.targets.live.proxy.server import Proxy

            self._proxy = Proxy(self._plane, {kind: system.schemas[kind] for kind in system.fault_kinds})
        if self._proxy:
            kubeconfig = self._proxy.kubeconfig if proxied else self._plane.kubeconfig
            cast("Reroutable", self._installed[1]).reach_api_by(kubeconfig)

    def _launch(self, system: System, installation: Installation, settings: Settings) -> Build:
        defaults = self._defaults[system.name]
        if self._options.own_manager:
            # Each start may be of another build, and none is asked for only to learn its defaults.
            reported, gates = installation.start(settings)
            defaults.learn(self._launcher.would_report(Settings())[1] if settings.gates else gates)
            return self._describe(system, settings, reported, gates)
        if defaults.are_needed_for(settings):
            # It may be that the build starts only with the user's gates.
            defaults.learn({})
            with suppress(TargetError):
                defaults.learn(installation.start(Settings())[1])
        reported, gates = installation.start(settings)
        if not settings.gates:
            defaults.learn(gates)
        return self._describe(system, settings, reported, gates)

    @property
    def _launcher(self) -> Launcher:
        assert self._installed is not None
        assert isinstance(self._installed[1], Launcher)
        return self._installed[1]

    def _stop_in_step(self) -> None:
        """A system that has died or panicked by now is still found out. From here on its absence is our doing."""
        assert self._plane is not None
        assert self._running is not None
        self._plane.check_alive()
        self._ended_logs.append(self._plane.logs()[self._launcher.system])
        self._launcher.stop()
        self._running.is_stopped, self._running.api.settler = True, Settler()

    def _start_in_step(self, system: System, plan: Plan, action: Start) -> Build:
        """Start the system on the objects that are there. Only settings or a binary that are new can be refused."""
        plane, running = self._plane, self._running
        assert plane is not None
        assert running is not None
        if action.upgrade and not running.is_upgraded:
            running.is_upgraded = True
            self._installed = system.name, self._upgraders[system.name](plane)
            self._route(system, proxied=running.is_proxied)
        settings = layered(running.settings, action.settings)
        is_new = action.upgrade or settings != running.settings
        try:
            reported, gates = self._launcher.start(settings)
        except CrashError:
            if is_new and (objection := self._launcher.objection()):
                self._launcher.stop()
                raise RefusedStartError(objection) from None
            raise
        plane.overlook_panics_in(self._known_panics)
        running.settings, running.is_stopped = settings, False
        if running.is_upgraded:
            options = self._options.upgraded(system.name)
            running.build = describe(system, version_for(system, reported, options), settings, gates, options)
        else:
            running.build = self._describe(system, settings, reported, gates)
        running.api.settler = system.settler(running.api, as_modelled(system, settings, gates), self._launcher)
        if is_new:
            running.detector = detector_for(system, plane.client, running.api)
        return with_detected(running.build, running.detector, system, plan)

    def _finish(self) -> None:
        assert self._plane is not None
        assert self._running is not None
        self._plane.check_alive()
        self._running.is_used = True

    def _clear(self) -> None:
        """Remove the last scenario, or else its control plane."""
        if self._running is None or not self._running.is_used:
            return
        self._running.is_used = False
        is_large = sum(1 for _ in self._running.api.objects()) > MAX_TO_DELETE
        faults = [each.fault for each in self._proxy.armed] if self._proxy else []
        # What is still held back would arrive in the next scenario.
        is_holding = any(each.holds_back for each in faults)
        if is_large or is_holding or self._running.is_stopped or self._running.is_upgraded:
            self.close()
            return
        if self._proxy:
            self._proxy.lift(faults)
        try:
            clean(self._running.api, list(system_named(self._running.build.system).schemas))
        except (TargetError, RefusedError):
            self.close()

    def overlook_panics_in(self, functions: Sequence[str]) -> None:
        assert self._plane is not None
        self._known_panics = functions
        self._plane.overlook_panics_in(functions)

    def held_seconds(self) -> float:
        return self._plane.held_seconds - self._held_before if self._plane else 0.0

    def evidence(self) -> dict[str, str]:
        if self._plane is None or self._running is None:
            return {}
        objects, events = self._running.api.objects(), list[Obj]()
        with suppress(TargetError, HttpError):
            events = self._plane.client.request("GET", "/api/v1/events")["items"]
        name = self._running.build.system
        ended = {f"{name}-until-stop-{number}": log for number, log in enumerate(self._ended_logs, 1)}
        return evidence_files(objects, events, self._plane.logs() | ended)

    def scheduler_output(self) -> SchedulerOutput | None:
        if self._plane is None or self._running is None:
            return None
        objects, system = self._running.api.objects(), self._running.build.system
        return local_output(self._plane.client, objects, self._plane.logs(), system, self._ended_logs)

    def close(self) -> None:
        if self._running:
            self._running.api.cache.close()
        if self._plane:
            self._plane.stop()
        if self._proxy:
            self._proxy.close()
        self._plane = self._installed = self._running = self._proxy = None
