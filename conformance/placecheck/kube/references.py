"""Objects that manifests name and do not hold. A cluster takes such manifests, so this is news and not an error."""

from collections.abc import Iterator

from placecheck.errors import Location, described, nearest
from placecheck.kube.manifests import Manifests
from placecheck.kube.objects import Key, Obj, key_of

MAX_LISTED = 10


def _hint(missing: Key, given: list[Key]) -> str:
    if elsewhere := [key.namespace for key in given if key.name == missing.name]:
        return f"; there is one in namespace {described(elsewhere[0])}, not in {described(missing.namespace)}"
    meant = nearest(missing.name, [key.name for key in given if key.namespace == missing.namespace])
    return f"; did you mean {described(meant)}?" if meant else ""


def dangling(manifests: Manifests) -> Iterator[str]:
    """A line for each missing object, at the first place that names it."""
    readers = {kind: schema.references for kind, schema in manifests.schemas.items() if schema.references}
    named: dict[Key, tuple[Obj, Location]] = {}
    for obj in (obj for obj in manifests.objects if obj["kind"] in readers):
        for location, key in readers[obj["kind"]](obj):
            named.setdefault(key, (obj, location))
    kinds = {key.kind for key in named}
    given = [key_of(obj) for obj in manifests.objects if obj["kind"] in kinds]
    missing = sorted(named.keys() - set(given))
    for key in missing[:MAX_LISTED]:
        obj, location = named[key]
        yield (
            f"{manifests.where(key_of(obj), location)}: {key_of(obj)} names the {key.kind} {described(key.name)}, "
            f"which is not in the input{_hint(key, [each for each in given if each.kind == key.kind])}"
        )
    if len(missing) > MAX_LISTED:
        yield f"{len(missing) - MAX_LISTED} more objects are named that are not in the input"
