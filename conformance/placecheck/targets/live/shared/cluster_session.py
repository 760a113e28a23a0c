"""One process's session in a cluster, from its Lease and its guard to the sweep that ends it."""

import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass

from placecheck.errors import TargetError, UnsupportedError
from placecheck.kube.objects import Obj, Objects, key_of
from placecheck.model.build import Build
from placecheck.model.packaging import Identity
from placecheck.model.protocols import Detector, System
from placecheck.model.scheduler_side import SchedulerOutput
from placecheck.model.steps import Plan, Settings, jobs_in, objects_in
from placecheck.targets.builds import as_modelled
from placecheck.targets.live.api import ClusterApi
from placecheck.targets.live.asking import check_served, detector_for, with_detected
from placecheck.targets.live.binding import check_cluster_skew
from placecheck.targets.live.cleanup import clean
from placecheck.targets.live.client import Client, HttpError
from placecheck.targets.live.driver import LiveSession
from placecheck.targets.live.shared import detect
from placecheck.targets.live.shared.client import TenantClient
from placecheck.targets.live.shared.deployment import Deployment, Lives
from placecheck.targets.live.shared.guard import raise_guard
from placecheck.targets.live.shared.leases import WITH_ANY, Lease
from placecheck.targets.live.shared.sweep import sweep
from placecheck.targets.live.shared.tenant import Tenant, new_run
from placecheck.targets.live.target import evidence_files

# Between two looks at whether the system is alive, while a scenario waits.
_PULSE = 2.0


@dataclass
class _Running:
    lives: Lives
    identity: Identity
    detector: Detector | None


class ClusterSession:
    def __init__(self, client: Client, system: System) -> None:
        """Nothing is created yet."""
        self.system, self._client = system, client
        self._deployment = Deployment(client, system.name, system.packaging)
        self._schemas = detect.served(client, system.schemas)
        self._tenant = Tenant(new_run(), system.isolation)
        self._lease: Lease | None = None
        self._api: ClusterApi | None = None
        self._running: _Running | None = None
        self._operated: frozenset[str] | None = None
        self._looked_at = self._began_at = 0.0

    @contextmanager
    def turn(self, wish: str) -> Iterator[None]:
        self._lease = self._lease or Lease(self._client, self._tenant.run, self._nodes)
        with self._lease.turn(wish):
            yield

    def _nodes(self) -> list[Obj]:
        return [*self._api.objects().of("Node"), *self._api.probes().of("Node")] if self._api else []

    def _check_alive(self, *, now: bool = False) -> None:
        if self._running and (now or time.monotonic() > self._looked_at + _PULSE):
            self._looked_at = time.monotonic()
            self._deployment.check_alive(self._running.lives)

    def meet(self, settings: Settings | None) -> Identity:
        """Wait until the system serves. With `settings`, restart it first if it has others."""
        running, self._running = self._running, None
        lives = self._deployment.await_ready(settings)
        if self._api is None:
            check_cluster_skew(self._client)
            raise_guard(self._client, self._tenant.run)
            own = TenantClient(self._client, self._tenant, self._schemas, self.system.isolation.webhooks)
            self._api = ClusterApi(own, self._schemas, self._check_alive)
        if running is None or running.lives != lives:
            identity = self._deployment.identify()
            in_force = as_modelled(self.system, identity.settings, identity.gates)
            self._api.settler = self.system.settler(self._api, in_force, None)
            running = _Running(lives, identity, detector_for(self.system, self._client, self._api))
        self._running = running
        if self._operated is None:
            self._operated = detect.operated(self._client, self._api, self.system, self._schemas)
        return running.identity

    def begin(self, plan: Plan, build: Build) -> LiveSession:
        assert self._api is not None
        assert self._running is not None
        for kind in sorted({obj["kind"] for obj in objects_in(plan.steps)} - self._schemas.keys()):
            raise UnsupportedError(f"the cluster does not serve {kind}")
        jobs = {job.kind for job in jobs_in(plan.steps)}
        for kind in sorted(jobs & self._running.identity.ignored_kinds):
            raise UnsupportedError(f"the cluster's {self.system.name} is not set up to manage a {kind}")
        for key in (key_of(obj) for obj in objects_in(plan.steps) if obj["kind"] in self.system.isolation.singletons):
            detect.check_vacant(self._client, self._schemas[key.kind], key)
        check_served(self._client, self.system, plan)
        build = with_detected(build, self._running.detector, self.system, plan)
        self._tenant.begin(plan)
        self._began_at = time.monotonic()
        operated = self._operated or frozenset()
        return LiveSession(self.system, plan, build, self._api, operated, shared=True)

    def vouch(self) -> None:
        """A verdict counts only if one life of the system gave it, and the watches missed nothing."""
        assert self._api is not None
        self._check_alive(now=True)
        self._api.cache.verify()

    def clean(self) -> None:
        assert self._api is not None
        clean(self._api, list(self._schemas))

    def _events(self, objects: Objects) -> list[Obj]:
        """Those of the scenario's namespaces, as far as they can be read."""
        events: list[Obj] = []
        with suppress(TargetError, HttpError):
            for namespace in objects.of("Namespace"):
                path = f"/api/v1/namespaces/{self._tenant.named(key_of(namespace).name)}/events"
                events += self._tenant.plain(self._client.request("GET", path)["items"])
        return events

    def evidence(self) -> dict[str, str]:
        assert self._api is not None
        objects, logs = self._api.objects(), dict[str, str]()
        with suppress(TargetError, HttpError):
            logs = self._deployment.logs(time.monotonic() - self._began_at)
        return evidence_files(objects, self._events(objects), logs)

    def scheduler_output(self) -> SchedulerOutput:
        assert self._api is not None
        objects, log = self._api.objects(), ""
        with suppress(TargetError, HttpError):
            log = self._deployment.stamped_log(time.monotonic() - self._began_at)
        return SchedulerOutput({self.system.name: log}, self._events(objects), objects, prefix=self._tenant.prefix)

    def leave(self) -> None:
        """Raises TargetError, naming the command that finishes the work, if something stays behind."""
        if self._api:
            self._api.cache.close()
        if self._lease is None:
            return
        try:
            # What goes makes the system try waiting jobs again, which must not happen during an exclusive scenario.
            with self._lease.turn(WITH_ANY):
                sweep(self._client, list(self._schemas.values()), self._tenant.run, self._lease.stop)
        except (TargetError, HttpError) as error:
            raise TargetError(f"objects are left in the cluster ({error}); `placecheck clean` removes them") from None
        finally:
            self._lease.stop()
