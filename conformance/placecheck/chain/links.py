"""The objects that join the two systems, and the settings of each."""

from collections.abc import Iterator
from dataclasses import dataclass, replace

from placecheck.jobs.provisioning import KIND
from placecheck.kube.objects import Key, Obj, Objects, dig, holds, key_of, owner_of
from placecheck.model.steps import Settings
from placecheck.systems.kueue import names
from placecheck.systems.kueue.excuses import holds_quota
from placecheck.systems.kueue.schemas import schema_of
from placecheck.systems.kueue.workloads import gang_behind

CONFIG = schema_of("ProvisioningRequestConfig", "provisioningrequestconfigs")


def settings_of(part: str, both: Settings) -> Settings:
    """Gates are Kueue's."""
    return replace(both, gates=both.gates if part == "kueue" else {}, config=both.config.get(part, {}))


@dataclass(frozen=True)
class Link:
    """One provisioning check of a Workload that holds quota."""

    workload: Obj
    check: str
    state: str
    config: Obj
    request: Obj | None

    def concerns(self, pod_spec: Obj) -> bool:
        """Whether the request speaks for such pods. With `managedResources`, they must mention one of those."""
        managed = self.config["spec"].get("managedResources")
        return not managed or any(
            name in dig(container, "resources", side, default=())
            for container in (*pod_spec.get("initContainers", ()), *pod_spec.get("containers", ()))
            for side in ("requests", "limits")
            for name in managed
        )

    @property
    def parts(self) -> list[Obj]:
        """The pod sets that go into the request."""
        return [each for each in self.workload["spec"]["podSets"] if self.concerns(each["template"]["spec"])]

    @property
    def due(self) -> str:
        """The state that Kueue gives the check for its request's conditions."""
        if self.state == "Pending" and not self.parts:
            return "Ready"
        request = self.request or {}
        if holds(request, "Failed") or (holds(request, "BookingExpired") and not holds(self.workload, "Admitted")):
            return "Retry" if dig(self.config, "spec", "retryStrategy", "backoffLimitCount", default=3) else "Rejected"
        return "Ready" if holds(request, "Provisioned") else self.state


def _config_of(check: Obj | None, objects: Objects) -> Obj | None:
    if dig(check, "spec", "controllerName") != names.PROVISIONING:
        return None
    return objects.named(CONFIG.kind, dig(check, "spec", "parameters", "name", default=""))


def unready_checks(objects: Objects) -> list[Key]:
    """The checks that Kueue is about to make active: those for provisioning whose configuration exists."""
    checks = objects.of("AdmissionCheck")
    return [key_of(obj) for obj in checks if _config_of(obj, objects) and not holds(obj, "Active")]


def links_in(objects: Objects) -> Iterator[Link]:
    for workload in (obj for obj in objects.of("Workload") if holds_quota(obj) and not holds(obj, "Evicted")):
        key = key_of(workload)
        for each in dig(workload, "status", "admissionChecks", default=()):
            if config := _config_of(objects.named("AdmissionCheck", each["name"]), objects):
                own = [obj for obj in objects.of(KIND) if owner_of(obj) == key]
                named = [obj for obj in own if key_of(obj).name.startswith(f"{key.name}-{each['name']}-")]
                # Kueue shortens a long name.
                yield Link(workload, each["name"], each["state"], config, next(reversed(named or own), None))


def strays_in(objects: Objects) -> list[Key]:
    """The requests that Kueue deletes: their Workload has finished, or has been evicted."""
    owners = ((obj, objects.get(key)) for obj in objects.of(KIND) if (key := owner_of(obj)) and key.kind == "Workload")
    return [key_of(obj) for obj, owner in owners if not owner or holds(owner, "Finished") or holds(owner, "Evicted")]


def gang_of(request: Key, objects: Objects) -> Key | None:
    obj = objects.get(request)
    owner = obj and owner_of(obj)
    workload = objects.get(owner) if owner and owner.kind == "Workload" else None
    return gang_behind(workload) if workload else None
