"""From the shorthand of a `submit` step to manifests."""

from functools import reduce
from operator import or_
from typing import Any

from placecheck.errors import FieldError
from placecheck.jobs import SECTIONS
from placecheck.jobs.section import JobSection
from placecheck.jobs.templates import Template
from placecheck.kube.objects import Obj, key_of, merged
from placecheck.model.fields import at, chosen, parse
from placecheck.model.registry import of_all_systems
from placecheck.scenario.raw import ObjectsOrFiles
from placecheck.scenario.scope import Scope


def submission_form() -> Any:
    """For the JSON Schema."""
    return reduce(or_, (SECTIONS | of_all_systems("shorthand")).values(), ObjectsOrFiles)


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
    sections = {**SECTIONS, **scope.system.shorthand}
    keyword = next((name for name in data if name in sections), None)
    if keyword is None:
        scope.refuse_others("shorthand", data)
        fields = {name for section in sections.values() for name in section.field_names()}
        for name in data:
            if name not in fields:
                chosen("kind of job", name, sections, str(name))
        raise FieldError((), f"name the job in one of the fields {', '.join(sections)}")
    section: JobSection = parse(sections[keyword], data)
    _check_templates(section, scope)
    own = section.objects(scope)
    objects = {key_of(obj): obj for obj in scope.dialect.enqueue(own, section.queueing())}
    # The job comes last. Objects of other kinds only serve it.
    return [merged(obj, section.manifest or {}) if obj["kind"] == own[-1]["kind"] else obj for obj in objects.values()]
