"""The local target: a control plane and the user's build, as child processes. Scenarios take turns on it."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager, suppress
from dataclasses import dataclass

from placecheck.errors import InputError, TargetError, UnsupportedError
from placecheck.kube.objects import Obj, RefusedError
from placecheck.model.build import Build
from placecheck.model.options import Options
from placecheck.model.protocols import Detector, Installation, Settler, System
from placecheck.model.registry import system_named
from placecheck.model.steps import Plan, Settings
from placecheck.targets.builds import as_modelled, describe, settings_for, version_for
from placecheck.targets.live.api import ClusterApi
from placecheck.targets.live.asking import OwnDefaults, check_served, detector_for, in_old_versions, with_detected
from placecheck.targets.live.cleanup import clean
from placecheck.targets.live.client import HttpError
from placecheck.targets.live.control_plane import ControlPlane
from placecheck.targets.live.crds import job_crds
from placecheck.targets.live.driver import LiveSession
from placecheck.targets.live.evidence import evidence_files
from placecheck.targets.live.operator_inputs import read_operators
from placecheck.targets.live.operator_launch import start_operators
from placecheck.targets.trace_file import Trace, trace_output, write_trace

# A new control plane takes as long as deleting so many objects.
MAX_TO_DELETE = 2000


@dataclass
class _Running:
    # What it was started with.
    settings: Settings
    build: Build
    api: ClusterApi
    settler: Settler
    detector: Detector | None
    # The kinds of the last scenario, while its objects are still there.
    left_behind: Sequence[str] = ()


class LocalTarget:
    def __init__(self, options: Options) -> None:
        self._options = options
        self._installers = {name: system_named(name).installer(options) for name in options.supplied}
        self._operators = read_operators(options.operators, options.operator_manifests)
        self._operated = frozenset(each.program.kind for each in self._operators)
        self._crds = job_crds(options.job_crds, (crd for each in self._operators for crd in each.crds))
        self._defaults = {name: OwnDefaults(system_named(name), options) for name in options.supplied}
        self._plane: ControlPlane | None = None
        self._installed: tuple[str, Installation] | None = None
        self._running: _Running | None = None
        # What failed to start once is not tried again for every scenario.
        self._failures: list[tuple[tuple[str, Settings], TargetError | UnsupportedError]] = []

    def _start(self, system: System, settings: Settings, *, lean: bool) -> _Running:
        if self._plane and self._plane.lean and not lean:
            self.close()
        if self._running and (self._running.build.system, self._running.settings) == (system.name, settings):
            return self._running
        if self._plane is None or self._installed is None or self._installed[0] != system.name:
            self.close()
            self._plane = ControlPlane(lean=lean, events=not self._options.lean)
            self._plane.start()
            self._plane.install(self._crds)
            start_operators(self._plane, self._operators)
            self._installed = system.name, self._installers[system.name](self._plane)
        if self._running:
            self._running.api.cache.close()
            self._running = None
        build = self._launch(system, self._installed[1], settings)
        api = ClusterApi(self._plane.client, system.schemas, self._plane.check_alive)
        try:
            api.settler = system.settler(api, as_modelled(system, settings, build.detected_gates), self._installed[1])
        except BaseException:
            api.cache.close()
            raise
        self._running = _Running(settings, build, api, api.settler, detector_for(system, self._plane.client, api))
        return self._running

    def _launch(self, system: System, installation: Installation, settings: Settings) -> Build:
        defaults = self._defaults[system.name]
        if defaults.are_needed_for(settings):
            # It may be that the build starts only with the user's gates.
            defaults.learn({})
            with suppress(TargetError):
                defaults.learn(installation.start(Settings())[1])
        reported, gates = installation.start(settings)
        if not settings.gates:
            defaults.learn(gates)
        version = version_for(system, reported, self._options)
        return describe(system, version, defaults.left_out_of(settings), gates, self._options)

    def _ask(self, system: System, plan: Plan, running: _Running) -> Build:
        """The build, with the features that it shows for this scenario."""
        assert self._plane is not None
        try:
            check_served(self._plane.client, system, plan)
            return with_detected(running.build, running.detector, system, plan)
        except UnsupportedError as error:
            self._keep(Trace(plan.id, plan.digest, None, unsupported=str(error)))
            raise
        except (TargetError, HttpError, RefusedError) as error:
            self.close()
            raise TargetError(f"while it was asked for its features: {error}") from None

    def _ready(self, system: System, plan: Plan) -> _Running:
        settings = settings_for(plan, self._options)
        failure = next((error for tried, error in self._failures if tried == (system.name, settings)), None)
        if failure is None:
            try:
                return self._start(system, settings, lean=not in_old_versions(system, plan))
            except UnsupportedError as error:
                failure = error
            except (TargetError, HttpError, RefusedError) as error:
                self.close()
                failure = TargetError(str(error))
            self._failures.append(((system.name, settings), failure))
        if isinstance(failure, UnsupportedError):
            self._keep(Trace(plan.id, plan.digest, None, unsupported=str(failure)))
        raise failure

    def _keep(self, trace: Trace) -> None:
        if self._options.record:
            write_trace(self._options.record, trace)

    @contextmanager
    def open(self, system: System, plan: Plan) -> Iterator[LiveSession]:
        if self._options.record:
            trace_output(self._options.record, plan.id).check()
        self._clear()
        running = self._ready(system, plan)
        build = self._ask(system, plan, running)
        assert self._plane is not None
        self._plane.mark_logs()
        session = LiveSession(system, plan, build, running.api, running.settler, self._operated)
        try:
            yield session
        except (InputError, UnsupportedError):
            self._finish(system, running, session)
            raise
        except BaseException:
            # Nothing is known of the cluster's state, so the next scenario gets a new one.
            self.close()
            raise
        self._finish(system, running, session)

    def _finish(self, system: System, running: _Running, session: LiveSession) -> None:
        assert self._plane is not None
        try:
            # A verdict counts only if the system was alive to give it.
            self._plane.check_alive()
        except TargetError:
            self.close()
            raise
        running.left_behind = list(system.schemas)
        self._keep(session.trace)

    def _clear(self) -> None:
        """A scenario is removed only when another follows."""
        running = self._running
        if running is None or not running.left_behind:
            return
        kinds, running.left_behind = running.left_behind, ()
        if sum(1 for _ in running.api.objects()) > MAX_TO_DELETE:
            self.close()
            return
        try:
            clean(running.api, kinds)
        except (TargetError, RefusedError):
            self.close()

    def overlook_panics_in(self, functions: Sequence[str]) -> None:
        assert self._plane is not None
        self._plane.overlook_panics_in(functions)

    def evidence(self) -> dict[str, str]:
        if self._plane is None or self._running is None:
            return {}
        objects, events = self._running.api.objects(), list[Obj]()
        with suppress(TargetError, HttpError):
            events = self._plane.client.request("GET", "/api/v1/events")["items"]
        return evidence_files(objects, events, self._plane.logs())

    def shared(self) -> Options:
        """Each process has a control plane of its own."""
        return self._options

    def close(self) -> None:
        if self._running:
            self._running.api.cache.close()
        if self._plane:
            self._plane.stop()
        self._plane = self._installed = self._running = None
