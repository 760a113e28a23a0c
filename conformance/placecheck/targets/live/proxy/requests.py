"""What a request to the API server is about, and whether a fault has chosen it."""

import re
from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any

from placecheck.jobs import job_of
from placecheck.kube.objects import Obj, dig, key_of
from placecheck.kube.shapes import Schema
from placecheck.model.faults import WriteFault

_VERBS = {"POST": "create", "PUT": "update", "PATCH": "patch", "DELETE": "delete"}
_PATH = re.compile(
    r"(?P<collection>/(?:api|apis/(?P<group>[^/]+))/[^/]+(?:/namespaces/[^/]+)?/(?P<plural>[^/]+))"
    r"(?:/(?P<name>[^/]+)(?:/(?P<subresource>[^/]+))?)?"
)


@dataclass(frozen=True)
class Call:
    kind: str
    # One that writes, `watch`, or `read`.
    verb: str
    subresource: str
    # None for a collection.
    object_path: str | None

    @property
    def can_be_previewed(self) -> bool:
        """Whether a dry run answers with the object. A deletion would even ignore the query that asks for one."""
        return self.verb != "delete" and self.subresource in ("", "status")


def read_call(method: str, path: str, query: Mapping[str, str], schemas: Mapping[str, Schema]) -> Call | None:
    """None for a request about none of these kinds."""
    found = _PATH.fullmatch(path)
    if found is None:
        return None
    is_watch = query.get("watch") in ("true", "1")
    verb = _VERBS.get(method) or ("watch" if is_watch else "read")
    object_path = found["name"] and f"{found['collection']}/{found['name']}"
    for schema in schemas.values():
        if (schema.api_versions[0].rpartition("/")[0], schema.plural) == (found["group"] or "", found["plural"]):
            return Call(schema.kind, verb, found["subresource"] or "", object_path)
    return None


def chooses_call(fault: WriteFault, call: Call) -> bool:
    is_write = call.verb in _VERBS.values()
    is_meant = fault.verb in (None, call.verb) and fault.subresource in (None, call.subresource)
    return is_write and is_meant and fault.kind == call.kind


def has_fields(value: Any, pattern: Any) -> bool:
    """Null stands for what is absent or empty, and a list for one that has such an item for each of its own."""
    if pattern is None:
        return value in (None, [], {})
    if isinstance(pattern, dict):
        if value is None:
            return bool(pattern) and all(has_fields(None, inner) for inner in pattern.values())
        return isinstance(value, dict) and all(has_fields(value.get(name), inner) for name, inner in pattern.items())
    if isinstance(pattern, list):
        return isinstance(value, list) and all(any(has_fields(item, inner) for item in value) for inner in pattern)
    return bool(value == pattern)


def _is_of_job(obj: Obj, job: str) -> bool:
    """A pod group has no object, and what stands for it has its name."""
    owners = [owner["name"] for owner in dig(obj, "metadata", "ownerReferences", default=())]
    of_pod = job_of(obj) if obj["kind"] == "Pod" else None
    return job in (key_of(obj).name, *owners, of_pod and of_pod.name)


def chooses_object(fault: WriteFault, before: Obj | None, after: Obj | None) -> bool:
    """`after` is what the write would make of the object, where that can be known."""
    obj = before or after
    if obj is None or fault.name not in (None, key_of(obj).name):
        return False
    if fault.job is not None and not _is_of_job(obj, fault.job):
        return False
    if fault.makes is None:
        return True
    had_them = before is not None and has_fields(before, fault.makes)
    return after is not None and has_fields(after, fault.makes) and not had_them
