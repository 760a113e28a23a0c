"""What a CustomResourceDefinition refuses: by its OpenAPI schema, and by those of its rules that are standard CEL.

Source: https://kubernetes.io/docs/tasks/extend-kubernetes/custom-resources/custom-resource-definitions/#validation
"""

import json
from collections.abc import Iterator
from functools import cache
from typing import Any

import celpy
import re2
from celpy.adapter import json_to_cel
from celpy.celparser import CELParseError
from celpy.celtypes import BoolType
from celpy.evaluation import CELEvalError
from jsonschema import Draft4Validator, ValidationError, validators
from jsonschema.exceptions import UnknownType
from referencing import Registry
from referencing.exceptions import Unresolvable

from placecheck.errors import FieldError, InputError, Location, described, shown, unknown
from placecheck.kube.objects import Obj, dig
from placecheck.kube.validity import Objections, to_repeats

_OF_ANY_OBJECT = ("apiVersion", "kind", "metadata")


def _schema_of_part(schema: Obj, name: str) -> Obj | None:
    """None for a field that the schema does not describe."""
    part = dig(schema, "properties", name, default=schema.get("additionalProperties"))
    return part if isinstance(part, dict) else None


def _as_stored(value: Any, schema: Obj) -> Any:
    """Null fields go, and defaults fill the gaps. A mutating webhook makes text of a quantity such as 0.5."""
    if isinstance(value, float) and value.is_integer():
        return int(value)
    if isinstance(value, float) and schema.get("x-kubernetes-int-or-string"):
        return str(value)
    if isinstance(value, list):
        return [_as_stored(item, schema.get("items", {})) for item in value]
    if not isinstance(value, dict):
        return value
    defaults = {name: part["default"] for name, part in schema.get("properties", {}).items() if "default" in part}
    given = {name: inner for name, inner in value.items() if inner is not None}
    return {name: _as_stored(inner, _schema_of_part(schema, name) or {}) for name, inner in (defaults | given).items()}


def _unknown_fields(value: Any, schema: Obj, location: Location = ()) -> Objections:
    """kubectl refuses them, and other clients lose them."""
    if isinstance(value, list) and "items" in schema:
        for index, item in enumerate(value):
            yield from _unknown_fields(item, schema["items"], (*location, index))
    elif isinstance(value, dict) and schema.get("type") == "object":
        is_object = not location or schema.get("x-kubernetes-embedded-resource")
        is_open = schema.get("x-kubernetes-preserve-unknown-fields") or schema.get("additionalProperties")
        for name in (name for name in value if not (is_object and name in _OF_ANY_OBJECT)):
            if (part := _schema_of_part(schema, name)) is not None:
                yield from _unknown_fields(value[name], part, (*location, name))
            elif not is_open:
                yield FieldError((*location, name), unknown("field", name, schema.get("properties", ())))


def _pattern(validator: Any, pattern: str, value: Any, schema: Obj) -> Iterator[ValidationError]:
    """Patterns are Go's, and Python's own module takes only most of those."""
    if isinstance(value, str) and not re2.search(pattern, value):
        yield ValidationError(f"{described(value)} does not match {pattern}")


def _list_type(validator: Any, kind: str, value: Any, schema: Obj) -> Iterator[ValidationError]:
    if kind == "atomic" or not isinstance(value, list):
        return
    keys = schema.get("x-kubernetes-list-map-keys")
    identities = ([dig(item, key) for key in keys] if keys else [item] for item in value)
    spelled = (((index,), ", ".join(map(str, identity))) for index, identity in enumerate(identities))
    for repeat in to_repeats("entry", spelled):
        yield ValidationError(repeat.problem, path=repeat.location)


@cache
def _program(rule: str) -> celpy.Runner:
    environment = celpy.Environment()
    return environment.program(environment.compile(rule))


def _breaks(value: Any, rule: str) -> bool:
    """A rule about updates is not applied, nor one that needs Kubernetes' additions to the language or its escapes."""
    if "oldSelf" in rule or "__" in rule:
        return False
    try:
        result = _program(rule).evaluate({"self": json_to_cel(value)})
    except (CELParseError, CELEvalError):
        return False
    return isinstance(result, bool | BoolType) and not result


def _rules(validator: Any, rules: list[Obj], value: Any, schema: Obj) -> Iterator[ValidationError]:
    for each in rules:
        if _breaks(value, each["rule"]):
            yield ValidationError(each.get("message") or f"breaks the rule {json.dumps(each['rule'])}")


_OWN_KEYWORDS = {
    "pattern": _pattern,
    "x-kubernetes-list-type": _list_type,
    "x-kubernetes-validations": _rules,
}
_Validator = validators.extend(Draft4Validator, _OWN_KEYWORDS)  # type: ignore[no-untyped-call]


def _worded(error: ValidationError) -> FieldError:
    """The library quotes the whole value, which may be long, or hold a secret."""
    message = error.message.replace(repr(error.instance), described(error.instance))
    return FieldError(tuple(error.absolute_path), message)


def _to_custom_object(obj: Obj, crd: Obj, only_fields: bool) -> Objections:
    served = {each["name"]: each for each in crd["spec"]["versions"] if each.get("served")}
    version = obj["apiVersion"].rpartition("/")[2]
    if version not in served:
        yield FieldError(("apiVersion",), unknown("version", version, served))
        return
    schema = dig(served[version], "schema", "openAPIV3Schema", default={})
    stored = _as_stored({name: value for name, value in obj.items() if name != "status"}, schema)
    yield from _unknown_fields(stored, schema)
    if not only_fields:
        # Without a registry of its own, the library would fetch what a `$ref` names.
        yield from map(_worded, _Validator(schema, registry=Registry()).iter_errors(stored))


def to_custom_object(obj: Obj, crd: Obj, *, only_fields: bool = False) -> list[FieldError]:
    """`only_fields` leaves the values alone. The status is not looked at, as no new object has one."""
    try:
        return list(_to_custom_object(obj, crd, only_fields))
    except (AttributeError, KeyError, TypeError, UnknownType, Unresolvable, re2.error):
        # To check a whole CRD beforehand would take seconds.
        raise InputError(
            f"the CRD {shown(crd['metadata']['name'])} is not valid; no API server would take it"
        ) from None
