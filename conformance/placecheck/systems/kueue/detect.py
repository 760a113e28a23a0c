"""Which features a build of Kueue has. A running one is asked for those that no release or gate vouches for.

What a build is made of is asked first: its gates and its CRD. That answer stays the same when a feature breaks, so the
feature's scenarios run, and fail. Only then is its behaviour tried, and only for a scenario on which the answer bears.
"""

from collections.abc import Mapping
from functools import cached_property
from typing import Any

from placecheck.kube.objects import Obj, RefusedError, dig, key_of, outermost
from placecheck.model.build import Build
from placecheck.model.protocols import CrdReader, LiveApi
from placecheck.model.releases import brought_by
from placecheck.model.steps import Plan, objects_in
from placecheck.systems.kueue.mutability import edit_features
from placecheck.systems.kueue.probe import Probe
from placecheck.systems.kueue.releases import ALL_FEATURES, FEATURES, GATED
from placecheck.systems.kueue.settings import SIMULATOR, SIMULATOR_FEATURES
from placecheck.targets.live.probes import NAME, new_object

MANY_POD_SETS = 18
# Every release from v0.15.0 to v0.19 has this gate. Kueue's main dropped it right after it got host ports.
_RETIRED_GATE = "PropagateBatchJobLabelsToWorkload"


def known_features(version: str, gates: Mapping[str, bool]) -> frozenset[str]:
    """What the releases that a build has reached are known to have, and what its gates add to that or take away."""
    released = brought_by(version, FEATURES)
    switched = {feature: gates[gate] for feature, gate in GATED.items() if gate in gates}
    return frozenset(feature for feature in ALL_FEATURES if switched.get(feature, feature in released))


def _by_descent(build: Build) -> frozenset[str]:
    """What the list of a build's gates shows it to have inherited, even if a feature's own gate has been retired."""
    listed = build.detected_gates
    is_past_the_line = bool(listed) and _RETIRED_GATE not in listed
    # Of the features of v0.19.0, this one came last.
    if GATED["prefix-encoding"] not in listed and not is_past_the_line:
        return frozenset()
    inherited = known_features("v0.19.0", build.settings.gates)
    return inherited | {"host-ports"} if is_past_the_line else inherited


def _holds_ports(data: Any) -> bool:
    return isinstance(data, dict) and ("hostPort" in data or "hostNetwork" in data)


def _turns_on_ports(plan: Plan) -> bool:
    """Whether it matters to a scenario which pods the simulator sees."""
    return not plan.needs.isdisjoint(SIMULATOR_FEATURES) or any(outermost(list(objects_in(plan.steps)), _holds_ports))


def _of_trainer(kind: str, spec: Obj) -> Obj:
    return new_object(kind, NAME, "trainer.kubeflow.org/v1alpha1", metadata={"namespace": NAME}, spec=spec)


def _idle_train_job() -> tuple[Obj, Obj]:
    """A runtime, and a job of it that has no queue and is suspended."""
    pod = {"spec": {"restartPolicy": "Never", "containers": [{"name": "node", "image": "pause"}]}}
    jobs = [{"name": "node", "template": {"spec": {"template": pod}}}]
    runtime = _of_trainer("TrainingRuntime", {"template": {"spec": {"replicatedJobs": jobs}}})
    return runtime, _of_trainer("TrainJob", {"suspend": True, "runtimeRef": {"kind": "TrainingRuntime", "name": NAME}})


class KueueDetector:
    """For one life of the manager. Nothing is asked twice."""

    def __init__(self, api: LiveApi, crd_named: CrdReader) -> None:
        self._api, self._crd_named = api, crd_named

    def features(self, plan: Plan, build: Build) -> frozenset[str]:
        found = set(_by_descent(build) | self._takes_edits)

        def is_open(feature: str) -> bool:
            return feature not in {*found, *build.features, *build.overrides}

        if is_open("many-pod-sets") and self._takes_many_pod_sets:
            found |= {"many-pod-sets", "runtime-patches"}
        if is_open("runtime-patches") and "runtime-patches" in plan.needs and self._patches_runtimes:
            found.add("runtime-patches")
        if build.gates.get(SIMULATOR) and _turns_on_ports(plan):
            if is_open("virtual-pods") and self._sees_placed_pods:
                found |= {"virtual-pods", "host-ports"}
            if is_open("host-ports") and self._sees_bound_pods:
                found.add("host-ports")
        return frozenset(found)

    @cached_property
    def _takes_edits(self) -> frozenset[str]:
        return edit_features(self._crd_named)

    @cached_property
    def _takes_many_pod_sets(self) -> bool:
        """Whether the CRD of Workloads allows that many."""
        versions = dig(self._crd_named("workloads.kueue.x-k8s.io"), "spec", "versions", default=())
        stored = next((each for each in versions if each.get("storage")), None)
        spec = dig(stored, "schema", "openAPIV3Schema", "properties", "spec")
        return int(dig(spec, "properties", "podSets", "maxItems", default=0)) >= MANY_POD_SETS

    @cached_property
    def _patches_runtimes(self) -> bool:
        """A build that knows the field gives every TrainJob a patch of its own, even one that it does not manage."""
        runtime, job = _idle_train_job()
        try:
            self._api.create(runtime)
            self._api.create(job)
            return bool(dig(self._api.probes().get(key_of(job)), "spec", "runtimePatches"))
        except RefusedError:
            return False
        finally:
            self._api.delete(key_of(job))
            self._api.delete(key_of(runtime))

    @cached_property
    def _probe(self) -> Probe:
        """No scenario is running, so none of its jobs can block admission."""
        return Probe(self._api, is_blocked=lambda: False)

    @cached_property
    def _sees_placed_pods(self) -> bool:
        return self._probe.sees_placed_ports()

    @cached_property
    def _sees_bound_pods(self) -> bool:
        return self._probe.sees_bound_ports()
