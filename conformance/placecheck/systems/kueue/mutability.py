"""The edits that the listed releases refuse, and that a later Kueue is meant to take. Each kind is a feature."""

from collections.abc import Iterator, Sequence

from placecheck.kube.nodes import HOSTNAME
from placecheck.kube.objects import Obj, Objects, dig, key_of
from placecheck.kube.updates import has_changed
from placecheck.model.protocols import CrdReader
from placecheck.model.steps import Apply, Refused, Step, actions_in

MUTABLE_FLAVORS, MUTABLE_LEVELS = "mutable-flavors", "mutable-levels"
EDIT_FEATURES = frozenset({MUTABLE_FLAVORS, MUTABLE_LEVELS})


def frozen_fields(old: Obj, new: Obj) -> Iterator[tuple[str, str | None]]:
    """The fields of a topology or of its flavor that an edit may not change, each with the feature that lets it.

    Source: https://github.com/kubernetes-sigs/kueue/blob/v0.19.2/apis/kueue/v1beta2/resourceflavor_types.go#L49
    Source: https://github.com/kubernetes-sigs/kueue/blob/v0.19.2/apis/kueue/v1beta2/topology_types.go#L115
    """
    if old["kind"] == "Topology" and has_changed("spec.levels", old, new):
        ends_in_hosts = all(obj["spec"]["levels"][-1]["nodeLabel"] == HOSTNAME for obj in (old, new))
        yield "spec.levels", MUTABLE_LEVELS if ends_in_hosts else None
    elif old["kind"] == "ResourceFlavor" and dig(old, "spec", "topologyName"):
        features = {"spec.nodeLabels": MUTABLE_FLAVORS, "spec.tolerations": MUTABLE_FLAVORS, "spec.topologyName": None}
        yield from ((field, feature) for field, feature in features.items() if has_changed(field, old, new))


def ruled_out_by(steps: Sequence[Step]) -> frozenset[str]:
    """The features that would let through an update which these steps expect to be refused."""
    objects, found = Objects(), set[str]()
    for action in actions_in(steps):
        if isinstance(action, Apply):
            for obj in action.objects:
                objects.put(obj)
        elif isinstance(action, Refused) and isinstance(action.update, Apply):
            (new,) = action.update.objects
            features = {feature for _, feature in frozen_fields(objects.get(key_of(new)) or new, new)}
            if None not in features:
                found.update(filter(None, features))
    return frozenset(found)


def _rules_on_updates(crd: Obj, *path: str) -> list[str]:
    """The validation rules that compare a field of the stored version with its old value."""
    stored = next((each for each in dig(crd, "spec", "versions", default=()) if each.get("storage")), None)
    schema = dig(stored, "schema", "openAPIV3Schema", *(part for name in path for part in ("properties", name)))
    return [each["rule"] for each in dig(schema, "x-kubernetes-validations", default=()) if "oldSelf" in each["rule"]]


def edit_features(crd_named: CrdReader) -> frozenset[str]:
    """Those that a build's CRDs show. A rule that has been loosened counts; one that is gone altogether does not."""
    of_flavors = _rules_on_updates(crd_named("resourceflavors.kueue.x-k8s.io"), "spec")
    of_levels = _rules_on_updates(crd_named("topologies.kueue.x-k8s.io"), "spec", "levels")
    freezes_flavors = any(
        "nodeLabels" in rule or "tolerations" in rule or "self == oldSelf" in rule for rule in of_flavors
    )
    shown = {
        MUTABLE_FLAVORS: bool(of_flavors) and not freezes_flavors,
        MUTABLE_LEVELS: any(HOSTNAME in rule for rule in of_levels),
    }
    return frozenset(feature for feature, is_shown in shown.items() if is_shown)
