"""Flaws that change nothing in a placement, and so get a warning: pods that no cluster would make, and idle fields."""

from collections.abc import Iterator
from itertools import islice

from placecheck.errors import FieldError, described
from placecheck.kube import validity
from placecheck.kube.manifests import Manifests
from placecheck.kube.objects import Obj, dig, is_custom, key_of
from placecheck.kube.references import MAX_LISTED, is_stored
from placecheck.kube.validity import Objections


def _listed(holder: object, field: str) -> list[object]:
    """A field that no shape vouches for."""
    value = dig(holder, field)
    return value if isinstance(value, list) else []


def _unlimited(spec: Obj) -> Objections:
    for location, container in validity.containers_in(spec):
        requests, limits = (dig(container, "resources", side, default={}) for side in ("requests", "limits"))
        for name in (name for name in requests if validity.needs_a_limit(name) and name not in limits):
            yield FieldError(
                (*location, "resources", "requests", name), "is a request without a limit; add one of the same amount"
            )


def _unquoted(container: Obj) -> Objections:
    texts = {(field, at): each for field in ("command", "args") for at, each in enumerate(_listed(container, field))}
    values = {("env", at, "value"): dig(each, "value") for at, each in enumerate(_listed(container, "env"))}
    for location, value in (*texts.items(), *values.items()):
        if not isinstance(value, str | None):
            yield FieldError(location, "expected text; put it in quotes")


def _to_container(container: Obj, volumes: list[object]) -> Objections:
    for field in ("name", "image"):
        if not container.get(field):
            yield FieldError((field,), "this field is required")
    yield from validity.to_short_name(container.get("name") or "main", "name")
    for at, mount in enumerate(_listed(container, "volumeMounts")):
        if dig(mount, "name") not in volumes:
            yield FieldError(("volumeMounts", at, "name"), f"there is no volume {described(dig(mount, 'name'))}")


def _to_how_it_runs(spec: Obj, obj: Obj) -> Objections:
    """Only for Kubernetes' own kinds. The operator of any other may fill in what is missing."""
    claims = [dig(each, "metadata", "name") for each in _listed(obj.get("spec"), "volumeClaimTemplates")]
    volumes = [*(dig(each, "name") for each in _listed(spec, "volumes")), *claims]
    for location, container in validity.containers_in(spec):
        yield from validity.under(_to_container(container, volumes), *location)
    named = ((location, each["name"]) for location, each in validity.containers_in(spec) if "name" in each)
    yield from validity.to_repeats("container", named)
    if obj["kind"] == "Job" and spec.get("restartPolicy") not in ("Never", "OnFailure"):
        yield FieldError(("restartPolicy",), "must be Never or OnFailure")


def _flaws(obj: Obj, *, has_limit_range: bool) -> Objections:
    for location, template in validity.templates_in(obj):
        # A LimitRange may fill the limit in.
        if not has_limit_range:
            yield from validity.under(_unlimited(template["spec"]), *location, "spec")
        if is_custom(obj):
            yield from validity.under(validity.to_template(template), *location)
        else:
            yield from validity.under(_to_how_it_runs(template["spec"], obj), *location, "spec")
        for own, container in validity.containers_in(template["spec"]):
            yield from validity.under(_unquoted(container), *location, "spec", *own)


def _written(manifests: Manifests) -> Iterator[Obj]:
    return (obj for obj in manifests.objects if obj["kind"] not in ("Node", "Workload") and not is_stored(obj))


def first_flaw(manifests: Manifests) -> Iterator[str]:
    """A line for the first. Finding its line reads the file again, and one makes the point."""
    has_limit_range = any(obj["kind"] == "LimitRange" for obj in manifests.objects)
    for obj in _written(manifests):
        for flaw in _flaws(obj, has_limit_range=has_limit_range):
            key = key_of(obj)
            yield f"{manifests.where(key, flaw.location)}: an API server would refuse the pods of {key}: {flaw}"
            return


def idle_fields(manifests: Manifests) -> Iterator[str]:
    """A line for each field that is set in vain, as nothing reads it."""
    found = (
        (key_of(obj), each) for obj in _written(manifests) for each in manifests.schemas[obj["kind"]].idle_fields(obj)
    )
    for key, idle in islice(found, MAX_LISTED):
        yield f"{manifests.where(key, idle.location)}: a field of {key} has no effect: {idle}"
