"""Koordinator as a Deployment in a cluster that others use too. No cluster is needed."""

import json
import re
from pathlib import Path
from types import SimpleNamespace

import pytest

from placecheck.errors import TargetError, UnsupportedError
from placecheck.model.registry import system_named
from placecheck.model.steps import Settings
from placecheck.scenario.plan import make_plan
from placecheck.systems.koordinator import names, settle
from placecheck.systems.koordinator.network import NETWORK_KEY
from placecheck.systems.koordinator.schemas import API_VERSION, NETWORK
from placecheck.systems.koordinator.settings import HINTS, PLANNING, TREE
from placecheck.targets.live.shared import detect
from placecheck.targets.live.shared.leases import ALONE, WITH_ANY, Lease
from placecheck.targets.live.shared.target import _agreed
from placecheck.targets.live.shared.tenant import RUN, Tenant

KOORDINATOR = system_named("koordinator")
PACKAGING = KOORDINATOR.packaging
SWITCHES = {HINTS, TREE, PLANNING}
PROFILE = {"schedulerName": names.SCHEDULER, "plugins": {"permit": {"enabled": [{"name": "Coscheduling"}]}}}
STOCK = {
    "kind": "ConfigMap",
    "data": {"config": json.dumps({"kind": "KubeSchedulerConfiguration", "profiles": [PROFILE]})},
}


def deployment(*args, command=("/scheduler",)):
    container = {"name": "scheduler", "image": "registry.example:5000/scheduler:v1.8.0"}
    return {"spec": {"template": {"spec": {"containers": [container | {"command": [*command], "args": [*args]}]}}}}


def features(*objects):
    found = PACKAGING.identify(objects[0], objects[1:], "")
    return KOORDINATOR.features(found.version, found.settings)


def network(*layers):
    body = {"metadata": {"name": "default"}, "spec": {"networkTopologySpec": list(layers)}}
    return {"apiVersion": API_VERSION, "kind": NETWORK, **body}


def test_a_stock_install_has_no_switch_until_it_is_configured():
    assert not features(deployment(), STOCK) & SWITCHES
    assert features(*PACKAGING.configured(deployment(), [STOCK], Settings({}))) >= SWITCHES


@pytest.mark.parametrize(
    "args",
    [
        ["--feature-gates=A=true,B=false", f"--{TREE}"],
        ["--feature-gates", "A=true,B=false", f"--{TREE}=true", "--v", "4"],
        [f"--{TREE.replace('-', '_')}", "--feature-gates=A=true", "--feature-gates=B=false"],
    ],
)
def test_flags_are_read_however_they_are_spelled(args):
    assert PACKAGING.identify(deployment(*args), [STOCK], "").gates == {"A": True, "B": False}
    assert TREE in features(deployment(*args), STOCK)


def test_a_flag_is_replaced_with_its_value_wherever_it_stands():
    own = deployment("--feature-gates", "A=true", "--v", "4", command=("/scheduler", "--feature-gates=B=true"))
    changed = PACKAGING.configured(own, [STOCK], Settings({"C": True}))
    [container] = changed[0]["spec"]["template"]["spec"]["containers"]
    assert container["command"] == ["/scheduler"]
    assert container["args"] == ["--v", "4", "--feature-gates=C=true", f"--{TREE}=true"]
    assert PACKAGING.configured(changed[0], changed[1:], Settings({"C": True})) == changed


def test_a_setting_that_the_cluster_lacks_is_named_with_its_value():
    with pytest.raises(UnsupportedError, match=r"not configured with maxHintNodes: 2$"):
        _agreed(KOORDINATOR, Settings({}, {"maxHintNodes": 2}), PACKAGING.identify(deployment(), [STOCK], ""))


def test_a_denial_by_koord_manager_is_an_answer_unlike_one_by_the_clusters_policy():
    assert re.fullmatch(KOORDINATOR.isolation.webhooks, "vpod.koordinator.sh")
    assert not re.fullmatch(KOORDINATOR.isolation.webhooks, "validation.gatekeeper.sh")


@pytest.mark.parametrize(
    ("text", "sent"),
    [
        ('{"preferredNodeNames": ["a", "b"]}', '{"preferredNodeNames": ["run-a", "run-b"]}'),
        ('{"nodeNames": ["a"]', '{"nodeNames": ["run-a"]'),
    ],
)
def test_a_hint_names_the_runs_nodes_and_comes_back_as_it_was_written(text, sent):
    tenant = Tenant("run", KOORDINATOR.isolation)
    patch = tenant.patch("Pod", {"metadata": {"annotations": {names.HINT: text}}})
    assert patch["metadata"]["annotations"] == {names.HINT: sent}
    assert tenant.plain(patch)["metadata"]["annotations"] == {names.HINT: text}


def test_a_network_of_the_clusters_own_is_unsupported_and_one_of_a_dead_run_is_an_error():
    def check(**metadata):
        client = SimpleNamespace(request=lambda method, path: {"items": [{"metadata": metadata}]})
        detect.check_vacant(client, KOORDINATOR.schemas[NETWORK], NETWORK_KEY)

    check(name="other")
    with pytest.raises(UnsupportedError, match="of its own"):
        check(name="default")
    with pytest.raises(TargetError, match=r"the run pc1 has left .* `placecheck clean`"):
        check(name="default", labels={RUN: "pc1"})


def test_a_run_that_gives_up_in_its_turn_keeps_the_turn_until_it_has_swept():
    wishes = []

    def request(method, path, body=None):
        if method == "PATCH" and "metadata" in body:
            wishes.append(body["metadata"]["annotations"]["placecheck.test/wish"])
        return {"metadata": {"resourceVersion": "1"}}

    lease = Lease(SimpleNamespace(request=request), "run", list)
    lease.stop()
    with lease.turn(ALONE):
        with lease.turn(WITH_ANY):
            pass
        assert set(wishes) == {ALONE}
    with lease.turn(WITH_ANY):
        assert wishes[-3:] == [None, WITH_ANY, WITH_ANY]


def test_only_a_scheduler_that_restarts_can_be_without_a_network(monkeypatch):
    def begin(layer, own):
        pods = {"job": "a", "annotations": {names.TOPOLOGY_SPEC: "{}"}}
        data = {"name": "n", "system": "koordinator", "cluster": {"levels": {"host": 1}}, "steps": [{"submit": pods}]}
        plan = make_plan(data | {"manifests": [network({"topologyLayer": layer})]}, "n", Path())
        settle.KoordinatorSettler(None, plan.settings, own).begin(plan)

    monkeypatch.setattr(settle, "Probe", lambda api, scheduler: None)
    begin(names.NODE_LAYER, None)
    begin("rack", SimpleNamespace())
    with pytest.raises(UnsupportedError, match="keeps an older one"):
        begin("rack", None)
