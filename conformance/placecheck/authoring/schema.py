"""A JSON Schema of scenario files, made from the sections and words that the parser reads them with."""

from pathlib import Path
from typing import Any

import yaml
from pydantic.json_schema import GenerateJsonSchema

from placecheck.kube.objects import Obj
from placecheck.model.build import parts_of
from placecheck.model.fields import QUANTITY_SCHEMA, RESOURCE_PATTERN, listed, resource_name
from placecheck.model.language import section_of
from placecheck.model.registry import all_systems
from placecheck.scenario.cluster import DEFAULT_ALLOCATABLE
from placecheck.scenario.plan import FORMAT_VERSION, ScenarioSection
from placecheck.scenario.steps import BESIDE_VERB, CLAIMS

# The draft that editors know best.
DRAFT = "http://json-schema.org/draft-07/schema#"


def descriptions() -> list[tuple[str, dict[str, str]]]:
    """What editors show for the fields that carry no description themselves, each after the name of their section."""
    files = [Path(__file__).with_name("descriptions.yaml"), *(system.descriptions for system in all_systems())]
    return [each for file in files if file for each in yaml.safe_load(file.read_text(encoding="utf-8")).items()]


class _Generator(GenerateJsonSchema):
    def __init__(self, *arguments: Any, **options: Any) -> None:
        super().__init__(*arguments, **options)
        self._descriptions = descriptions()

    def model_schema(self, schema: Any) -> Obj:
        section, definition = schema["cls"], super().model_schema(schema)
        fields = definition["properties"]
        for owner in reversed(section.__mro__):
            for texts in (texts for name, texts in self._descriptions if name == owner.__name__):
                fields |= {name: fields[name] | {"description": text} for name, text in texts.items()}
        return definition

    def function_before_schema(self, schema: Any) -> Obj:
        inner = super().function_before_schema(schema)
        return {"anyOf": [inner["items"], inner]} if schema["function"]["function"] is listed else inner

    def dict_schema(self, schema: Any) -> Obj:
        """Of all keys, only the names of resources are checked."""
        check = schema.get("keys_schema", {}).get("function", {}).get("function")
        names = {"propertyNames": {"pattern": RESOURCE_PATTERN}} if check is resource_name else {}
        return {name: part for name, part in super().dict_schema(schema).items() if name != "propertyNames"} | names

    def field_title_should_be_set(self, schema: Any) -> bool:
        return False


def _tidy(name: str, definition: Obj) -> None:
    # A docstring is meant for programmers.
    definition.pop("description", None)
    definition["title"] = name.removesuffix("Section")
    for field in definition["properties"].values():
        if field.get("default") is None:
            field.pop("default", None)
        if "$ref" in field:
            # In this draft, nothing beside a reference counts.
            field["allOf"] = [{"$ref": field.pop("$ref")}]


def _allow_resources(node: Obj) -> None:
    """A node's allocatable resources stand beside its fields."""
    amount = {"anyOf": [QUANTITY_SCHEMA, {"type": "null"}], "description": "Its allocatable amount, or null."}
    node["properties"] |= dict.fromkeys([*DEFAULT_ALLOCATABLE, "nvidia.com/gpu"], amount)
    node["patternProperties"] = {RESOURCE_PATTERN: amount}


def _require_one_verb(step: Obj) -> None:
    step["oneOf"] = [{"required": [name]} for name in step["properties"] if name not in BESIDE_VERB]
    for field in (step["properties"][name] for name in CLAIMS):
        # Offered a choice, an editor would answer a misspelt expectation by asking for a state.
        *states, claims = field["additionalProperties"]["anyOf"]
        field["additionalProperties"] = {"if": {"type": "object"}, "then": claims, "else": {"anyOf": states}}


def scenario_schema() -> Obj:
    """With a section for each system that is installed. One that gives no form for it may hold anything."""
    sections: dict[str, Any] = {part: Any for system in all_systems() for part in parts_of(system.name)}
    sections |= {system.name: system.section | None for system in all_systems() if system.section}
    scenario = section_of("Scenario", sections, ScenarioSection)
    root = scenario.model_json_schema(ref_template="#/definitions/{model}", schema_generator=_Generator)
    definitions = root.pop("$defs")
    for name, definition in (definitions | {"Scenario": root}).items():
        _tidy(name, definition)
    _allow_resources(definitions["NodeSection"])
    _allow_resources(definitions["NodeEditSection"])
    _require_one_verb(definitions["Step"])
    title = f"A placecheck scenario, version {FORMAT_VERSION}"
    return {"$schema": DRAFT, **root, "title": title, "definitions": definitions}
