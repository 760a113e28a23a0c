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
from placecheck.model.clusters import Identity
from placecheck.model.options import Options
from placecheck.model.protocols import System
from placecheck.model.registry import system_named
from placecheck.model.steps import Plan, Settings
from placecheck.targets.builds import describe, settings_for, version_for
from placecheck.targets.live.asking import OwnDefaults
from placecheck.targets.live.client import Client, HttpError
from placecheck.targets.live.driver import LiveSession
from placecheck.targets.live.shared.cluster_session import ClusterSession
from placecheck.targets.live.shared.exclusive import is_exclusive
from placecheck.targets.live.shared.leases import ALONE
from placecheck.targets.trace_file import Trace, trace_output, write_trace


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


class ClusterTarget:
    # Whether the system may be restarted with a scenario's settings.
    _configures = False

    def __init__(self, options: Options) -> None:
        self._options = options
        self._defaults = {name: OwnDefaults(system_named(name), options) for name in options.supplied}
        self._client: Client | None = None
        self._cluster_session: ClusterSession | None = None
        # What failed before a scenario could begin is not tried again for every scenario.
        self._failures: list[tuple[tuple[System, Settings], TargetError | UnsupportedError]] = []
        self._check()

    def _check(self) -> None:
        if not self._options.context:
            raise InputError("the cluster target acts only on a context that you name; give --context NAME")
        self._connect()

    def _connect(self) -> Client:
        self._client = self._client or Client(self._options.kubeconfig, self._options.context)
        return self._client

    def shared(self) -> Options:
        return self._options

    def _build(self, cluster_session: ClusterSession, wanted: Settings) -> Build:
        if failure := next(
            (error for tried, error in self._failures if tried == (cluster_session.system, wanted)), None
        ):
            raise failure
        try:
            found = cluster_session.meet(wanted if self._configures else None)
        except (TargetError, UnsupportedError, HttpError, RefusedError) as error:
            failure = error if isinstance(error, TargetError | UnsupportedError) else TargetError(str(error))
            self._failures.append(((cluster_session.system, wanted), failure))
            raise failure from None
        found = replace(found, version=version_for(cluster_session.system, found.version, self._options))
        settings = wanted if self._configures else _agreed(cluster_session.system, wanted, found)
        defaults = self._defaults[cluster_session.system.name]
        if not (self._configures and wanted.gates):
            defaults.learn({name: on for name, on in found.gates.items() if name not in found.settings.gates})
        return describe(
            cluster_session.system, found.version, defaults.left_out_of(settings), found.gates, self._options
        )

    def _learn_defaults(self, cluster_session: ClusterSession, settings: Settings) -> None:
        """In a turn of its own, as the system is restarted for it."""
        defaults = self._defaults[cluster_session.system.name]
        if self._configures and defaults.are_needed_for(settings):
            # It may be that the build starts only with the user's gates.
            defaults.learn({})
            with cluster_session.turn(self._wish_for(Settings())), suppress(TargetError):
                self._build(cluster_session, Settings())

    def _wish(self, system: System, plan: Plan, settings: Settings) -> str:
        if is_exclusive(system, plan, describe(system, system.newest.version, settings, {}, self._options)):
            return ALONE
        return self._wish_for(settings)

    def _wish_for(self, settings: Settings) -> str:
        needed = [settings.gates, settings.config] if self._configures else []
        return hashlib.sha256(json.dumps(needed, sort_keys=True).encode()).hexdigest()[:16]

    @contextmanager
    def open(self, system: System, plan: Plan) -> Iterator[LiveSession]:
        if self._options.record:
            trace_output(self._options.record, plan.id).check()
        settings = settings_for(plan, self._options)
        try:
            if self._cluster_session is None or self._cluster_session.system is not system:
                self._leave()
                self._cluster_session = ClusterSession(self._connect(), system)
            self._learn_defaults(self._cluster_session, settings)
            with self._cluster_session.turn(self._wish(system, plan, settings)):
                try:
                    session = self._cluster_session.begin(plan, self._build(self._cluster_session, settings))
                except UnsupportedError as error:
                    self._keep(Trace(plan.id, plan.digest, None, unsupported=str(error)))
                    raise
                yield from self._run(self._cluster_session, session)
        except HttpError as error:
            raise TargetError(f"the cluster refuses placecheck: {error}") from None

    def _run(self, cluster_session: ClusterSession, session: LiveSession) -> Iterator[LiveSession]:
        declined = None
        try:
            try:
                yield session
            except (InputError, UnsupportedError) as error:
                declined = error
            cluster_session.vouch()
        except BaseException:
            # Nothing is known of this run's objects, so the next scenario starts another.
            self._leave()
            raise
        try:
            cluster_session.clean()
        except (TargetError, RefusedError):
            self._leave()
        self._keep(session.trace)
        if declined:
            raise declined

    def _keep(self, trace: Trace) -> None:
        if self._options.record:
            write_trace(self._options.record, trace)

    def evidence(self) -> dict[str, str]:
        return self._cluster_session.evidence() if self._cluster_session else {}

    def _leave(self) -> None:
        cluster_session, self._cluster_session = self._cluster_session, None
        try:
            if cluster_session:
                cluster_session.leave()
        except TargetError as error:
            warnings.warn(f"placecheck: {error}", stacklevel=1)

    def close(self) -> None:
        self._leave()
        if self._client:
            self._client.close()
