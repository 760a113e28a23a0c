"""Which kinds a cluster serves, and for which of them an operator runs."""

from collections.abc import Mapping
from pathlib import Path

from placecheck.errors import TargetError, UnsupportedError
from placecheck.jobs import KINDS, REFERRED
from placecheck.kube.objects import Key, RefusedError, dig, key_of, labels_of, new_namespace
from placecheck.kube.shapes import Schema
from placecheck.model.protocols import System
from placecheck.model.steps import objects_in
from placecheck.scenario.plan import make_plan
from placecheck.targets.live.api import ClusterApi
from placecheck.targets.live.asking import CRDS, plurals_served
from placecheck.targets.live.cleanup import clean
from placecheck.targets.live.client import Client, path_of
from placecheck.targets.live.shared.tenant import RUN

# On the minimal CRDs that the kind target installs. No operator runs for those.
STAND_IN = "placecheck.test/stand-in"
# An operator answers within a second. All of this is waited only for a real CRD that has none.
PATIENCE = 15.0
_TRIALS = {name: kind.trial for name, kind in KINDS.items() if kind.trial}


def served(client: Client, schemas: Mapping[str, Schema]) -> dict[str, Schema]:
    versions = {schema.api_versions[0] for schema in schemas.values()}
    offered = {version: plurals_served(client, version) for version in versions}
    return {kind: schema for kind, schema in schemas.items() if schema.plural in offered[schema.api_versions[0]]}


def check_vacant(client: Client, schema: Schema, key: Key) -> None:
    """For an object that the system reads under one name only."""
    for obj in client.request("GET", path_of(schema.api_versions[0], schema.plural))["items"]:
        if obj["metadata"]["name"] != key.name:
            continue
        # Skipping would turn a gate green for as long as nobody cleans up.
        if run := labels_of(obj).get(RUN):
            raise TargetError(f"the run {run} has left a {key} in the cluster; `placecheck clean` removes it")
        raise UnsupportedError(f"the cluster has a {key} of its own, and no other is read")


def operated(client: Client, api: ClusterApi, system: System, schemas: Mapping[str, Schema]) -> frozenset[str]:
    """An operator shows itself by giving a status to a job. The job has neither a queue nor a node to go to."""
    minimal = {
        dig(crd, "spec", "names", "kind") for crd in client.request("GET", f"{CRDS}?labelSelector={STAND_IN}")["items"]
    }
    steps = [{"submit": job} for kind, job in _TRIALS.items() if kind in schemas and kind not in minimal]
    data = {"name": "Trial", "system": system.name, "cluster": {"levels": {"host": 1}}, "steps": steps}
    api.create(new_namespace("default"))
    jobs = []
    for obj in objects_in(make_plan(data, "trial", Path()).steps):
        if obj["kind"] in KINDS or obj["kind"] in REFERRED:
            try:
                api.create(obj)
            except RefusedError:
                continue
            if obj["kind"] in KINDS:
                jobs.append(key_of(obj))

    def answered() -> set[str]:
        return {key.kind for key in jobs if dig(api.objects().get(key), "status")}

    api.wait(lambda: len(answered()) == len(jobs), PATIENCE)
    kinds = frozenset(answered() | {name for name, kind in KINDS.items() if kind.is_built_in})
    clean(api, list(schemas))
    return kinds
