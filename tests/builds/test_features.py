"""Features are asked of the build. Kueue's reference, told what to have, stands in for the manager."""

from types import SimpleNamespace

import pytest

from placecheck.errors import UnsupportedError
from placecheck.kube.objects import Objects, merged
from placecheck.model.options import Options
from placecheck.model.registry import system_named
from placecheck.model.steps import Settings
from placecheck.systems.kueue.releases import RELEASES
from placecheck.systems.kueue.settings import SIMULATOR
from placecheck.targets.builds import describe
from placecheck.targets.live.asking import check_served, with_detected
from placecheck.targets.live.client import HttpError
from placecheck.targets.memory import MemoryApi

KUEUE = system_named("kueue")
UNSTAMPED = "v0.0.0-main"
OF_019 = {"layers", "ray-service", "taint-replacement", "runtime-patches", "many-pod-sets", "prefix-encoding"}
OF_SIMULATOR = {"host-ports", "virtual-pods"}
GATES_OF_017 = {"PropagateBatchJobLabelsToWorkload": True, "TASReplaceNodeOnNodeTaints": True}
GATES_OF_MAIN = {name: on for name, on in RELEASES[-1].gates.items() if name != "PropagateBatchJobLabelsToWorkload"}
WITH_A_PORT = "steps: [{submit: {job: web, required: host, hostPort: 80}}]"


class Manager(MemoryApi):
    """A live API behind which the reference works."""

    def __init__(self, *features):
        super().__init__()
        self._reference = KUEUE.reference(self, Settings({SIMULATOR: True}, features=frozenset(features)))
        self.admit, self.notice = self._reference.admit, self._reference.notice

    def probes(self):
        return self.objects()

    def wait(self, until, seconds):
        while self._reference.act():
            pass
        return bool(until())


def crd_with(most_pod_sets):
    spec = {"properties": {"podSets": {"maxItems": most_pod_sets}}}
    return {"spec": {"versions": [{"storage": True, "schema": {"openAPIV3Schema": {"properties": {"spec": spec}}}}]}}


def features(plan, version=UNSTAMPED, gates=RELEASES[-1].gates, named=None, *, api=None, crd=None, overrides=None):
    """Without an `api`, any probe fails the test."""
    settings, options = Settings(named or {}), Options(feature_overrides=overrides or {})
    build = describe(KUEUE, version, settings, gates and gates | settings.gates, options)
    return with_detected(build, KUEUE.detector(api, lambda name: crd or {}), KUEUE, plan).features


def test_an_unstamped_build_has_what_its_release_has(plan_of, shipped):
    _, trace = shipped("racks-as-leaves")
    assert features(plan_of(), gates=trace.build.detected_gates) == OF_019 >= trace.build.features


@pytest.mark.parametrize("has", [set(), {"host-ports"}, OF_SIMULATOR])
@pytest.mark.parametrize("version", [UNSTAMPED, "v0.19.2", "v0.20.0-devel-9-gabc1234"])
def test_the_simulator_is_tried_and_nothing_is_left(plan_of, version, has):
    manager = Manager(*has)
    assert features(plan_of(WITH_A_PORT), version, named={SIMULATOR: True}, api=manager) == OF_019 | has
    assert [*manager.objects().of("Pod"), *manager.objects().of("Workload")] == []


def test_it_is_tried_only_where_the_answer_matters(plan_of):
    assert features(plan_of(WITH_A_PORT)) == features(plan_of(), named={SIMULATOR: True}) == OF_019


def test_an_override_wins_and_spares_the_probe(plan_of):
    overrides = {"host-ports": True, "virtual-pods": False, "many-pod-sets": False}
    found = features(plan_of(WITH_A_PORT), named={SIMULATOR: True}, overrides=overrides)
    assert found == OF_019 - {"many-pod-sets"} | {"host-ports"}


class TestABrokenFeatureKeepsItsScenarios:
    def test_in_a_release_that_is_known_to_have_it(self, plan_of):
        found = features(plan_of(WITH_A_PORT), "v0.20.1-3-gabc1234", named={SIMULATOR: True}, api=Manager())
        assert found >= OF_019 | OF_SIMULATOR

    def test_in_an_unstamped_build_whose_gates_show_its_descent(self, plan_of):
        found = features(plan_of(WITH_A_PORT), gates=GATES_OF_MAIN, named={SIMULATOR: True}, api=Manager())
        assert found == OF_019 | {"host-ports"}

    @pytest.mark.parametrize("version", ["v0.19.3", UNSTAMPED])
    def test_if_its_gate_is_off_unless_the_user_says_so(self, plan_of, version):
        off = {"TASMultiLayerTopology": False}
        assert features(plan_of(), version, RELEASES[-1].gates | off, crd=crd_with(8)) == OF_019
        assert features(plan_of(), version, named=off) == OF_019 - {"layers"}

    def test_if_its_gate_has_been_retired(self, plan_of):
        assert features(plan_of(), gates={"TopologyAwareScheduling": True}) >= OF_019


@pytest.mark.parametrize(("most", "has"), [(8, False), (10, False), (18, True)])
def test_the_crd_says_how_many_pod_sets_there_may_be(plan_of, most, has):
    assert ("many-pod-sets" in features(plan_of(), gates=GATES_OF_017, crd=crd_with(most))) == has


@pytest.mark.parametrize("has", [True, False])
def test_the_webhook_shows_whether_it_knows_runtime_patches(plan_of, has):
    api = MemoryApi()
    api.probes = api.objects
    api.admit = lambda obj: merged(obj, {"spec": {"runtimePatches": [{"manager": "kueue"}]}}) if has else obj
    assert ("runtime-patches" in features(plan_of("needs: runtime-patches"), gates=GATES_OF_017, api=api)) == has
    assert list(api.objects()) == []


def test_a_trace_keeps_its_features_whatever_its_version(shipped, replay_as):
    plan, trace = shipped("racks-as-leaves")
    assert replay_as(plan, trace, {"kueue_version": "v0.20.0"}).build.features == trace.build.features


def test_a_version_of_the_api_that_is_not_served_is_unsupported(shipped):
    def request(method, path):
        raise HttpError(404, f"{path} not found")

    client = SimpleNamespace(request=request)
    check_served(client, KUEUE, shipped("racks-as-leaves")[0])
    with pytest.raises(UnsupportedError, match=r"does not serve \w+ in kueue.x-k8s.io/v1beta1; write it in .*v1beta2"):
        check_served(client, KUEUE, shipped("raw-manifests")[0])


class Scheduler:
    """Refuses every pod, in the words of a koord-scheduler that knows the new fields or does not."""

    def __init__(self, *, recent):
        self._recent, self._objects = recent, Objects()

    def probes(self):
        return self._objects

    def wait(self, until, seconds):
        return bool(until())

    def patch(self, key, patch):
        pass

    def delete(self, key):
        self._objects.remove(key)

    def create(self, obj):
        marks, message = str(obj["metadata"].get("annotations")), "0/1 nodes are available: 1 Too many pods."
        if "preferredNodeNames" in marks and self._recent:
            message = "json: cannot unmarshal bool into Go struct field SchedulingHint.preferredNodeNames"
        if "gatherStrategy" in marks and not self._recent:
            message = "no cluster network topology"
        self._objects.put(merged(obj, {"status": {"conditions": [{"type": "PodScheduled", "message": message}]}}))


@pytest.mark.parametrize("recent", [True, False])
def test_koordinator_is_asked_which_fields_it_knows(plan_of, recent):
    system, api = system_named("koordinator"), Scheduler(recent=recent)
    build = describe(system, "unknown", Settings(), {}, Options())
    found = with_detected(build, system.detector(api, None), system, plan_of()).features
    assert system.all_features - found == (set() if recent else {"preferredNodeNames", "podCountMultiple"})
    assert list(api.probes().of("Pod")) == []


@pytest.mark.parametrize(("config", "lacking"), [({}, {"processor-instance"}), ({"instance": "a"}, set())])
def test_an_unstamped_autoscaler_has_what_it_was_started_with(plan_of, config, lacking):
    system = system_named("autoscaler")
    build = describe(system, "abc1234", Settings({}, config), {}, Options())
    assert (
        system.all_features - with_detected(build, system.detector(None, None), system, plan_of()).features == lacking
    )
