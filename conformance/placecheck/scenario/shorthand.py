"""From the shorthand of a `submit` step to manifests."""

from functools import reduce
from operator import or_
from typing import Annotated, Any

from pydantic import BeforeValidator, WithJsonSchema

from placecheck.errors import FieldError, unknown
from placecheck.jobs import KINDS, SECTIONS, provisioning
from placecheck.jobs.section import JobSection
from placecheck.jobs.templates import Template
from placecheck.kube.objects import Obj, merged
from placecheck.model.fields import at, listed, parse
from placecheck.scenario.scope import Scope

_Manifest = Annotated[Obj, WithJsonSchema({"type": "object", "required": ["kind"]})]
ObjectsOrFiles = Annotated[list[_Manifest | str], BeforeValidator(listed)]
# The form of a `submit` step.
SUBMISSION: Any = reduce(or_, SECTIONS.values(), ObjectsOrFiles)


def _check_templates(section: Template, scope: Scope) -> None:
    section.check(scope)
    for field, info in type(section).model_fields.items():
        value = getattr(section, field)
        parts = value.items() if isinstance(value, dict) else enumerate(value) if isinstance(value, list) else None
        for name, inner in parts or [(None, value)]:
            if isinstance(inner, Template):
                with at(info.alias or field, *([] if name is None else [name])):
                    _check_templates(inner, scope)


def render_job(data: dict[str, Any], scope: Scope) -> list[Obj]:
    """The manifests for one job's shorthand, after those that must exist first."""
    keyword = next((name for name in data if name in SECTIONS), None)
    if keyword is None:
        fields = {name for section in SECTIONS.values() for name in section.field_names()}
        for name in data:
            if name not in fields:
                raise FieldError((str(name),), unknown("kind of job", name, SECTIONS))
        raise FieldError((), f"name the job in one of the fields {', '.join(SECTIONS)}")
    section: JobSection = parse(SECTIONS[keyword], data)
    _check_templates(section, scope)
    objects = {
        (obj["kind"], obj["metadata"]["name"]): merged(obj, section.manifest or {})
        if obj["kind"] in (*KINDS, "Pod", provisioning.KIND)
        else obj
        for obj in scope.dialect.enqueue(section.objects(scope), section.queueing())
    }
    return list(objects.values())
