"""Steps that change a node, a pod, a job or a Workload that exists."""

import pytest

from placecheck.errors import InputError
from placecheck.model.observation import State


def test_editing_a_failed_node_does_not_recover_it(predict):
    after = predict("steps: [{failNode: r1-h1}, {editNode: {r1-h1: {cpu: 2, memory: null, labels: {rack: r2}}}}]")
    node = after.nodes["r1-h1"]
    assert (node.ready, node.labels["placecheck.test/rack"]) == (False, "r2")
    assert node.allocatable == {"cpu": 2000, "pods": 110}


def test_a_pod_that_shrinks_lets_a_waiting_job_in(predict):
    after = predict("""
        cluster: {levels: [host], nodes: {a: {cpu: 2, used: {cpu: 2}}}}
        steps: [{submit: {job: train}}, {resizePod: {pod: used-a, resources: {cpu: 1}}}]
    """)
    assert after.gang("train").state is State.ADMITTED


@pytest.mark.parametrize(
    ("step", "words"),
    [
        ("editNode: {r1-h1: {}}", "changes nothing"),
        ("editNode: {r1-h1: {ready: false}}", "unknown field 'ready'"),
        ("editNode: {r1-h9: {cpu: 1}}", "unknown node"),
        ("resizePod: {pod: p, resources: {nvidia.com/gpu: 1}}", "only cpu and memory"),
        ("resizePod: {pod: p, resources: {cpu: 0}}", "from Burstable to BestEffort"),
    ],
)
def test_an_edit_that_cannot_be_made_is_an_error(predict, step, words):
    with pytest.raises(InputError, match=words):
        predict(f"steps: [{{startPod: {{pod: p, node: r1-h1}}}}, {{{step}}}]")
