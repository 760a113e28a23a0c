"""Installing a system in a kind cluster from the user's manifests and image."""

import json
import secrets
from collections.abc import Iterator, Sequence

from placecheck.errors import InputError
from placecheck.kube.manifests import Manifests
from placecheck.kube.objects import Obj, dig, labels_of, merged
from placecheck.kube.selectors import has_labels
from placecheck.model.options import Supplied
from placecheck.model.protocols import System
from placecheck.targets.live.kind.cluster import KindCluster
from placecheck.targets.live.shared.detect import STAND_IN


def _objects(cluster: KindCluster, system: System, supplied: Supplied) -> Iterator[Obj]:
    for path in supplied.manifests:
        if (path / system.packaging.kustomization).is_dir():
            text = cluster.kubectl("kustomize", path / system.packaging.kustomization)
            path = cluster.directory / "kustomized.yaml"
            path.write_text(text)
        yield from Manifests({}).read([path]).others


def _for_testing(deployment: Obj, container: str, image: str | None) -> Obj:
    """It runs the user's image, and is quick to restart. The mark restarts it if only the image's content is new."""

    def adapted(own: Obj) -> Obj:
        probe = {"readinessProbe": {"initialDelaySeconds": 0, "periodSeconds": 1}} if "readinessProbe" in own else {}
        return merged(own, probe | ({"image": image, "imagePullPolicy": "Never"} if image else {}))

    containers = deployment["spec"]["template"]["spec"]["containers"]
    template = {
        "metadata": {"annotations": {"placecheck.test/installed": secrets.token_hex(4)}},
        "spec": {
            "containers": [adapted(each) if each["name"] == container else each for each in containers],
            "terminationGracePeriodSeconds": 1,
        },
    }
    strategy = {"type": "RollingUpdate", "rollingUpdate": {"maxSurge": 0, "maxUnavailable": 1}}
    return merged(deployment, {"spec": {"replicas": 1, "strategy": strategy, "template": template}})


def _apply(cluster: KindCluster, objects: Sequence[Obj]) -> None:
    if objects:
        path = cluster.directory / "applied.json"
        path.write_text(json.dumps({"apiVersion": "v1", "kind": "List", "items": objects}))
        cluster.kubectl("apply", "--server-side", "--force-conflicts", "--validate=false", f"--filename={path}")


def manifests_of(cluster: KindCluster, system: System, supplied: Supplied) -> list[Obj]:
    """The system's objects, with the user's image and settings. The cluster need not have started."""
    packaging = system.packaging
    objects = packaging.chosen(list(_objects(cluster, system, supplied)), supplied.manifests)
    own = [obj for obj in objects if obj["kind"] == "Deployment" and has_labels(labels_of(obj), packaging.labels)]
    if len(own) != 1:
        given = ", ".join(map(str, supplied.manifests))
        raise InputError(f"{given}: expected one Deployment labelled {packaging.selector}, as in a release's manifests")
    config_maps = [obj for obj in objects if obj["kind"] == "ConfigMap"]
    deployment = _for_testing(own[0], packaging.container, supplied.image)
    deployment, config_map = packaging.configured(deployment, config_maps, supplied.settings)
    replaced = {(each["kind"], each["metadata"]["name"]): each for each in (deployment, config_map)}
    return [replaced.get((obj["kind"], dig(obj, "metadata", "name")), obj) for obj in objects]


def install(cluster: KindCluster, objects: Sequence[Obj], minimal_crds: Sequence[Obj], real: Sequence[Obj]) -> None:
    """A minimal CRD never replaces one that the cluster has."""
    present = {name.rpartition("/")[2] for name in cluster.kubectl("get", "crds", "--output=name").split()}
    present |= {dig(obj, "metadata", "name") for obj in (*real, *objects)}
    missing = [crd for crd in minimal_crds if crd["metadata"]["name"] not in present]
    _apply(cluster, [*real, *(merged(crd, {"metadata": {"labels": {STAND_IN: "true"}}}) for crd in missing)])
    _apply(cluster, objects)
