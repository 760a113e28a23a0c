"""`host-ports`, and what host ports and the simulator mean to the other rules."""

from dataclasses import replace

import pytest

from placecheck.kube.ports import HostPort, clash, with_protocols
from placecheck.model.findings import Sight, Terms
from placecheck.systems.kueue.traits.simulator import shares_a_port_with_its_own

SIMULATED = {"kueue": "{gates: {SchedulerLibraryIntegration: true}}", "nodes": "{r1/a: {cpu: 4}, r1/b: {cpu: 8}}"}
FIRST, SECOND = (f"submit: {{job: {name}, required: host, hostPort: 80}}" for name in ("first", "second"))


def seeing(scene, sight):
    return scene.but(terms=Terms(simulated=True, sight=sight))


@pytest.mark.parametrize(
    ("other", "collides"),
    [
        (HostPort(80), True),
        (HostPort(80, address="192.0.2.1"), True),
        (HostPort(80, address="192.0.2.2"), False),
        (HostPort(80, "UDP"), False),
        (HostPort(81), False),
    ],
)
def test_which_ports_collide(other, collides):
    port = HostPort(80, address="192.0.2.1")
    assert bool(clash([port], [other])) is bool(clash([other], [port])) is collides


def test_a_custom_resource_gets_the_default_protocol():
    ports = [{"containerPort": 80}, {"containerPort": 53, "protocol": "UDP"}]
    assert [each["protocol"] for each in with_protocols({"spec": [{"ports": ports}]})["spec"][0]["ports"]] == [
        "TCP",
        "UDP",
    ]


def test_a_job_with_a_port_is_sent_with_its_protocol(play):
    job = play("submit: {mpijob: pi, workers: 1, hostPort: 80}").after.objects.of("MPIJob")[0]
    assert (
        job["spec"]["mpiReplicaSpecs"]["Worker"]["template"]["spec"]["containers"][0]["ports"][0]["protocol"] == "TCP"
    )


@pytest.mark.parametrize(
    ("sight", "bound", "weights"),
    [
        (Sight.NO_PODS, True, []),
        (Sight.BOUND_PODS, True, ["broken"]),
        (Sight.BOUND_PODS, False, []),
        (Sight.PLACED_PODS, False, ["broken"]),
    ],
)
def test_a_build_is_blamed_only_for_the_pods_that_it_can_see(play, sight, bound, weights):
    scene = seeing(play(FIRST, SECOND, **SIMULATED), sight)
    assert scene.findings() == []
    scene = scene.moved("second", a=1)
    assert (scene if bound else scene.with_pod("first", 0, node=None)).weights("host-ports") == weights


def test_two_gangs_of_one_step_may_collide(play):
    scene = play(FIRST, SECOND, **SIMULATED).moved("second", a=1)
    assert scene.weights("host-ports") == ["broken"]
    assert scene.but(before=play("wait: 1", **SIMULATED).after).weights("host-ports") == []


def test_a_pod_that_has_succeeded_holds_no_port(play):
    scene = play(FIRST, SECOND, **SIMULATED).moved("second", a=1)
    assert scene.with_pod("first", 0, phase="Succeeded").weights("host-ports") == []


def test_a_gangs_own_pods_collide(play):
    scene = play("submit: {job: j, pods: 2, required: rack, hostPort: 80}", **SIMULATED)
    assert scene.moved("j", a=2).weights("host-ports") == ["broken"]
    assert scene.moved("j", a=1, b=1).weights("host-ports") == []


@pytest.mark.parametrize(("host", "excused"), [("a", False), ("b", True)])
def test_the_known_collision_of_own_pods_hides_none_with_another_gang(play, host, excused):
    scene = play(FIRST, "submit: {job: j, pods: 2, required: rack, hostPort: 80}", **SIMULATED).moved("j", **{host: 2})
    assert shares_a_port_with_its_own(scene.transition, scene.after.gang("j"), scene.pod_set("j")) is excused


@pytest.mark.parametrize(("nodes", "weights"), [("{r1/a: {cpu: 4}}", []), ("{r1/a: {cpu: 4}, r1/b: {}}", ["broken"])])
@pytest.mark.parametrize("steps", [(FIRST, SECOND), ("submit: {job: second, pods: 2, required: rack, hostPort: 80}",)])
def test_a_refusal_is_needless_only_if_every_pod_could_get_its_port(play, steps, nodes, weights):
    """Whatever placecheck takes the build to see."""
    assert play(*steps, nodes=nodes).refused("second").weights("needless-refusal") == weights


def test_the_simulator_may_use_a_host_that_no_taint_closes(play):
    scene = play(FIRST, **SIMULATED)
    assert scene.with_node("a", ready=False).weights("eligible-node") == ["note"]
    assert scene.with_node("a", ready=False).but(terms=Terms()).weights("eligible-node") == ["broken"]
    cordoned = scene.with_node("a", cordoned=True)
    assert cordoned.weights("eligible-node") == ["broken"]
    tolerant = replace(scene.pod_set("first").needs, tolerations=[{"operator": "Exists"}])
    assert cordoned.with_pod_set("first", needs=tolerant).weights("eligible-node") == ["note"]
