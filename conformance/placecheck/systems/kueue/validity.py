"""What Kueue's CRDs and webhooks refuse of a queue, a flavor and the like. Each check yields its objections.

Source: https://github.com/kubernetes-sigs/kueue/tree/v0.19.2/pkg/webhooks
Source: https://github.com/kubernetes-sigs/kueue/tree/v0.19.2/apis/kueue/v1beta2
"""

from collections.abc import Callable, Iterator, Sized
from fractions import Fraction

from placecheck.errors import FieldError, Location, described
from placecheck.kube.objects import Obj, dig
from placecheck.kube.quantity import exact
from placecheck.kube.validity import (
    Objections,
    to_fractions,
    to_key,
    to_label_selector,
    to_labels,
    to_name,
    to_repeats,
    to_tolerations,
    to_value,
    under,
)
from placecheck.systems.kueue import names
from placecheck.systems.kueue.fields import KIND_ROWS

_MAX_GROUPS = 16
# Flavors, or resources, in one group and in all. Then quotas in one group.
_MAX_IN_A_GROUP, _MAX_IN_ALL, _MAX_QUOTAS = 64, 256, 512
_MAX_CHECKS = 64
# Node labels, taints or tolerations.
_MAX_IN_A_FLAVOR = 8
_NO_WEIGHT = Fraction(1, 10**9)


def _to_size(entries: Sized, fewest: int, most: int, *location: str | int) -> Objections:
    if not fewest <= len(entries) <= most:
        yield FieldError(location, f"takes {fewest} to {most} entries, not {len(entries)}")


def _to_names(spec: Obj, *fields: str) -> Objections:
    for field in (field for field in fields if field in spec):
        yield from to_name(spec[field], field)


def _flavors(spec: Obj) -> Iterator[tuple[Location, Obj]]:
    for index, group in enumerate(spec.get("resourceGroups", ())):
        yield from ((("resourceGroups", index, "flavors", at), each) for at, each in enumerate(group["flavors"]))


def _quotas(spec: Obj) -> Iterator[tuple[Location, Obj]]:
    for location, flavor in _flavors(spec):
        yield from (((*location, "resources", at), each) for at, each in enumerate(flavor["resources"]))


def _to_group(group: Obj) -> Objections:
    covered, flavors = group["coveredResources"], group["flavors"]
    yield from _to_size(covered, 1, _MAX_IN_A_GROUP, "coveredResources")
    yield from _to_size(flavors, 1, _MAX_IN_A_GROUP, "flavors")
    if len(covered) * len(flavors) > _MAX_QUOTAS:
        yield FieldError((), f"a group has at most {_MAX_QUOTAS} quotas")
    for index, resource in enumerate(covered):
        yield from to_key(resource, "coveredResources", index)
    for index, flavor in enumerate(flavors):
        yield from to_name(flavor["name"], "flavors", index, "name")
        if [quota["name"] for quota in flavor["resources"]] != covered:
            yield FieldError(("flavors", index, "resources"), "must list the coveredResources, in their order")


def _to_quotas(spec: Obj, parent_field: str) -> Objections:
    """What a ClusterQueue and a Cohort have in common."""
    groups = spec.get("resourceGroups", ())
    yield from _to_names(spec, parent_field)
    yield from _to_size(groups, 0, _MAX_GROUPS, "resourceGroups")
    resources = []
    for index, group in enumerate(groups):
        yield from under(_to_group(group), "resourceGroups", index)
        resources += [(("resourceGroups", index, "coveredResources"), name) for name in group["coveredResources"]]
    yield from to_repeats("resource", resources)
    yield from to_repeats("flavor", ((location, flavor["name"]) for location, flavor in _flavors(spec)))
    for location, quota in _quotas(spec):
        for limit in ("borrowingLimit", "lendingLimit"):
            if limit in quota and parent_field not in spec:
                yield FieldError((*location, limit), f"a {limit} needs a cohort, in spec.{parent_field}")
    if 0 < exact(dig(spec, "fairSharing", "weight", default=1)) <= _NO_WEIGHT:
        yield FieldError(("fairSharing", "weight"), "must be 0, or above 1n")


def _to_policies(spec: Obj, *, is_old: bool) -> Objections:
    reclaims = dig(spec, "preemption", "reclaimWithinCohort", default="Never") != "Never"
    if not reclaims and dig(spec, "preemption", "borrowWithinCohort", "policy", default="Never") != "Never":
        yield FieldError(("preemption", "borrowWithinCohort"), "borrowWithinCohort needs reclaimWithinCohort")
    search = spec.get("flavorFungibility", {})
    tries_all = search.get("whenCanBorrow") == search.get("whenCanPreempt", "TryNextFlavor") == "TryNextFlavor"
    if "preference" in search and not tries_all:
        problem = "a preference needs TryNextFlavor for both whenCanBorrow and whenCanPreempt"
        yield FieldError(("flavorFungibility", "preference"), problem)
    for field in ("whenCanBorrow", "whenCanPreempt"):
        if search.get(field) in ("Borrow", "Preempt") and not is_old:
            yield FieldError(("flavorFungibility", field), f"v1beta2 has MayStopSearch for {search[field]}")
    if spec.get("admissionScope") == {}:
        yield FieldError(("admissionScope",), "needs an admissionMode")


def _to_checks(spec: Obj, *, is_old: bool) -> Objections:
    if "admissionChecksStrategy" not in spec:
        return
    location = ("admissionChecksStrategy", "admissionChecks")
    rules, flavors = dig(spec, *location, default=()), {flavor["name"] for _, flavor in _flavors(spec)}
    if not is_old:
        yield from _to_size(rules, 1, _MAX_CHECKS, *location)
        yield from to_repeats("check", (((*location, index), rule["name"]) for index, rule in enumerate(rules)))
    for index, rule in enumerate(rules):
        for name in (name for name in rule.get("onFlavors", ()) if name not in flavors):
            yield FieldError((*location, index, "onFlavors"), f"the queue has no flavor {described(name)}")


def _to_cluster_queue(spec: Obj, *, is_old: bool) -> Objections:
    yield from _to_quotas(spec, "cohort" if is_old else "cohortName")
    for field in ("flavors", "coveredResources"):
        if sum(len(group[field]) for group in spec.get("resourceGroups", ())) > _MAX_IN_ALL:
            yield FieldError(("resourceGroups",), f"a queue has at most {_MAX_IN_ALL} {field}")
    # A Cohort may lend more than its own quota.
    for location, quota in _quotas(spec):
        if exact(quota.get("lendingLimit", 0)) > exact(quota["nominalQuota"]):
            yield FieldError((*location, "lendingLimit"), "a lendingLimit may not be above its nominalQuota")
    yield from under(to_label_selector(spec.get("namespaceSelector", {})), "namespaceSelector")
    yield from _to_policies(spec, is_old=is_old)
    yield from _to_checks(spec, is_old=is_old)


def _to_flavor(spec: Obj) -> Objections:
    taints, tolerations = spec.get("nodeTaints", ()), spec.get("tolerations", ())
    for field in ("nodeLabels", "nodeTaints", "tolerations"):
        yield from _to_size(spec.get(field, ()), 0, _MAX_IN_A_FLAVOR, field)
    yield from _to_names(spec, "topologyName")
    if "topologyName" in spec and not spec.get("nodeLabels"):
        yield FieldError(("topologyName",), "a flavor with a topology needs at least one of nodeLabels")
    yield from to_labels(spec.get("nodeLabels", {}), "nodeLabels")
    for index, taint in enumerate(taints):
        yield from to_key(taint["key"], "nodeTaints", index, "key")
        yield from to_value(taint.get("value", ""), "nodeTaints", index, "value")
    spelled = ((("nodeTaints", index), f"{each['key']}:{each['effect']}") for index, each in enumerate(taints))
    yield from to_repeats("taint", spelled)
    yield from under(to_tolerations(tolerations), "tolerations")
    for index, each in enumerate(tolerations):
        if each.get("operator", "Equal") not in ("Equal", "Exists"):
            yield FieldError(("tolerations", index, "operator"), "a flavor takes only Equal and Exists")


def _to_topology(spec: Obj) -> Objections:
    for index, level in enumerate(spec["levels"]):
        yield from to_key(level["nodeLabel"], "levels", index, "nodeLabel")


def _to_check(spec: Obj) -> Objections:
    for field in ("apiGroup", "kind", "name"):
        if "parameters" in spec and field not in spec["parameters"]:
            yield FieldError(("parameters", field), "this field is required")


def to_bare_workload(spec: Obj) -> Objections:
    """What Kueue gets right in those that it makes itself. The rest is in the reference's `webhook.py`."""
    yield from _to_names(spec, "queueName")
    if spec.get("maximumExecutionTimeSeconds", 1) < 1:
        yield FieldError(("maximumExecutionTimeSeconds",), "must be at least 1")
    if "priority" not in spec and spec.keys() & {"priorityClassRef", "priorityClassName"}:
        yield FieldError(("priority",), "is required with a priority class")


_CHECKS: dict[str, Callable[[Obj], Objections]] = {
    "Topology": _to_topology,
    "ResourceFlavor": _to_flavor,
    "AdmissionCheck": _to_check,
    "Cohort": lambda spec: _to_quotas(spec, "parentName"),
    "LocalQueue": lambda spec: _to_names(spec, "clusterQueue"),
    "ProvisioningRequestConfig": lambda spec: _to_names(spec, "provisioningClassName"),
}


def objections(obj: Obj) -> Objections:
    spec = obj.get("spec", {})
    # The other kinds with quantities have a mutating webhook, which writes each as text before the CRD sees it.
    if obj["kind"] in ("Cohort", "LocalQueue"):
        yield from to_fractions(obj, KIND_ROWS[obj["kind"]].shape)
    if obj["kind"] == "ClusterQueue":
        yield from under(_to_cluster_queue(spec, is_old=obj["apiVersion"] != names.API_VERSION), "spec")
    elif obj["kind"] in _CHECKS:
        yield from under(_CHECKS[obj["kind"]](spec), "spec")
