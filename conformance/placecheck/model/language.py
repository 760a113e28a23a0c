"""The words of the scenario language. The parser and the JSON Schema both take a word's form from its one entry."""

from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass
from inspect import get_annotations, getdoc
from typing import Any, Literal, get_type_hints

from pydantic import Field, create_model
from pydantic.alias_generators import to_camel

from placecheck.model.fields import Section, parse
from placecheck.model.steps import Expectation


@dataclass(frozen=True)
class Word:
    """A verb, such as `resize`, or an expectation, such as `within`."""

    form: Any
    # What an editor shows.
    description: str
    # Takes the parsed value and the scenario's Scope. A verb gives its actions, and an expectation what is wanted.
    meaning: Callable[[Any, Any], Any] = lambda value, scope: value
    # For an expectation that judges itself, its class.
    stated_as: type[Expectation] = Expectation
    # For an expectation that is not about a job, the kind of object that it is about. Its subject is `Kind/name`.
    about: str | None = None

    def read(self, given: Any, scope: Any) -> Any:
        return self.meaning(parse(self.form, given), scope)


def words(*functions: Callable[[Any, Any], Any], stated_as: type[Expectation] = Expectation) -> dict[str, Word]:
    """A word for each function: its name in camelCase, the type of its first parameter, and its docstring."""
    found = {}
    for function in functions:
        form, *_ = get_annotations(function).values()
        found[to_camel(function.__name__)] = Word(form, getdoc(function) or "", function, stated_as)
    return found


def one_of(choices: Iterable[object]) -> Any:
    return Literal[tuple(choices)]


def section_of(title: str, forms: Mapping[str, Any], base: type[Section] = Section) -> Any:
    """For the JSON Schema: a section with an optional field for each form or word."""
    fields: dict[str, Any] = {}
    for name, each in forms.items():
        form, description = (each.form, each.description) if isinstance(each, Word) else (each, None)
        if short_for := getattr(form, "short_for", None):
            form = get_type_hints(form, include_extras=True)[short_for] | form
        alias = base.model_fields[name].alias if name in base.model_fields else name
        fields[name] = (form, Field(None, alias=alias, description=description))
    return create_model(title, __base__=base, **fields)
