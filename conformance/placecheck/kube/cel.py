"""Selectors of devices, which are written in CEL with Kubernetes's quantities and semantic versions.

Source: https://kubernetes.io/docs/reference/using-api/cel/
"""

from collections.abc import Callable, Iterable
from dataclasses import dataclass
from functools import lru_cache
from typing import Any

import celpy
from celpy.celparser import CELParseError
from celpy.celtypes import BoolType, DoubleType, IntType, MapType, StringType
from celpy.evaluation import CELEvalError, base_functions
from semver import Version

from placecheck.errors import UnsupportedError, described
from placecheck.kube.devices import Device
from placecheck.kube.quantity import exact


class EvaluationError(Exception):
    """A selector has no answer for a device, as if it reads an attribute that the device lacks."""


@dataclass(frozen=True)
class _Ordered:
    """A quantity or a version."""

    value: Any


def _compared(one: _Ordered, other: _Ordered) -> IntType:
    return IntType((one.value > other.value) - (one.value < other.value))


_FUNCTIONS: dict[str, Callable[..., Any]] = {
    "quantity": lambda text: _Ordered(exact(str(text))),
    "semver": lambda text: _Ordered(Version.parse(str(text))),
    "compareTo": _compared,
    "isGreaterThan": lambda one, other: BoolType(_compared(one, other) > IntType(0)),
    "isLessThan": lambda one, other: BoolType(_compared(one, other) < IntType(0)),
    "asInteger": lambda quantity: IntType(int(str(quantity.value))),
    "asApproximateFloat": lambda quantity: DoubleType(float(quantity.value)),
    "major": lambda version: IntType(version.value.major),
    "minor": lambda version: IntType(version.value.minor),
    "patch": lambda version: IntType(version.value.patch),
    "lowerAscii": lambda text: StringType(text.encode().lower().decode()),
    "upperAscii": lambda text: StringType(text.encode().upper().decode()),
}
_MACROS = ("has", "all", "exists", "exists_one", "filter", "map")
_ATTRIBUTES: dict[str, Callable[..., Any]] = {
    "int": IntType,
    "bool": BoolType,
    "string": StringType,
    "version": _FUNCTIONS["semver"],
}


class _ByDomain(MapType):
    """A domain of which a device says nothing is empty, and no error."""

    def __missing__(self, domain: str) -> MapType:
        return MapType()


@lru_cache(maxsize=256)
def _program(expression: str) -> celpy.Runner:
    environment = celpy.Environment()
    try:
        tree = environment.compile(expression)
    except CELParseError:
        raise UnsupportedError(f"the device selector {described(expression)} is not in plain CEL") from None
    methods = (str(call.children[1]) for call in tree.find_data("member_dot_arg"))
    functions = (str(call.children[0]) for call in tree.find_data("ident_arg"))
    if unknown := {*methods, *functions} - {*_FUNCTIONS, *_MACROS, *base_functions}:
        raise UnsupportedError(f"{min(unknown)}() in the device selector {described(expression)} is not modelled")
    return environment.program(tree, _FUNCTIONS)


def _by_domain(driver: str, values: Iterable[tuple[str, Any]]) -> _ByDomain:
    """A name without a domain is in that of the driver."""
    domains = _ByDomain()
    for qualified, value in values:
        domain, _, name = qualified.rpartition("/")
        own: Any = domains.setdefault(StringType(domain or driver), MapType())
        own[StringType(name)] = value
    return domains


def _variable(device: Device) -> MapType:
    attributes = [
        (name, read(typed[kind]))
        for name, typed in device.fields.get("attributes", {}).items()
        for kind, read in _ATTRIBUTES.items()
        if kind in typed
    ]
    capacity = [(name, _Ordered(exact(each["value"]))) for name, each in device.fields.get("capacity", {}).items()]
    fields = {
        "driver": StringType(device.driver),
        "attributes": _by_domain(device.driver, attributes),
        "capacity": _by_domain(device.driver, capacity),
    }
    return MapType({StringType(name): value for name, value in fields.items()})


@lru_cache(maxsize=2**16)
def satisfies(device: Device, expression: str) -> bool:
    """Raises EvaluationError, or UnsupportedError for an expression that cannot be evaluated here."""
    try:
        answer = _program(expression).evaluate({"device": _variable(device)})
    except (CELEvalError, ValueError):
        answer = None
    if not isinstance(answer, BoolType):
        raise EvaluationError(f"the selector {described(expression)} fails on a device of {device.driver}")
    return bool(answer)
