"""Host ports. kube-scheduler binds no pod to a node on which another pod holds one of its ports."""

from collections.abc import Iterable
from typing import Any, NamedTuple

from placecheck.kube.objects import Obj, everywhere

_EVERY_ADDRESS = "0.0.0.0"


class HostPort(NamedTuple):
    number: int
    protocol: str = "TCP"
    address: str = _EVERY_ADDRESS

    def __str__(self) -> str:
        port = f"{self.number}/{self.protocol}"
        return port if self.address == _EVERY_ADDRESS else f"{self.address}:{port}"

    def overlaps(self, other: "HostPort") -> bool:
        addresses = {self.address, other.address}
        return self[:2] == other[:2] and (len(addresses) == 1 or _EVERY_ADDRESS in addresses)


def clash(wanted: Iterable[HostPort], held: Iterable[HostPort]) -> HostPort | None:
    """The first wanted port that is taken."""
    held = tuple(held)
    return next((port for port in wanted if any(map(port.overlaps, held))), None)


def ports_of(spec: Obj) -> tuple[HostPort, ...]:
    """An init container holds its ports only if it is a sidecar."""
    sidecars = [each for each in spec.get("initContainers") or () if each.get("restartPolicy") == "Always"]
    return tuple(
        HostPort(port["hostPort"], port.get("protocol") or "TCP", port.get("hostIP") or _EVERY_ADDRESS)
        for container in (*sidecars, *(spec.get("containers") or ()))
        for port in container.get("ports") or ()
        if port.get("hostPort")
    )


def with_protocols(data: Any) -> Any:
    """The default that a real CRD gives each container port, at any depth."""

    def defaulted(mapping: Obj) -> Obj:
        return {"protocol": "TCP", **mapping} if isinstance(mapping.get("containerPort"), int) else mapping

    return everywhere(data, defaulted)


def on_host_network(container: Obj) -> Obj:
    """On the host's network, the API server makes each port of a pod a host port. It leaves templates alone."""
    ports = [
        {**port, "hostPort": port.get("hostPort") or port.get("containerPort")} for port in container.get("ports") or ()
    ]
    return {**container, "ports": ports} if ports else container
