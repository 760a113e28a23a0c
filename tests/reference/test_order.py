"""What the answer owes to order: nothing to that of the nodes, and a doubt to that of events which race."""

from dataclasses import replace
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from placecheck.model.options import Options
from placecheck.model.registry import system_named
from placecheck.scenario.plan import make_plan
from placecheck.targets.reference import ReferenceTarget

# Blocks, racks and hosts all have ties in room, which is where an order could show.
CPUS = {
    "b1/r1/p": 2,
    "b1/r1/d": 2,
    "b1/r2/k": 3,
    "b1/r2/a": 1,
    "b2/r1/z": 2,
    "b2/r1/c": 2,
    "b2/r2/m": 1,
    "b2/r2/e": 3,
}
JOBS = {
    "required": {"job": "train", "pods": 3, "required": "rack"},
    "preferred": {"job": "train", "pods": 5, "preferred": "rack"},
    "spread": {"job": "train", "pods": 11, "preferred": "rack"},
    "unconstrained": {"job": "train", "pods": 5, "unconstrained": True},
    "slices": {"job": "train", "pods": 4, "required": "block", "slices": {"host": 2}},
    "group": {"mpijob": "train", "workers": 3, "required": "rack", "group": True, "runLauncherAsWorker": True},
}


@pytest.mark.parametrize("balanced", [False, True], ids=["default", "balanced"])
@pytest.mark.parametrize("job", JOBS.values(), ids=JOBS)
@settings(max_examples=8, deadline=None, derandomize=True, database=None)
@given(paths=st.permutations(list(CPUS)))
def test_the_order_of_nodes_changes_nothing(predict, job, balanced, paths):
    def answer(order):
        observation = predict(
            {
                "cluster": {
                    "levels": ["block", "rack", "host"],
                    "nodes": {path: {"cpu": CPUS[path]} for path in order},
                },
                "kueue": {"gates": {"TASBalancedPlacement": balanced}},
                "steps": [{"submit": job}],
            }
        )
        assert list(observation.nodes) == [path.rpartition("/")[2] for path in order]
        return [(pod_set.name, placement) for _, pod_set, placement in observation.placed()]

    assert answer(paths) == answer(sorted(CPUS)) != []


def test_room_that_is_held_for_a_cycle_counts_in_its_own_flavor_alone(predict):
    observation = predict("""
        pods: false
        cluster: {levels: {host: 1}, node: {cpu: 3}}
        kueue:
          flavors: {a: {}, b: {}}
          queues: {strict: {flavors: [a], strict: true}, other: {flavors: [b]}}
        steps:
          - submit: {job: running, queue: strict}
          - submit: {job: head, pods: 3, queue: strict}
          - submit: {job: small, queue: other}
    """)
    assert {key.name: gang.state.value for key, gang in observation.gangs.items()} == {
        "running": "admitted",
        "head": "pending",
        "small": "admitted",
    }


def test_a_waiting_group_whose_pods_end_one_by_one_may_preempt(predict):
    observation = predict("""
        cluster: {levels: {host: 1}, node: {cpu: 1}}
        kueue: {queues: {main: {preempt: LowerPriority}}}
        steps:
          - submit: {job: low, priority: 1}
          - submit: {podgroup: high, roles: {workers: {pods: 2}}, priority: 2}
          - finish: high
    """)
    assert any("end one by one" in doubt for doubt in observation.doubts)


def test_victims_of_fair_sharing_that_stop_one_by_one_may_get_back_in(predict):
    observation = predict("""
        pods: false
        cluster: {levels: {host: 1}}
        kueue:
          gates: {PrioritizePreemptorWorkloads: true}
          config: {fairSharing: {preemptionStrategies: [LessThanOrEqualToFinalShare, LessThanInitialShare]}}
          cohorts: {lab: {quota: {cpu: 3}}}
          queues:
            early: {cohort: lab, quota: {cpu: 0}}
            late: {cohort: lab, quota: {cpu: 0}, reclaim: Any, weight: 2}
        steps:
          - submit: {job: small, queue: early}
          - submit: {job: large, pods: 2, queue: early}
          - submit: {job: whole, pods: 3, queue: late}
    """)
    assert any("stop one by one" in doubt for doubt in observation.doubts)


TWO_LOSE_A_NODE = """
    cluster: {{levels: [host], nodes: {{a: {{cpu: 2}}}}}}
    kueue: {{queues: {{main: {queue}}}}}
    steps:
      - submit: {{job: small, priority: 3}}
      - addNode: {{b: {{cpu: 1}}}}
      - submit: {{job: large, pods: 2, priority: 2}}
      - addNode: {{c: {{cpu: 1}}}}
      - submit: {{job: low, priority: 1}}
      - removeNode: a
"""


@pytest.mark.parametrize(("queue", "races"), [("{preempt: LowerPriority}", True), ("{}", False)])
def test_a_job_that_stops_first_may_preempt_for_the_room_that_another_is_about_to_leave(predict, queue, races):
    doubts = predict(TWO_LOSE_A_NODE.format(queue=queue)).doubts
    assert any("if it stops first" in doubt for doubt in doubts) is races


def test_a_job_may_be_mended_with_the_room_of_one_that_has_lost_the_same_node(predict):
    doubts = predict(TWO_LOSE_A_NODE.format(queue="{}")).doubts
    assert any(doubt.startswith("Job small finds a replacement") for doubt in doubts)


def test_a_drained_job_races_with_those_that_have_waited(predict):
    observation = predict("""
        pods: false
        cluster: {levels: {host: 1}, node: {cpu: 1}}
        steps:
          - submit: {job: drained}
          - submit: {job: waiting}
          - editQueue: {main: {stop: HoldAndDrain}}
          - editQueue: {main: {stop: null}}
    """)
    assert any("was drained" in doubt for doubt in observation.doubts)


def test_a_strict_head_whose_flavors_give_different_reasons_comes_to_rest(predict):
    observation = predict("""
        pods: false
        cluster: {levels: {host: 1}, node: {cpu: 2}}
        kueue:
          flavors: {a: {}, b: {}}
          queues: {main: {flavors: [a, b], strict: true}}
        steps:
          - submit: {job: running}
          - submit: {job: head, pods: 2}
    """)
    assert observation.gang("head").state.value == "pending"


def test_pods_that_are_sent_by_chance_go_where_they_went_in_a_real_run():
    job = {"pytorchjob": "train", "workers": 2, "master": {}, "group": True, "required": "rack"}
    data = {"name": "Chance", "cluster": {"levels": {"rack": 1, "host": 3}, "node": {"cpu": 1}}}
    system, plan = system_named("kueue"), make_plan(data | {"steps": [{"submit": job}]}, "chance", Path())

    def workers_after(witness):
        with ReferenceTarget(Options()).open(system, plan) as session:
            observation = [session.apply(step, witness) for step in plan.steps][-1]
        (gang,) = observation.gangs.values()
        return observation, gang, gang.pod_sets[-1]

    alone, gang, workers = workers_after(None)
    first, second = workers.pods
    swapped = replace(
        workers, pods=(replace(first, selector=second.selector), replace(second, selector=first.selector))
    )
    witness = replace(alone, gangs={gang.key: replace(gang, pod_sets=(*gang.pod_sets[:-1], swapped))})
    assert first.node != second.node
    assert [pod.node for pod in workers_after(witness)[2].pods] == [second.node, first.node]
