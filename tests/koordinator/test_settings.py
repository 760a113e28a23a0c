"""`--koordinator-config`, and what the scheduler is started with."""

import json
import textwrap
from pathlib import Path

import pytest
import yaml

from placecheck.errors import InputError
from placecheck.model.steps import Settings
from placecheck.systems.koordinator import launch, settings
from placecheck.systems.koordinator.packaging import PACKAGING

GOOD = Path(__file__).with_name("config.yaml").read_text()


def in_a_config_map(text):
    return "kind: ConfigMap\ndata:\n  config: |\n" + textwrap.indent(text, "    ")


@pytest.fixture
def read(tmp_path, monkeypatch):
    def read(text):
        Path("c.yaml").write_bytes(text if isinstance(text, bytes) else text.encode())
        return PACKAGING.read_settings(Path("c.yaml"), {})

    monkeypatch.chdir(tmp_path)
    return read


@pytest.mark.parametrize(
    "spell",
    [
        str,
        in_a_config_map,
        lambda text: json.dumps(yaml.safe_load(text)),
        lambda text: text.replace("\n", "\r\n").encode("utf-16"),
        lambda text: f"kind: Namespace\n---\n{in_a_config_map(text)}",
    ],
)
def test_every_spelling_gives_the_same(read, spell):
    found = settings.configuration_of(read(spell(GOOD.replace("once-satisfied", "only-waiting"))))
    assert (found.scheduler, found.max_hint_nodes, found.default_match_policy) == ("koord-scheduler", 1, "only-waiting")


def test_the_profile_is_the_one_with_coscheduling(read):
    found = read(GOOD.replace("profiles:\n", "profiles:\n  - schedulerName: other\n").replace("permit", "multiPoint"))
    assert settings.configuration_of(found).scheduler == "koord-scheduler"


@pytest.mark.parametrize(
    ("old", "new", "where", "words"),
    [
        ("profiles", "profile", "3: profile", "did you mean 'profiles'?"),
        ("permit", "reserve", "3: profiles", "no profile enables Coscheduling at permit"),
        ("maxHintNodes", "maxHintNode", "12: profiles[0].pluginConfig[0].args.maxHintNode", "mean 'maxHintNodes'?"),
        ("Nodes: 1", "Nodes: '1'", "12: profiles[0].pluginConfig[0].args.maxHintNodes", "a whole number"),
        ("Nodes: 1", "Nodes: 0", "12: profiles[0].pluginConfig[0].args.maxHintNodes", "or equal to 1"),
        ("once-satisfied", "once-satisfed", "16: profiles[0].pluginConfig[1]", "did you mean 'once-satisfied'?"),
        ("kind: KubeSchedulerC", "kind: C", " expected an object of kind", "or koord-scheduler's ConfigMap"),
    ],
)
def test_a_mistake_is_named_with_its_line(read, old, new, where, words):
    with pytest.raises(InputError) as caught:
        read(GOOD.replace(old, new))
    assert str(caught.value).startswith(f"c.yaml:{where}")
    assert words in str(caught.value)


def test_a_mistake_in_a_config_map_names_the_key(read):
    with pytest.raises(InputError, match=r"^c\.yaml \(config\):3: profile:"):
        read(in_a_config_map(GOOD.replace("profiles", "profile")))


@pytest.mark.parametrize(
    ("plugins", "unknown"),
    [
        ("score: {enabled: [{name: Mine}]}", []),
        ("filter: {enabled: [{name: Reservation}]}", []),
        ("filter: {enabled: [{name: Mine}]}", ["the plugin Mine at filter"]),
        ("filter: {disabled: [{name: NodeAffinity}]}", ["a profile that disables plugins at filter"]),
    ],
)
def test_what_may_change_a_placement_is_unknown(read, plugins, unknown):
    assert list(settings.unknown_settings(read(GOOD.replace("permit:", f"{plugins}\n      permit:")))) == unknown


def test_so_are_extenders_and_most_gates(read):
    found = Settings({"SyncBarrier": True, "Mine": False}, read(f"{GOOD}extenders: [{{}}]\n").config)
    assert list(settings.unknown_settings(found)) == ["feature gate Mine=false", "the scheduler's extenders"]


@pytest.mark.parametrize(
    ("version", "config", "lacking"),
    [
        ("v1.8.0", {}, set()),
        ("unknown", {}, {"preferredNodeNames", "podCountMultiple"}),
        ("v1.7.0", {}, {"preferredNodeNames", "podCountMultiple"}),
        ("v1.8.0", {"hints": False, "topologyManager": False}, {"SchedulingHint", "enable-network-topology-manager"}),
    ],
)
def test_features(version, config, lacking):
    assert settings.ALL_FEATURES - settings.features(version, Settings({}, config)) == lacking


def test_hints_and_topology_are_switched_on_in_the_users_profile(read):
    found = read(GOOD)
    (profile,) = launch.configuration(found)["profiles"]
    assert profile["plugins"]["preFilter"] == {"enabled": [{"name": "SchedulingHint"}]}
    assert settings.plugin_args(profile, "Coscheduling")["awareNetworkTopology"] is True
    assert settings.plugin_args(profile, "SchedulingHint") == {"maxHintNodes": 1}
    assert "--enable-network-topology-manager=true" in launch.flags(found)


def test_a_scenario_switches_them_off():
    off = Settings({}, {"hints": False, "topologyManager": False, "awareNetworkTopology": False})
    (profile,) = launch.configuration(off)["profiles"]
    assert "SchedulingHint" not in json.dumps(profile)
    assert settings.plugin_args(profile, "Coscheduling")["awareNetworkTopology"] is False
    assert "--enable-network-topology-manager=false" in launch.flags(off)
