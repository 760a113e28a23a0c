"""The annotations that hold JSON, read as leniently and as strictly as Go reads them."""

import json
from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from functools import lru_cache
from typing import Any

from placecheck.systems.koordinator import names

_HINT = {"nodeNames": [str], "preferredNodeNames": [str], "extensions": dict}
_SPEC = {"gatherStrategy": [{"layer": str, "strategy": str, "podCountMultiple": int}]}


@dataclass(frozen=True)
class Hint:
    only: tuple[str, ...] = ()
    preferred: tuple[str, ...] = ()
    malformed: bool = False


@dataclass(frozen=True)
class Gathering:
    """One entry of a gang's network topology spec."""

    layer: str
    must: bool
    multiple: int


def _as(value: Any, shape: Any) -> Any:
    """Null is the empty value of its type, a field's case does not matter, and unknown fields are ignored."""
    kind: type = shape if isinstance(shape, type) else type(shape)
    value = kind() if value is None else value
    if type(value).__name__ != kind.__name__ or (kind is int and not -(2**63) <= value < 2**63):
        raise ValueError(f"expected {kind.__name__}")
    if isinstance(shape, list):
        return [_as(item, shape[0]) for item in value]
    if isinstance(shape, dict):
        given = {name.lower(): inner for name, inner in value.items()}
        return {name: _as(given.get(name.lower()), inner) for name, inner in shape.items()}
    return value


def _no_constant(text: str) -> None:
    raise ValueError(text)


def _decoded(text: str, shape: Any) -> Any:
    """None if it is malformed."""
    try:
        return _as(json.loads(text, parse_constant=_no_constant), shape)
    except (ValueError, RecursionError):
        return None


@lru_cache(maxsize=1024)
def _hint(text: str) -> Hint:
    fields = _decoded(text, _HINT)
    return Hint(tuple(fields["nodeNames"]), tuple(fields["preferredNodeNames"])) if fields else Hint(malformed=True)


def hint_of(annotations: Mapping[str, str]) -> Hint:
    """The deprecated key counts only if the new one is absent or empty. They are never merged."""
    return _hint(annotations.get(names.HINT) or annotations.get(names.OLD_HINT) or "{}")


def spec_of(annotations: Mapping[str, str]) -> tuple[Gathering, ...] | None:
    """None for a gang that asks for no topology, which is also what a malformed spec leaves."""
    fields = _decoded(annotations.get(names.TOPOLOGY_SPEC, ""), _SPEC)
    return fields and tuple(
        Gathering(each["layer"], each["strategy"] == "MustGather", max(each["podCountMultiple"], 1))
        for each in fields["gatherStrategy"]
    )


def partners_of(annotations: Mapping[str, str]) -> tuple[str, ...]:
    """The gangs of a group, each as `namespace/name`."""
    return tuple(sorted(_decoded(annotations.get(names.GROUP, ""), [str]) or ()))


def spec_text(spec: Iterable[Gathering]) -> str:
    """The annotation that `spec_of` reads."""
    entries = [
        {"layer": each.layer, "strategy": "MustGather" if each.must else "PreferGather"}
        | ({"podCountMultiple": each.multiple} if each.multiple > 1 else {})
        for each in spec
    ]
    return json.dumps({"gatherStrategy": entries})
