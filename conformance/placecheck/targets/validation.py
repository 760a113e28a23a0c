"""Holding what a plan writes against what a cluster would take. A live target has a real API server for that."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import cache
from pathlib import Path

from placecheck.errors import FieldError, InputError
from placecheck.kube import validity
from placecheck.kube.bulk import all_are_well_named
from placecheck.kube.manifests import Manifests
from placecheck.kube.misplaced import misplaced
from placecheck.kube.objects import Key, Obj, dig, key_of
from placecheck.kube.references import is_stored
from placecheck.kube.shapes import Schema
from placecheck.model.build import parts_of
from placecheck.model.options import Options
from placecheck.model.protocols import System
from placecheck.model.registry import system_named
from placecheck.model.steps import Plan, objects_in
from placecheck.targets.live.crds import CRD, crds_in

_MAX_LISTED = 5


@dataclass(frozen=True)
class Invalid:
    """An object that no cluster would take."""

    key: Key
    objections: Sequence[FieldError]

    def __str__(self) -> str:
        rest = ["and more"] if len(self.objections) > _MAX_LISTED else []
        listed = "; ".join([*map(str, self.objections[:_MAX_LISTED]), *rest])
        return f"an API server would refuse {self.key}: {listed}"


@cache
def _crds_at(paths: tuple[Path, ...], *in_checkout: Path) -> list[Obj]:
    """A run reads them once for all its scenarios."""
    found = crds_in(paths, *in_checkout)
    if paths and not found:
        raise InputError(f"{', '.join(map(str, paths))}: there is no {CRD} here")
    return found


def given_crds(system: System, options: Options) -> Iterator[Obj]:
    """Those of the system's manifests, and of `--job-crds`."""
    supplied = options.of(system.name)
    for name in parts_of(system.name):
        if paths := supplied.parts.get(name, supplied).manifests:
            yield from _crds_at(paths, *system_named(name).crd_folders)
    yield from _crds_at(options.job_crds)


def _crd_name(schema: Schema, api_version: str) -> str:
    return f"{schema.plural}.{api_version.rpartition('/')[0]}"


def _objections(obj: Obj, schema: Schema, crds: Mapping[str, Obj]) -> Iterator[FieldError]:
    """What is refused of the values in a scheduler's own kind of job is an answer, and the reference gives it."""
    yield from validity.to_metadata(obj)
    yield from validity.to_built_in(obj)
    yield from schema.objections(obj)
    if obj["kind"] != "Node":
        yield from misplaced(obj, schema.shape)
    if crds and (crd := crds.get(_crd_name(schema, obj["apiVersion"]))):
        # Its libraries take longer to load than most predictions take.
        from placecheck.kube.crd_validity import to_custom_object

        yield from to_custom_object(obj, crd, only_fields=schema.is_native)


def invalid_in(system: System, plan: Plan, crds: Iterable[Obj] = ()) -> Iterator[Invalid]:
    """Of two CRDs of one name, the later counts. What comes from a dump has been taken by a cluster already."""
    by_name = {dig(crd, "metadata", "name"): crd for crd in crds if dig(crd, "spec", "versions")}
    objects = list(objects_in(plan.steps))
    nodes = [obj for obj in objects if obj["kind"] == "Node"]
    if all_are_well_named(nodes) and not any(each for obj in nodes for each in system.schemas["Node"].objections(obj)):
        objects = [obj for obj in objects if obj["kind"] != "Node"]
    for obj in objects:
        if is_stored(obj) or system.dump.origin(obj):
            continue
        # A CRD may say what is known without it. Each field is named once.
        first: dict[object, FieldError] = {}
        for objection in _objections(obj, system.schemas[obj["kind"]], by_name):
            first.setdefault(objection.location, objection)
        if first:
            yield Invalid(key_of(obj), list(first.values()))


def refuse_invalid(system: System, plan: Plan, manifests: Manifests, crds: Iterable[Obj] = ()) -> None:
    """For the plan of these manifests. CRDs among them count too."""
    among = [obj for obj in manifests.others if obj["kind"] == CRD]
    known = [_crd_name(schema, schema.api_versions[0]) for schema in system.schemas.values()]
    for crd in (crd for crd in among if dig(crd, "metadata", "name") in known):
        manifests.heed(crd)
    for invalid in invalid_in(system, plan, (*crds, *among)):
        where = manifests.where(invalid.key, invalid.objections[0].location)
        raise InputError(f"{where}: {invalid}" if where else str(invalid))
