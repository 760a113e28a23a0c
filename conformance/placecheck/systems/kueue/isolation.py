"""Kueue's part in keeping one run's objects apart from the rest of a cluster."""

from collections.abc import Collection, Mapping

from placecheck.jobs import podgroup
from placecheck.kube.objects import Obj, annotations_of, merged
from placecheck.model.clusters import Exclusive, Isolation
from placecheck.systems.kueue import names


class KueueIsolation(Isolation):
    exclusive = Exclusive.WHILE_A_JOB_WAITS
    references: Collection[tuple[str, str]] = (
        *(("spec", field) for field in ("topologyName", "cohortName", "cohort", "parentName", "clusterQueue")),
        *(("flavors", "name"), ("priorityClassRef", "name"), ("labels", names.PRIORITY_CLASS)),
        *(("spec", "admissionChecks"), ("admissionChecks", "name"), ("admissionChecks", "onFlavors")),
    )
    webhooks = r".*\.(kb\.io|kubeflow\.org)"

    def isolated(self, obj: Obj, labels: Mapping[str, str], toleration: Obj) -> Obj:
        spec = obj.get("spec") or {}
        # A topology flavor without labels is invalid, and has to stay so.
        if obj["kind"] != "ResourceFlavor" or (spec.get("topologyName") and not spec.get("nodeLabels")):
            return obj
        tolerations = [*(spec.get("tolerations") or ()), toleration]
        return merged(obj, {"spec": {"nodeLabels": labels, "tolerations": tolerations}})

    def confines(self, obj: Obj) -> bool:
        """Kueue names such a pod's role by a hash of its selector and tolerations, and places roles in that order."""
        return obj["kind"] == "Pod" and bool(podgroup.group_name(obj)) and podgroup.ROLE_HASH not in annotations_of(obj)

    def spelled_out(self, part: Obj, prefix: str) -> Obj:
        """Where the names of an assignment share a long suffix, Kueue moves the end of their prefix into it."""
        head, tail, roots = part.get("prefix", ""), part.get("suffix", ""), part.get("roots")
        if not roots or prefix in head or not all((head + root + tail).startswith(prefix) for root in roots):
            return part
        return {"roots": [head + root + tail for root in roots]}
