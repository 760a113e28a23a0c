"""The objects that a line of a log names, in its fields or in its words."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from placecheck.kube.go_logs import LogEntry

_NAME = r"[a-z0-9](?:[a-z0-9.-]*[a-z0-9])?"
# As in `default/train`. No namespace has a dot, unlike the prefix of a label or a resource. `batch/v1` is no object.
NAMESPACED = re.compile(rf"(?<![\w./-])([a-z][a-z0-9-]+)/(?!v\d\w*\b)({_NAME})(?![\w/])")
# As in the API server's errors: `pods "train-0" not found`, and `Job.batch "train" is invalid`.
QUOTED = re.compile(
    rf'(?<![\w.-])(?P<kind>[A-Za-z]+)[\w.-]* "(?P<name>{_NAME})"'
    r"(?=: (?:the object|StorageError|Precondition)| (?:is invalid|is forbidden|not found|already exists))"
)
_URL = re.compile(rf"/namespaces/({_NAME})/[a-z]+/({_NAME})")
_NOT_OBJECTS = ("stacktrace", "errorVerbose", "logger", "controller", "gvk", "reflector", "plugin")


class Mention(NamedTuple):
    # None where the line does not say.
    namespace: str | None
    name: str
    # The word that stands with it, such as `workload` or `pods`.
    hint: str = ""


def _in_text(text: str, hint: str = "") -> Iterator[Mention]:
    yield from (Mention(None, found["name"], found["kind"]) for found in QUOTED.finditer(text))
    for pattern in (NAMESPACED, _URL):
        yield from (Mention(namespace, name, hint) for namespace, name in pattern.findall(text))


def _in_field(field: str, value: object) -> Iterator[Mention]:
    if isinstance(value, dict) and isinstance(value.get("name"), str):
        yield Mention(str(value.get("namespace", "")), value["name"], str(value.get("kind", field)))
    elif isinstance(value, str) and field not in _NOT_OBJECTS:
        yield from _in_text(value, field)


def mentions(entry: LogEntry) -> list[Mention]:
    """The one that the error names comes first, and that which a controller was reconciling last."""
    found = [*_in_text(entry.error), *_in_text(entry.message)]
    found += [each for field, value in entry.fields.items() for each in _in_field(field, value)]
    if name := entry.text("name"):
        found.append(Mention(entry.text("namespace"), name, entry.text("controllerKind", "logger")))
    return found
