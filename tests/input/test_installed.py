"""A system's own ConfigMap and Deployment take effect where they stand among the manifests."""

import gzip
import json
from pathlib import Path

import pytest
import yaml

from placecheck.errors import InputError
from placecheck.kube.manifests import Manifests
from placecheck.model.registry import system_named
from placecheck.model.steps import Settings
from placecheck.runner.options import options_from
from placecheck.runner.runner import Runner
from placecheck.scenario.plan import load_plans, make_plan

TESTS = Path(__file__).parents[1]
DUMP = gzip.decompress((TESTS / "judge/dumps/11293-pod-slots.v0.19.2.yaml.gz").read_bytes()).decode()
SCHEDULER = (TESTS / "koordinator/config.yaml").read_text()
PARTLY, WAITS = {"train": {"a": 2, "b": 2}}, {"train": "pending"}


def configuration(group="config.kueue.x-k8s.io", **fields):
    return {"apiVersion": f"{group}/v1beta2", "kind": "Configuration", **fields}


def config_map(document, name="manager-config", file="controller_manager_config.yaml"):
    text = document if isinstance(document, str) else yaml.safe_dump(document)
    return {"apiVersion": "v1", "kind": "ConfigMap", "metadata": {"name": name}, "data": {file: text}}


def deployment(program, *args):
    spec = {
        "template": {"spec": {"containers": [{"name": "main", "image": f"example.com/{program}:v1", "args": args}]}}
    }
    return json.loads(
        json.dumps({"apiVersion": "apps/v1", "kind": "Deployment", "metadata": {"name": "d"}, "spec": spec})
    )


def ways_to_set(gate, on):
    own = configuration(featureGates={gate: on})
    return {"bare": own, "map": config_map(own), "flag": deployment("kueue", "--feature-gates", f"{gate}={on}")}


OFF, ON = ways_to_set("PartialAdmission", False), ways_to_set("PartialAdmission", True)
each_way = pytest.mark.parametrize("way", OFF)


def saved(*objects, name="own.yaml"):
    Path(name).write_text(yaml.safe_dump_all(objects))
    return name


@pytest.fixture
def partial(cluster):
    """The file of a cluster whose job gets 4 of its 5 pods, if it may be admitted in part."""
    text = cluster.replace("parallelism: 3\n  completions: 3", "parallelism: 5\n  completions: 5")
    minimum = '  name: train\n  annotations: {kueue.x-k8s.io/job-min-parallelism: "2"}\n'
    Path("partial.yaml").write_text(text.replace("  name: train\n", minimum))
    return "partial.yaml"


@each_way
def test_place_heeds_it_and_the_command_line_wins(placed, partial, way):
    assert placed("", partial) == PARTLY
    assert placed("", partial, saved(OFF[way])) == WAITS
    assert placed("", partial, saved(OFF[way]), "--feature-gates", "PartialAdmission=true") == PARTLY


def test_the_flag_wins_over_the_config_map(placed, partial):
    assert placed("", partial, saved(ON["flag"], OFF["map"])) == PARTLY


def test_a_given_configuration_replaces_the_config_map_and_not_the_flag(placed, partial):
    plain = ["--kueue-config", saved(configuration(), name="plain.yaml")]
    assert placed("", partial, saved(OFF["map"]), *plain) == PARTLY
    assert placed("", partial, saved(OFF["flag"]), *plain) == WAITS


def test_the_objects_of_other_programs_are_not_kueues(placed, partial):
    theirs = configuration("config.jobset.x-k8s.io", featureGates={"PartialAdmission": False})
    flagged = deployment("kueueviz-backend", "--feature-gates=PartialAdmission=false")
    assert placed("", partial, saved(theirs, config_map(theirs), flagged)) == PARTLY


@pytest.mark.parametrize(
    ("objects", "said"),
    [
        ([OFF["map"], ON["bare"]], "and so is the earlier ConfigMap manager-config"),
        ([config_map(configuration(featureGates={"A": "on"}))], "controller_manager_config.yaml:3: featureGates.A"),
        ([config_map("a: [")], "not valid YAML"),
        ([deployment("kueue", "--feature-gates=A=maybe")], "the gate 'A' is neither true nor false"),
    ],
)
def test_what_is_wrong_in_them_is_named_with_its_file(cli, partial, objects, said):
    result = cli("place", partial, saved(*objects))
    assert (result.exit_code, result.stderr.startswith("placecheck: own.yaml:"), said in result.stderr) == (
        2,
        True,
        True,
    )


@each_way
def test_diff_gives_it_to_both_sides_under_their_own_options(cli, partial, way):
    def counts(gates):
        result = cli("diff", partial, saved(OFF[way]), "--new-feature-gates", gates, "-o", "json")
        return {name for name, count in json.loads(result.stdout)["counts"].items() if count}

    assert counts("PartialAdmission=true") == {"changed", "better"}
    assert counts("PartialAdmission=false") == {"same"}


@each_way
def test_audit_heeds_it(cli, here, way):
    result = cli("audit", "-", saved(ways_to_set("NotInventedYet", True)[way]), text=DUMP)
    assert "placecheck does not know feature gate NotInventedYet=true" in result.stdout


@each_way
def test_capture_keeps_it_and_replaces_only_its_own_files(cli, here, way):
    assert cli("capture", "-", saved(OFF[way]), text=DUMP).exit_code == 0
    assert load_plans(Path("captured.scenario.yaml"))[0].settings.gates == {"PartialAdmission": False}
    assert cli("capture", "-", "--force", text=DUMP).exit_code == 0
    assert load_plans(Path("captured.scenario.yaml"))[0].settings.gates == {}


def plan_with(manifests, **more):
    steps = [{"submit": {"job": "a", "pods": 3, "minPods": 1, "required": "host"}}]
    data = {"name": "A", "cluster": {"levels": {"host": 1}, "node": {"cpu": 2}}, "manifests": manifests, "steps": steps}
    return make_plan(data | more, "a", Path())


def state_in(plan):
    (gang,) = Runner(options_from({})).run(plan).observations[-1].gangs.values()
    return gang.state


@each_way
def test_a_scenario_heeds_it_and_its_own_section_wins(here, way):
    assert state_in(plan_with([])) == "admitted"
    assert state_in(plan_with([OFF[way]])) == state_in(plan_with(saved(OFF[way]))) == "pending"
    assert state_in(plan_with([OFF[way]], kueue={"gates": {"PartialAdmission": True}})) == "admitted"


def test_a_trace_does_not_outlive_a_change_of_the_included_configuration(here):
    assert plan_with(saved(OFF["map"])).digest != plan_with(saved(ON["map"])).digest


@each_way
def test_a_step_cannot_bring_it(way):
    with pytest.raises(InputError, match="give it under `manifests`"):
        plan_with([], steps=[{"apply": OFF[way]}])


def among(system, *objects, given=None):
    manifests = Manifests(system_named(system).schemas)
    manifests.add(list(objects))
    return system_named(system).settings_among(manifests, given or Settings())


def test_koordinators_are_read_as_they_stand():
    flags = ["--feature-gates=A=true", "--feature-gates=B=false", "--enable-network-topology-manager"]
    another = config_map("{kind: KubeSchedulerConfiguration, profiles: []}", "another")
    found = among("koordinator", config_map(SCHEDULER, file="config"), another, deployment("koord-scheduler", *flags))
    assert found.gates == {"A": True, "B": False}
    switches = ("maxHintNodes", "hints", "awareNetworkTopology", "topologyManager")
    assert [found.config[name] for name in switches] == [1, False, False, True]


def test_the_autoscalers_are_read_alone_and_behind_kueue():
    own = deployment("cluster-autoscaler", "--check-capacity-batch-processing", "-max-nodes-total", "7")
    config = {"initialBackoff": 60, "maxBackoff": 600, "batching": True, "maxNodesTotal": 7}
    assert among("autoscaler", own) == Settings({}, config)
    assert among("autoscaler", own, given=Settings(config={"qps": 5})) == Settings({}, {"qps": 5})
    assert among("kueue+autoscaler", own, OFF["flag"]) == Settings({"PartialAdmission": False}, {"autoscaler": config})
