"""The cluster target: a cluster that runs the system already. The kind target is this on a cluster of its own."""

import hashlib
import json
import warnings
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from dataclasses import replace

from placecheck.errors import InputError, TargetError, UnsupportedError
from placecheck.kube.objects import RefusedError, merged
from placecheck.model.build import Age, Build
from placecheck.model.observation import State
from placecheck.model.options import Options
from placecheck.model.packaging import Identity
from placecheck.model.protocols import System
from placecheck.model.scheduler_side import SchedulerOutput
from placecheck.model.steps import Plan, Settings
from placecheck.targets.builds import describe, version_for
from placecheck.targets.live.client import Client, HttpError
from placecheck.targets.live.driver import LiveSession
from placecheck.targets.live.shared.cluster_session import ClusterSession
from placecheck.targets.live.shared.leases import ALONE
from placecheck.targets.live.target import LiveTarget
from placecheck.targets.reference import Simulation


def is_exclusive(system: System, plan: Plan, build: Build) -> bool:
    if plan.exclusive or not system.isolation.side_by_side:
        return True
    try:
        return _goes_on_while_a_job_waits(Simulation(system, plan, build), plan)
    except (InputError, UnsupportedError):
        return True


def _goes_on_while_a_job_waits(simulation: Simulation, plan: Plan) -> bool:
    """By the reference. A build on which other jobs wait has parted from it already, whatever follows."""
    waiting = False
    for step in plan.steps:
        if waiting:
            return True
        gangs = simulation.apply(step).gangs.values()
        # One that has been evicted has waited within the step.
        if any(gang.evictions for gang in gangs):
            return True
        waiting = any(gang.state in (State.PENDING, State.UNANSWERED) for gang in gangs)
    return False


def _agreed(system: System, wanted: Settings, found: Identity) -> Settings:
    """The settings of a system that cannot be restarted, provided that they include the wanted ones."""
    bearing, release = system.defaults.bearing, system.release_for(found.version)
    # The log of a pod that has run for long no longer lists its gates.
    is_modelled = system.age_of(Build(system.name, found.version)) is Age.MODELLED
    gates = {**(release.gates if is_modelled else {}), **found.gates, **found.settings.gates}
    for name, on in wanted.gates.items():
        if gates.get(name) != on:
            raise UnsupportedError(f"the cluster's build does not run with the feature gate {name}={str(on).lower()}")
    running = bearing(Settings({}, found.settings.config, release=release))
    for name, section in wanted.config.items():
        changed = Settings({}, merged(found.settings.config, {name: section}), release=release)
        if name != "apiVersion" and bearing(changed) != running:
            what = f"this {name}" if isinstance(section, dict | list) else f"{name}: {json.dumps(section)}"
            raise UnsupportedError(f"the cluster's build is not configured with {what}")
    return Settings({**found.settings.gates, **wanted.gates}, found.settings.config)


class ClusterTarget(LiveTarget):
    # Whether the system may be restarted with a scenario's settings.
    _configures = False

    def __init__(self, options: Options) -> None:
        super().__init__(options)
        self._client: Client | None = None
        self._session: ClusterSession | None = None
        self._check()

    def _check(self) -> None:
        if not self._options.context:
            raise InputError("the cluster target acts only on a context that you name; give --context NAME")
        self._connect()

    def _connect(self) -> Client:
        self._client = self._client or Client(self._options.kubeconfig, self._options.context)
        return self._client

    @contextmanager
    def _turn(self, system: System, plan: Plan, settings: Settings) -> Iterator[None]:
        try:
            if self._session is None or self._session.system is not system:
                self._abandon()
                self._session = ClusterSession(self._connect(), system)
            self._learn_defaults(self._session, settings)
            is_alone = is_exclusive(system, plan, describe(system, system.newest.version, settings, {}, self._options))
            with self._session.turn(ALONE if is_alone else self._wish_for(settings)):
                yield
        except HttpError as error:
            raise TargetError(f"the cluster refuses placecheck: {error}") from None

    def _wish_for(self, settings: Settings) -> str:
        needed = [settings.gates, settings.config] if self._configures else []
        return hashlib.sha256(json.dumps(needed, sort_keys=True).encode()).hexdigest()[:16]

    def _learn_defaults(self, session: ClusterSession, settings: Settings) -> None:
        """In a turn of its own, as the system is restarted for it."""
        defaults = self._defaults[session.system.name]
        if self._configures and defaults.are_needed_for(settings):
            # It may be that the build starts only with the user's gates.
            defaults.learn({})
            with session.turn(self._wish_for(Settings())), suppress(TargetError):
                self._build(session, Settings())

    def _build(self, session: ClusterSession, wanted: Settings) -> Build:
        system = session.system
        with self._starting(system, wanted):
            found = session.meet(wanted if self._configures else None)
        found = replace(found, version=version_for(system, found.version, self._options))
        settings = wanted if self._configures else _agreed(system, wanted, found)
        if not (self._configures and wanted.gates):
            unnamed = {name: on for name, on in found.gates.items() if name not in found.settings.gates}
            self._defaults[system.name].learn(unnamed)
        return self._describe(system, settings, found.version, found.gates)

    def _begin(self, system: System, plan: Plan, settings: Settings) -> LiveSession:
        assert self._session is not None
        return self._session.begin(plan, self._build(self._session, settings))

    def _finish(self) -> None:
        assert self._session is not None
        self._session.vouch()
        try:
            self._session.clean()
        except (TargetError, RefusedError):
            self._abandon()

    def _abandon(self) -> None:
        session, self._session = self._session, None
        try:
            if session:
                session.leave()
        except TargetError as error:
            warnings.warn(f"placecheck: {error}", stacklevel=1)

    def evidence(self) -> dict[str, str]:
        return self._session.evidence() if self._session else {}

    def scheduler_output(self) -> SchedulerOutput | None:
        return self._session.scheduler_output() if self._session else None

    def close(self) -> None:
        self._abandon()
        if self._client:
            self._client.close()
