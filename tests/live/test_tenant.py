"""What a shared cluster gets in place of a scenario's objects, and which scenarios need it to themselves."""

from pathlib import Path

import pytest

from placecheck.errors import UnsupportedError
from placecheck.kube.objects import Objects
from placecheck.model.options import Options
from placecheck.model.registry import system_named
from placecheck.model.steps import objects_in
from placecheck.scenario.plan import make_plan
from placecheck.targets.builds import describe
from placecheck.targets.live.shared.target import is_exclusive
from placecheck.targets.live.shared.tenant import RUN, Tenant

KUEUE = system_named("kueue")
HOSTNAME = "kubernetes.io/hostname"
FITS, WAITS = {"submit": {"job": "fits"}}, {"submit": {"job": "waits", "resources": {"cpu": 100}}}


def plan_of(*steps, **fields):
    return make_plan({"name": "n", "cluster": {"levels": {"host": 2}}, "steps": list(steps), **fields}, "n", Path())


def sent(plan):
    tenant, objects = Tenant("run", KUEUE.isolation), Objects()
    tenant.begin(plan)
    for obj in objects_in(plan.steps):
        objects.put(tenant.new(obj, renamed=not KUEUE.schemas[obj["kind"]].namespaced))
    return tenant, objects


def test_references_follow_the_names_and_all_comes_back_as_it_was_written():
    plan = plan_of({"submit": {"job": "a", "nodeSelector": {HOSTNAME: "h2"}}})
    tenant, objects = sent(plan)
    [flavor], [queue], [local], [job] = map(objects.of, ("ResourceFlavor", "ClusterQueue", "LocalQueue", "Job"))
    assert objects.named("Topology", flavor["spec"]["topologyName"])
    assert queue["spec"]["resourceGroups"][0]["flavors"][0]["name"] == flavor["metadata"]["name"]
    assert local["spec"]["clusterQueue"] == queue["metadata"]["name"] == "run-main"
    assert job["spec"]["template"]["spec"]["nodeSelector"] == {HOSTNAME: "run-h2", RUN: "run"}
    assert all(obj["metadata"]["labels"][RUN] == "run" for obj in objects)
    back = [tenant.plain(obj) for obj in objects.of("Node")]
    assert [obj["metadata"] for obj in back] == [
        obj["metadata"] for obj in objects_in(plan.steps) if obj["kind"] == "Node"
    ]
    assert "run" not in str([tenant.plain(obj) for obj in objects])


def test_a_flavor_that_selects_every_linux_node_gets_only_the_runs():
    spec = {"nodeLabels": {"kubernetes.io/os": "linux"}, "topologyName": "t"}
    flavor = {"kind": "ResourceFlavor", "metadata": {"name": "linux"}, "spec": spec}
    isolated = Tenant("run", KUEUE.isolation).new(flavor, renamed=True)
    assert isolated["spec"]["nodeLabels"] == {"kubernetes.io/os": "linux", RUN: "run"}


def test_an_assignment_that_splits_the_prefix_comes_back_without_it():
    split = {"prefix": "ru", "suffix": "-gpu", "roots": ["n-a", "n-b"]}
    assert Tenant("run", KUEUE.isolation).plain(split) == {"roots": ["a-gpu", "b-gpu"]}


def test_what_cannot_be_kept_apart_is_unsupported():
    default = {"apiVersion": "scheduling.k8s.io/v1", "kind": "PriorityClass", "metadata": {"name": "p"}}
    with pytest.raises(UnsupportedError, match="globalDefault"):
        sent(plan_of(FITS, manifests=[default | {"value": 1, "globalDefault": True}]))
    with pytest.raises(UnsupportedError, match="at most 59 characters"):
        sent(plan_of(FITS, cluster={"levels": ["host"], "nodes": {"n" * 60: {}}}))


@pytest.mark.parametrize(
    ("plan", "alone"),
    [
        (plan_of(FITS, {"finish": "fits"}), False),
        (plan_of(FITS, WAITS), False),
        (plan_of(WAITS, FITS), True),
        (plan_of(FITS, exclusive=True), True),
        (plan_of(FITS, kueue={"gates": {"FromTheFuture": True}}), True),
    ],
)
def test_a_scenario_runs_alone_if_it_says_so_or_may_go_on_while_a_job_waits(plan, alone):
    assert is_exclusive(KUEUE, plan, describe(KUEUE, KUEUE.newest.version, plan.settings, {}, Options())) == alone
