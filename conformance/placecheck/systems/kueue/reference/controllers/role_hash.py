"""The name of a role in a pod group. Pod sets are placed in the order of these names, so they must be exact.

It is a hash of the JSON of the pod's shape, as the API server has completed it.
"""

import hashlib
import json
import math
import re
from fractions import Fraction
from typing import Any

from placecheck.errors import UnsupportedError
from placecheck.kube.objects import Obj, dig
from placecheck.kube.quantity import Quantity, exact

# Go writes the keys of a map in alphabetical order, and the fields of a struct in this one.
_FIELDS = (
    *("name", "hostPort", "containerPort", "protocol", "hostIP", "nodeAffinity"),
    *("requiredDuringSchedulingIgnoredDuringExecution", "preferredDuringSchedulingIgnoredDuringExecution"),
    *("nodeSelectorTerms", "weight", "preference", "matchExpressions", "matchFields"),
    *("key", "operator", "values", "value", "effect", "tolerationSeconds"),
)
_DEFAULT_TOLERATIONS = ("node.kubernetes.io/not-ready", "node.kubernetes.io/unreachable")
_DECIMAL = dict(zip(range(-3, 19, 3), ("m", "", *"kMGTPE"), strict=True))


def role_hash(spec: Obj, priority: int) -> str:
    unmodelled = (spec.get("affinity", {}).keys() - {"nodeAffinity"}) | (
        spec.keys() & {"topologySpreadConstraints", "resources"}
    )
    if unmodelled:
        raise UnsupportedError(f"the order of roles in a pod group whose pods have {', '.join(sorted(unmodelled))}")
    tolerations = list(spec.get("tolerations", ()))
    for key in _DEFAULT_TOLERATIONS:
        if not any(
            each.get("key", "") in (key, "") and each.get("effect", "") in ("NoExecute", "") for each in tolerations
        ):
            tolerations.append({"key": key, "operator": "Exists", "effect": "NoExecute", "tolerationSeconds": 300})
    shape = {
        "affinity": _struct(spec.get("affinity")),
        "containers": [_container(each) for each in spec["containers"]],
        "initContainers": [_container(each) for each in spec.get("initContainers", ())] or None,
        "nodeSelector": dict(sorted(spec.get("nodeSelector", {}).items())) or None,
        "overhead": _quantities(spec.get("overhead", {})),
        "priority": priority,
        "resourceClaims": None,
        "runtimeClassName": spec.get("runtimeClassName"),
        "tolerations": _struct(tolerations),
        "topologySpreadConstraints": None,
    }
    return hashlib.sha256(json.dumps({"spec": shape}, separators=(",", ":")).encode()).hexdigest()[:8]


def _container(container: Obj) -> Obj:
    requests = dig(container, "resources", "limits", default={}) | dig(container, "resources", "requests", default={})
    ports = [{"protocol": "TCP", **port} for port in container.get("ports") or ()]
    return {"ports": _struct(ports) or None, "resources": {"requests": _quantities(requests)}}


def _struct(value: Any) -> Any:
    if isinstance(value, dict):
        return {name: _struct(value[name]) for name in _FIELDS if value.get(name) not in (None, "", [])}
    return [_struct(item) for item in value] if isinstance(value, list) else value


def _quantities(given: dict[str, Quantity]) -> dict[str, str] | None:
    return {name: _canonical(given[name]) for name in sorted(given)} or None


def _canonical(quantity: Quantity) -> str:
    """The spelling that Kubernetes stores: a whole number with the largest suffix of the same family."""
    value = Fraction(math.ceil(exact(quantity) * 1000), 1000)
    if not value:
        return "0"
    if str(quantity).endswith("i") and value.denominator == 1 and value >= 1024:
        power = max(power for power in range(7) if value % 1024**power == 0)
        return f"{value // 1024**power}{'KMGTPE'[power - 1] + 'i' if power else ''}"
    exponent = max(each for each in _DECIMAL if (value / Fraction(10) ** each).denominator == 1)
    scientific = exponent and re.search(r"\d[eE][-+]?\d", str(quantity))
    return f"{value / Fraction(10) ** exponent}{f'e{exponent}' if scientific else _DECIMAL[exponent]}"
