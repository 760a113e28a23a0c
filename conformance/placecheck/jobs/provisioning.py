"""ProvisioningRequests: pod sets that ask for room before any pod exists. They have no operator, and never get pods."""

from collections.abc import Iterator, Mapping, Sequence

from placecheck.errors import Location
from placecheck.kube import shapes
from placecheck.kube.objects import Api, Key, Obj, holds, key_of, merged, timestamp
from placecheck.kube.shapes import Schema

KIND = "ProvisioningRequest"
API_VERSION = "autoscaling.x-k8s.io/v1"
CHECK_CAPACITY = "check-capacity.autoscaling.x-k8s.io"
# Requests that share a value of this label arrive together.
BACKLOG = "placecheck.test/backlog"
# A request with this label came with its verdict, which no step has brought about.
ANSWERED = "placecheck.test/answered"
MAX_POD_SETS = 32


def _pod_sets(value: object) -> None:
    shapes.check(value, [{"count!": shapes.count, "podTemplateRef!": {"name!": str}}], spelling=True)
    assert isinstance(value, list)
    if not 1 <= len(value) <= MAX_POD_SETS or not all(each["count"] for each in value):
        raise ValueError(f"a request has 1 to {MAX_POD_SETS} pod sets, each of at least one pod")


def _templates(request: Obj) -> Iterator[tuple[Location, Key]]:
    for index, pod_set in enumerate(request["spec"]["podSets"]):
        key = Key("PodTemplate", key_of(request).namespace, pod_set["podTemplateRef"]["name"])
        yield ("spec", "podSets", index, "podTemplateRef", "name"), key


def is_answered(obj: Obj) -> bool:
    """Whether it is a request that is not going to be tried again."""
    return obj["kind"] == KIND and (holds(obj, "Provisioned") or holds(obj, "Failed"))


def _create(api: Api, request: Obj, given: Obj) -> None:
    """A request keeps the verdict that it has in a dump. A booking starts afresh."""
    if not is_answered(given):
        api.create(request)
        return
    api.create(merged(request, {"metadata": {"labels": {ANSWERED: "true"}}}))
    now = {"lastTransitionTime": timestamp(api.now())}
    api.patch_status(key_of(request), {"conditions": [each | now for each in given["status"]["conditions"]]})


_REQUEST = {
    "spec!": {"provisioningClassName!": str, "parameters": shapes.TEXTS, "podSets!": _pod_sets},
    "status": {"conditions": shapes.CONDITIONS},
}
REQUEST_SCHEMAS = (
    Schema("PodTemplate", ("v1",), "podtemplates", True, {"template!": shapes.POD_TEMPLATE}),
    Schema(
        KIND, (API_VERSION, f"{API_VERSION}beta1"), "provisioningrequests", True, _REQUEST, _templates, create=_create
    ),
)


def new_template(name: str, namespace: str, template: Obj) -> Obj:
    metadata = {"name": name, "namespace": namespace}
    return {"apiVersion": "v1", "kind": "PodTemplate", "metadata": metadata, "template": template}


def new_request(
    metadata: Obj, pod_sets: Sequence[tuple[str, int]], parameters: Mapping[str, str], kind_of: str = CHECK_CAPACITY
) -> Obj:
    """Each pod set is the name of a template and a count. `kind_of` is the provisioning class."""
    sets = [{"podTemplateRef": {"name": name}, "count": count} for name, count in pod_sets]
    spec = merged({"provisioningClassName": kind_of, "podSets": sets}, {"parameters": parameters or None})
    return {"apiVersion": API_VERSION, "kind": KIND, "metadata": metadata, "spec": spec}
