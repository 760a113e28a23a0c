"""koord-scheduler in a cluster: reading and changing its Deployment, and fencing a run's objects."""

import json
from pathlib import Path

import pytest

from placecheck.errors import InputError, TargetError
from placecheck.model.registry import system_named
from placecheck.model.steps import Settings
from placecheck.systems.koordinator import names
from placecheck.systems.koordinator.settings import configuration_of

SYSTEM = system_named("koordinator")
PACKAGING, ISOLATION = SYSTEM.packaging, SYSTEM.isolation
CONFIG = Path(__file__).with_name("config.yaml").read_text()


def named(kind, name, **rest):
    return {"kind": kind, "metadata": {"name": name}, **rest}


def config_map(text=CONFIG):
    return named("ConfigMap", "scheduler", data={"notes": "none", "config": text})


def deployment(*args, image="example.com:5000/koord-scheduler:v1.8.0", app="koord-scheduler"):
    containers = [{"name": "sidecar", "image": "other:v9.9.9"}, {"name": "scheduler", "image": image, "args": [*args]}]
    metadata = {"name": app, "labels": {"koord-app": app}}
    return {"kind": "Deployment", "metadata": metadata, "spec": {"template": {"spec": {"containers": containers}}}}


def crds(*kinds):
    return [named("CustomResourceDefinition", kind, spec={"names": {"kind": kind}}) for kind in kinds]


class TestPackaging:
    def test_an_install_without_the_switches_lacks_them_by_name(self):
        identity = PACKAGING.identify(deployment(), [named("ConfigMap", "other"), config_map()], "")
        lacking = SYSTEM.all_features - SYSTEM.features(identity.version, identity.settings)
        assert lacking == {"SchedulingHint", "awareNetworkTopology", "enable-network-topology-manager"}

    @pytest.mark.parametrize(("value", "on"), [("", True), ("=True", True), ("=1", True), ("=false", False)])
    def test_its_flags(self, value, on):
        flags = (f"--enable-network-topology-manager{value}", "--feature-gates=A=true, B=false")
        identity = PACKAGING.identify(deployment(*flags), [config_map()], "")
        assert (configuration_of(identity.settings).topology_manager, identity.gates) == (on, {"A": True, "B": False})

    @pytest.mark.parametrize(
        ("image", "logged", "version"),
        [
            ("example.com:5000/k:v1.7.0@sha256:00", "v0.0.0-master", "v1.7.0"),
            ("example.com:5000/k:latest", "v1.8.0", "v1.8.0"),
            ("example.com:5000/k", "", "unknown"),
        ],
    )
    def test_its_version(self, image, logged, version):
        log = f'"Starting Koordinator Scheduler version" version="{logged}"'
        assert PACKAGING.identify(deployment(image=image), [config_map()], log).version == version

    @pytest.mark.parametrize(
        ("config_maps", "words"),
        [([], "mounts no ConfigMap"), ([config_map(CONFIG.replace("permit", "bind"))], "no profile enables")],
    )
    def test_a_configuration_that_cannot_be_read(self, config_maps, words):
        with pytest.raises(TargetError, match=words):
            PACKAGING.identify(deployment(), config_maps, "")

    def test_what_is_configured_is_then_identified(self):
        wanted = Settings({"SyncBarrier": True}, {"maxHintNodes": 7})
        stock = deployment("--v=4", "--feature-gates=Old=true", "--enable-network-topology-manager=false")
        changed, rewritten = PACKAGING.configured(stock, [config_map()], wanted)
        identity = PACKAGING.identify(changed, [rewritten], "")
        assert SYSTEM.features(identity.version, identity.settings) == SYSTEM.all_features
        assert (identity.gates, configuration_of(identity.settings).max_hint_nodes) == (wanted.gates, 7)
        assert "--v=4" in changed["spec"]["template"]["spec"]["containers"][1]["args"]
        assert rewritten["data"]["notes"] == "none"

    def test_another_configuration_restarts_the_pod(self):
        one, other = (
            PACKAGING.configured(deployment(), [config_map()], Settings({}, {"hints": on})) for on in (True, False)
        )
        assert one[0]["spec"]["template"] != other[0]["spec"]["template"]

    def test_only_the_scheduler_is_installed(self):
        own = [*crds("ClusterNetworkTopology", "PodGroup", "Reservation", "Device"), config_map(), deployment()]
        others = [deployment(app="koord-manager"), named("DaemonSet", "koordlet"), named("ConfigMap", "slo")]
        assert [obj for obj in PACKAGING.chosen([*own, *others], []) if obj["kind"] != "Namespace"] == own

    def test_a_missing_crd_is_named(self):
        with pytest.raises(InputError, match="there is no CRD for ClusterNetworkTopology, Device"):
            PACKAGING.chosen(crds("PodGroup", "Reservation"), [Path("chart.yaml")])


class TestIsolation:
    @pytest.mark.parametrize(
        ("name", "text", "isolated"),
        [
            (names.HINT, '{"nodeNames": ["a"], "preferredNodeNames": ["b", "a"]}', None),
            (names.OLD_HINT, '{"nodeNames": ["a"]', None),
            (names.GROUP, '["a", "b"]', None),
            (names.RELATED, "a", "run-a"),
            (names.TOPOLOGY_SPEC, text := json.dumps({"gatherStrategy": [{"layer": "a"}]}), text),
        ],
    )
    def test_the_names_in_an_annotation_become_the_runs_own(self, name, text, isolated):
        expected = isolated or text.replace('"a"', '"run-a"').replace('"b"', '"run-b"')
        assert ISOLATION.annotation(name, text, "run-{}".format) == expected

    def test_every_label_of_a_layer_names_domains(self):
        layers = [
            {"topologyLayer": "rack", "labelKey": ["new", "old"]},
            {"topologyLayer": names.NODE_LAYER, "parentTopologyLayer": "rack"},
        ]
        network = named("ClusterNetworkTopology", "default", spec={"networkTopologySpec": layers})
        assert (list(ISOLATION.domain_labels([network])), list(ISOLATION.domain_labels([]))) == (["new", "old"], [])
