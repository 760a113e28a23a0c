"""A JSON Schema of scenario files, made from the sections and tables that the parser reads them with."""

from pathlib import Path
from typing import Any

import yaml
from pydantic import TypeAdapter
from pydantic.json_schema import GenerateJsonSchema

from placecheck.authoring.forms import Step, narrower_forms, scenario_form
from placecheck.kube.objects import Obj
from placecheck.model.fields import EFFECTS, RESOURCE_PATTERN
from placecheck.scenario.cluster import DEFAULT_ALLOCATABLE, NodeSection
from placecheck.scenario.plan import FORMAT_VERSION
from placecheck.scenario.steps import CLAIMS, VERBS

# The draft that editors know best.
DRAFT = "http://json-schema.org/draft-07/schema#"
DESCRIPTIONS = Path(__file__).with_name("descriptions.yaml")
_QUANTITY = {
    "type": ["string", "number"],
    "pattern": r"^[+-]?([0-9]+\.?[0-9]*|\.[0-9]+)([KMGTPE]i|[numkMGTPE]|[eE][+-]?[0-9]+)?$",
}
_SHORT_TAINT = {"type": "string", "pattern": f"^[^:]+(:({'|'.join(EFFECTS)})?)?$"}
# By the name of a function that the parser puts before a form: what it accepts, given the schema of that form.
_ACCEPTED = {
    "listed": lambda inner: {"anyOf": [inner["items"], inner]},
    "_as_text": lambda inner: {"type": ["string", "integer", "boolean"]},
    "_quantity": lambda inner: _QUANTITY,
    "_taint": lambda inner: {"anyOf": [_SHORT_TAINT, inner]},
    "_toleration": lambda inner: {"anyOf": [_SHORT_TAINT, inner]},
    "_counted": lambda inner: {"anyOf": [{"type": "integer", "minimum": 1}, inner]},
    "_known_fields_only": lambda inner: inner,
}


class _Generator(GenerateJsonSchema):
    def __init__(self) -> None:
        super().__init__(ref_template="#/definitions/{model}")
        self.sections: dict[str, type] = {}

    def model_schema(self, schema: Any) -> Obj:
        self.sections[schema["cls"].__name__] = schema["cls"]
        return super().model_schema(schema)

    def function_before_schema(self, schema: Any) -> Obj:
        inner = self.generate_inner(schema["schema"])
        accepted: Obj = _ACCEPTED[schema["function"]["function"].__name__](inner)  # type: ignore[no-untyped-call]
        return dict(accepted)

    def dict_schema(self, schema: Any) -> Obj:
        check = schema.get("keys_schema", {}).get("function", {}).get("function")
        names = {"propertyNames": {"pattern": RESOURCE_PATTERN}} if check and check.__name__ == "_resource" else {}
        return {name: part for name, part in super().dict_schema(schema).items() if name != "propertyNames"} | names

    def field_title_should_be_set(self, schema: Any) -> bool:
        return False


class _Definitions:
    def __init__(self) -> None:
        self.found: dict[str, Obj] = {}
        self._narrower = narrower_forms()
        self._descriptions = yaml.safe_load(DESCRIPTIONS.read_text(encoding="utf-8"))

    def schema_of(self, form: Any) -> Obj:
        """The sections within it are left in `found`."""
        generator = _Generator()
        # In a list, a section is a reference like any other.
        listing = generator.generate(TypeAdapter(list[form]).core_schema)
        for name, definition in listing.get("$defs", {}).items():
            if name not in self.found:
                self.found[name] = definition
                self._complete(definition, generator.sections[name])
        return dict(listing["items"])

    def _complete(self, definition: Obj, section: type) -> None:
        # A docstring is meant for programmers.
        definition.pop("description", None)
        definition["title"] = section.__name__.removesuffix("Section")
        fields = definition["properties"]
        for owner in reversed(section.__mro__):
            for name in (name for each, name in self._narrower if each is owner):
                fields[name] = self.schema_of(self._narrower[owner, name])
            for name, text in self._descriptions.get(owner.__name__, {}).items():
                fields[name] = _described(fields[name], text)
        for field in fields.values():
            if field.get("default") is None:
                field.pop("default", None)
        if section is NodeSection:
            amount = {"anyOf": [_QUANTITY, {"type": "null"}], "description": "Its allocatable amount, or null."}
            fields |= dict.fromkeys([*DEFAULT_ALLOCATABLE, "nvidia.com/gpu"], amount)
            definition["patternProperties"] = {RESOURCE_PATTERN: amount}
        elif section is Step:
            definition["oneOf"] = [{"required": [verb]} for verb in VERBS]
            for claim in CLAIMS:
                # Offered a choice, an editor would answer a misspelt expectation by asking for a state.
                *states, claims = fields[claim]["additionalProperties"]["anyOf"]
                choice = {"if": {"type": "object"}, "then": claims, "else": {"anyOf": states}}
                fields[claim]["additionalProperties"] = choice


def _described(field: Obj, text: str) -> Obj:
    """In this draft, nothing beside a reference counts."""
    return ({"allOf": [{"$ref": field["$ref"]}]} if "$ref" in field else field) | {"description": text}


def scenario_schema() -> Obj:
    definitions = _Definitions()
    definitions.schema_of(scenario_form())
    root = definitions.found.pop("Scenario")
    title = f"A placecheck scenario, version {FORMAT_VERSION}"
    return {"$schema": DRAFT, **root, "title": title, "definitions": dict(sorted(definitions.found.items()))}
