"""Kueue's dialect, in which every provisioning check asks the autoscaler."""

from typing import Any

from placecheck.chain.links import CONFIG
from placecheck.jobs.provisioning import CHECK_CAPACITY
from placecheck.kube.objects import Obj, key_of, merged
from placecheck.model.fields import at, parse
from placecheck.model.protocols import Site
from placecheck.model.steps import Settings
from placecheck.systems.autoscaler.dialect import AutoscalerDialect
from placecheck.systems.kueue import names
from placecheck.systems.kueue.dialect import DEFAULT_QUEUE, KueueDialect

DEFAULT_CHECK = "capacity"


def _with_a_check(section: Any) -> Any:
    """A section that names no check gets one, on every queue."""
    own: Obj = parse(dict[str, Any], {} if section is None else section)
    if "checks" in own:
        return own
    with at("queues"):
        queues: dict[str, Obj] = parse(dict[str, Obj], own.get("queues") or {DEFAULT_QUEUE: {}})
    checked = {name: {"checks": DEFAULT_CHECK} | queue for name, queue in queues.items()}
    return own | {"checks": {DEFAULT_CHECK: "provisioning"}, "queues": checked}


class ChainDialect(KueueDialect):
    def __init__(self, sections: Obj, site: Site) -> None:
        with at("kueue"):
            super().__init__(_with_a_check(sections.get("kueue")), site)
            self._setup = super().setup()
        with at("autoscaler"):
            autoscaler = AutoscalerDialect(sections.get("autoscaler"), site).settings
        parts = {"kueue": self.settings.config, "autoscaler": autoscaler.config}
        self.settings = Settings(self.settings.gates, {name: config for name, config in parts.items() if config})

    def setup(self) -> list[Obj]:
        objects = []
        for obj in self._setup:
            if obj["kind"] == "AdmissionCheck" and obj["spec"]["controllerName"] == names.PROVISIONING:
                # A request that fails would be made again only after a minute or more.
                spec = {"provisioningClassName": CHECK_CAPACITY, "retryStrategy": {"backoffLimitCount": 0}}
                config = {"apiVersion": names.API_VERSION, "kind": CONFIG.kind, "metadata": {"name": key_of(obj).name}}
                objects.append(config | {"spec": spec})
                reference = {"apiGroup": "kueue.x-k8s.io", "kind": CONFIG.kind, "name": key_of(obj).name}
                obj = merged(obj, {"spec": {"parameters": reference}})
            objects.append(obj)
        return objects
