"""Validation for the files that people write, with errors that name the field and the nearest valid spelling."""

import re
from collections.abc import Collection, Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from functools import cache
from inspect import isfunction
from typing import Annotated, Any, ClassVar, TypeVar

from pydantic import (
    AfterValidator,
    BaseModel,
    BeforeValidator,
    ConfigDict,
    Field,
    TypeAdapter,
    ValidationError,
    WithJsonSchema,
    model_validator,
)
from pydantic.alias_generators import to_camel

from placecheck.errors import FieldError, InputError, RequiredError, described, problem_of, unknown
from placecheck.kube import shapes
from placecheck.kube.objects import Obj
from placecheck.kube.selectors import is_label_name, is_label_value, is_object_name

T = TypeVar("T")
_STANDARD_RESOURCES = ("cpu", "memory", "pods", "ephemeral-storage")
# What `is_resource` accepts, as far as a JSON Schema can say it.
RESOURCE_PATTERN = f"^({'|'.join(_STANDARD_RESOURCES)}|hugepages-.*|.+/.+)$"
EFFECTS = ("NoSchedule", "PreferNoSchedule", "NoExecute")
QUANTITY_SCHEMA: Obj = {
    "type": ["string", "number"],
    "pattern": r"^[+-]?([0-9]+\.?[0-9]*|\.[0-9]+)([KMGTPE]i|[numkMGTPE]|[eE][+-]?[0-9]+)?$",
}
_SHORT_TAINT: Obj = {"type": "string", "pattern": f"^[^:]+(:({'|'.join(EFFECTS)})?)?$"}
_NOUNS = {
    "bool_type": "true or false",
    "dict_type": "a mapping",
    "float_type": "a number",
    "int_type": "a whole number",
    "list_type": "a list",
    "model_type": "a mapping",
    "string_type": "text",
}


class Section(BaseModel):
    """A mapping with a fixed set of camelCase fields."""

    model_config = ConfigDict(alias_generator=to_camel, extra="forbid", strict=True, frozen=True, defer_build=True)
    # The field that a value stands for when it is not a mapping, as in `delete: train`.
    short_for: ClassVar[str | None] = None

    @model_validator(mode="before")
    @classmethod
    def _known_fields_only(cls, data: Any) -> Any:
        if isinstance(data, dict):
            only(data, cls.field_names())
        elif cls.short_for:
            return {cls.short_for: data}
        return data

    @classmethod
    def field_names(cls) -> list[str]:
        return [field.alias or to_camel(name) for name, field in cls.model_fields.items()]


@dataclass(frozen=True)
class WrittenAs:
    """Annotates a value that the parser takes as it comes and reads later, with its form for the JSON Schema."""

    # A type, or a function that gives one once the installed systems are known.
    form: Any

    def __get_pydantic_json_schema__(self, schema: Any, handler: Any) -> Any:
        form = self.form() if isfunction(self.form) else self.form
        # In a list, a section is a reference like any other.
        listing = TypeAdapter(list[form]).core_schema  # type: ignore[valid-type]
        return handler.generate_json_schema.generate_inner(listing)["items"]


def chosen(what: str, given: Any, choices: Collection[str], *location: str) -> str:
    """What was given at this location, which must be one of some words."""
    if not isinstance(given, str) or given not in choices:
        raise FieldError(location, unknown(what, given, choices))
    return given


def only(data: dict[Any, Any], names: Collection[str], what: str = "field") -> None:
    for name in data:
        chosen(what, name, names, str(name))


@contextmanager
def at(*location: str | int) -> Iterator[None]:
    """Place the errors raised inside under this location."""
    try:
        yield
    except FieldError as error:
        raise error.under(*location) from None
    except InputError as error:
        raise FieldError(location, problem_of(error)) from None


@cache
def _adapter(form: Any) -> TypeAdapter[Any]:
    return TypeAdapter(form)


def parse(form: Any, data: Any) -> Any:
    """The data as an instance of `form`, which is a Section or any type annotation."""
    try:
        return _adapter(form).validate_python(data, strict=True)
    except ValidationError as failure:
        raise _first_problem(failure) from None


def _first_problem(failure: ValidationError) -> FieldError:
    error = failure.errors()[0]
    location, context = tuple(part for part in error["loc"] if part != "[key]"), error.get("ctx", {})
    if isinstance(context.get("error"), FieldError):
        inner: FieldError = context["error"]
        return inner.under(*location)
    if error["type"] == "literal_error":
        return FieldError(location, unknown("value", error["input"], re.findall(r"'([^']*)'", context["expected"])))
    if error["type"] == "missing":
        return RequiredError(location)
    if "error" in context:
        return FieldError(location, problem_of(context["error"]))
    if error["type"] in ("too_short", "string_too_short"):
        return FieldError(location, "this must not be empty")
    wanted = _NOUNS.get(error["type"], error["msg"].replace("Input should be", "a value"))
    return FieldError(location, f"expected {wanted}, not {described(error['input'])}")


def listed(value: Any) -> Any:
    """One item may stand for a list of one."""
    return list(value) if isinstance(value, list | tuple) else [value]


def _as_text(value: Any) -> Any:
    if isinstance(value, bool):
        return str(value).lower()
    return str(value) if isinstance(value, int) else value


def _checked(test: Any, problem: str) -> AfterValidator:
    def check(text: str) -> str:
        if not test(text):
            raise ValueError(f"{text!r} is not {problem}")
        return text

    return AfterValidator(check)


def is_resource(name: object) -> bool:
    text = str(name)
    return text in _STANDARD_RESOURCES or text.startswith("hugepages-") or ("/" in text and is_label_name(text))


def resource_name(name: str) -> str:
    if not is_resource(name):
        raise ValueError(unknown("resource", name, (*_STANDARD_RESOURCES, "nvidia.com/gpu")))
    return name


def _quantity(value: Any) -> str:
    shapes.quantity(value)
    return str(value)


def _parts_of_taint(text: str) -> tuple[str, str, str]:
    head, _, effect = text.partition(":")
    key, _, value = head.partition("=")
    if not is_label_name(key) or not is_label_value(value):
        raise ValueError(f"{text!r} is not of the form key=value:Effect")
    if effect and effect not in EFFECTS:
        raise ValueError(unknown("effect", effect, EFFECTS))
    return key, value, effect


def _taint(given: Any) -> Any:
    if isinstance(given, str):
        key, value, effect = _parts_of_taint(given)
        return {"key": key, "effect": effect or "NoSchedule"} | ({"value": value} if value else {})
    shapes.check(given, shapes.TAINTS[0], spelling=True)
    return given


def _toleration(given: Any) -> Any:
    if isinstance(given, str):
        key, value, effect = _parts_of_taint(given)
        match = {"operator": "Equal", "value": value} if value else {"operator": "Exists"}
        return {"key": key, **match} | ({"effect": effect} if effect else {})
    shapes.check(given, shapes.TOLERATIONS[0], spelling=True)
    only(given, [*shapes.TOLERATIONS[0], "tolerationSeconds"])
    return given


OneOrMore = Annotated[list[T], BeforeValidator(listed)]
Text = Annotated[str, BeforeValidator(_as_text), WithJsonSchema({"type": ["string", "integer", "boolean"]})]
Texts = OneOrMore[Text]
Name = Annotated[Text, _checked(is_object_name, "a Kubernetes name: use lower-case letters, digits, '-' and '.'")]
LabelName = Annotated[str, _checked(is_label_name, "a valid label name")]
LabelValue = Annotated[Text, _checked(is_label_value, "a valid label value")]
Labels = dict[LabelName, LabelValue]
Count = Annotated[int, Field(ge=0, lt=2**31)]
Seconds = Annotated[float, Field(ge=0, le=3600)]
ResourceName = Annotated[str, AfterValidator(resource_name)]
QuantityText = Annotated[str, BeforeValidator(_quantity), WithJsonSchema(QUANTITY_SCHEMA)]
Quantities = dict[ResourceName, QuantityText]
_TaintLike = Annotated[Obj, WrittenAs(Annotated[str, WithJsonSchema(_SHORT_TAINT)] | Obj)]
Taints = OneOrMore[Annotated[_TaintLike, BeforeValidator(_taint)]]
Tolerations = OneOrMore[Annotated[_TaintLike, BeforeValidator(_toleration)]]
