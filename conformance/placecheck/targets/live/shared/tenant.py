"""Giving one process's objects names and nodes of their own, and taking that off again on the way back.

Every name that is global to the cluster gets the same prefix, which keeps their order. Nodes get a label and a taint,
and pods the selector and the toleration for them. Neither the judges nor a trace see any of this.
"""

import secrets
import time
from typing import Any

from placecheck.errors import UnsupportedError
from placecheck.kube.nodes import HOSTNAME
from placecheck.kube.objects import Obj, dig, key_of, labels_of, merged, timestamp
from placecheck.kube.shapes import Schema
from placecheck.model.clusters import Isolation
from placecheck.model.steps import Apply, Plan, objects_in

RUN = "placecheck.test/run"
# A node with this label does not count when the controller manager asks whether a whole zone is failing.
_NO_DISRUPTION = "node.kubernetes.io/exclude-disruption"
_MAX_LABEL = 63
# Fields that hold a global name, by the end of their path. Lists do not count in a path.
_REFERENCES = (
    *(("metadata", "namespace"), ("spec", "nodeName"), ("spec", "priorityClassName")),
    *(("spec", "runtimeClassName"), ("runtimeRef", "name"), ("status", "nominatedNodeName")),
)
# Labels, and fields that are selected like labels, whose values are global names.
_NAME_LABELS = frozenset({HOSTNAME, "kubernetes.io/metadata.name", "metadata.name"})


def new_run() -> str:
    return f"pc{secrets.token_hex(3)}"


def prefix_of(run: str) -> str:
    return f"{run}-"


def _piecemeal(patch: Obj, current: Obj) -> Obj:
    """The same merge patch, except that it empties a mapping of ours key by key where it would remove it whole."""
    result = dict(patch)
    for name in patch.keys() & {"metadata", "labels", "spec", "nodeLabels"}:
        old = current.get(name) or {}
        result[name] = _piecemeal(dict.fromkeys(old) if patch[name] is None else patch[name], old)
    return result


class Tenant:
    def __init__(self, run: str, isolation: Isolation) -> None:
        self.run, self.prefix, self._isolation = run, prefix_of(run), isolation
        self._references = frozenset((*_REFERENCES, *isolation.references))
        self._name_labels = _NAME_LABELS
        self._taint = {"key": RUN, "value": run, "effect": "NoSchedule"}
        self._toleration = {**self._taint, "operator": "Equal"}

    def begin(self, plan: Plan) -> None:
        """Raises UnsupportedError for a scenario that cannot be kept apart from the rest of the cluster."""
        objects = list(objects_in(plan.steps, Apply))
        if any(obj["kind"] == "PriorityClass" and obj.get("globalDefault") for obj in objects):
            raise UnsupportedError("a PriorityClass with globalDefault would reach every pod of the cluster")
        labels = [labels_of(obj) for obj in objects if obj["kind"] == "Node"]
        hosts = {each.get(HOSTNAME) for each in labels}
        # A rack that is named like a host stays so.
        self._name_labels = _NAME_LABELS | {name for each in labels for name, value in each.items() if value in hosts}
        self._name_labels |= frozenset(self._isolation.domain_labels(objects))
        names = [value for each in labels for name, value in each.items() if name in self._name_labels]
        if longest := next((name for name in names if len(self.prefix + name) > _MAX_LABEL), None):
            room = _MAX_LABEL - len(self.prefix)
            raise UnsupportedError(f"on a shared cluster a host's name has at most {room} characters, unlike {longest}")

    def named(self, name: str) -> str:
        """Kubernetes's own priority classes are everybody's."""
        return name if name in ("", "system-cluster-critical", "system-node-critical") else self.prefix + name

    def renames(self, schema: Schema) -> bool:
        """One field refers to both kinds of runtime, so both are renamed."""
        return (
            not schema.namespaced or schema.kind == "TrainingRuntime"
        ) and schema.kind not in self._isolation.singletons

    def owns(self, obj: Obj) -> bool:
        return labels_of(obj).get(RUN) == self.run or key_of(obj).namespace.startswith(self.prefix)

    def new(self, obj: Obj, *, renamed: bool) -> Obj:
        """An object as it is created."""
        own: Obj = {"labels": {RUN: self.run}, **({"name": self.named(key_of(obj).name)} if renamed else {})}
        obj = self._outgoing(obj, (), confine=not self._isolation.confines(obj))
        if obj["kind"] == "Node":
            own["labels"][_NO_DISRUPTION] = "true"
            obj = merged(obj, {"spec": {"taints": [*dig(obj, "spec", "taints", default=()), self._taint]}})
            # Or the controller manager takes it for an earlier node of its name, whose heartbeat is overdue.
            beat = {"lastHeartbeatTime": timestamp(time.time())}
            if conditions := dig(obj, "status", "conditions"):
                obj = merged(obj, {"status": {"conditions": [each | beat for each in conditions]}})
        return self._isolation.isolated(merged(obj, {"metadata": own}), {RUN: self.run}, self._toleration)

    def replacing(self, current: Obj, patch: Obj, *, renamed: bool) -> Obj:
        """A patch that states a whole object. What it removes of `current` must not take our own fields along."""
        own = self.patch(patch["kind"], _piecemeal(patch, current))
        if renamed:
            own = merged(own, {"metadata": {"name": self.named(key_of(patch).name)}})
        return self._isolation.isolated(own, {RUN: self.run}, self._toleration)

    def patch(self, kind: str, patch: Obj) -> Obj:
        own: Obj = self._outgoing(patch, (), confine=kind != "Pod")
        if kind == "Node" and "taints" in (own.get("spec") or {}):
            own["spec"]["taints"] = [*(own["spec"]["taints"] or ()), self._taint]
        return own

    def _outgoing(self, value: Any, path: tuple[str, ...], *, confine: bool) -> Any:
        if isinstance(value, list):
            return [self._outgoing(each, path, confine=confine) for each in value]
        if isinstance(value, str) and path[-2:-1] == ("annotations",):
            return self._isolation.annotation(path[-1], value, self.named)
        if isinstance(value, str):
            return self.named(value) if path[-2:] in self._references or path[-1] in self._name_labels else value
        if not isinstance(value, dict):
            return value
        result = {name: self._outgoing(inner, (*path, name), confine=confine) for name, inner in value.items()}
        if value.get("key") in self._name_labels and value.get("values"):
            result["values"] = [self.named(each) for each in value["values"]]
        spec = result.get("spec")
        # A patch to a template has no containers, and its tolerations replace the template's.
        if isinstance(spec, dict) and ("containers" in spec or (path and "tolerations" in spec)):
            result["metadata"] = merged(result.get("metadata") or {}, {"labels": {RUN: self.run}})
            if confine:
                spec["nodeSelector"] = {**(spec.get("nodeSelector") or {}), RUN: self.run}
                spec["tolerations"] = [*(spec.get("tolerations") or ()), self._toleration]
        return result

    def plain(self, value: Any) -> Any:
        """What the API server said, as the scenario would have it."""
        if isinstance(value, str):
            return value.replace(self.prefix, "")
        if isinstance(value, list):
            return [self.plain(each) for each in value if not (isinstance(each, dict) and each.get("key") == RUN)]
        if not isinstance(value, dict):
            return value
        value = self._isolation.spelled_out(value, self.prefix)
        pairs = ((name, inner, self.plain(inner)) for name, inner in value.items() if name not in (RUN, _NO_DISRUPTION))
        # A field that held nothing but ours was not there.
        return {self.plain(name): new for name, old, new in pairs if new or not old}
