"""Each of the autoscaler's rules, firing and holding."""

import json

import pytest

from placecheck.jobs.provisioning import new_request, new_template
from placecheck.kube.objects import new_condition

ROOM = "cluster: {levels: {host: 2}, node: {cpu: 2}}\n"
PROVISIONED = {"status": {"conditions": [new_condition("Provisioned", True, 0, "CapacityIsFound")]}}
REFUSED = {"status": {"conditions": [new_condition("Provisioned", False, 0, "CapacityIsNotFound")]}}
FAILED = {"status": {"conditions": [new_condition("Failed", True, 0, "CapacityIsNotFound")]}}
BACKLOG = "{submit: {backlog: b, requests: 3}}"


def log(*loops):
    entries = [
        {"number": number, "pods": True}
        if each == "pods"
        else {"number": number, "checked": [f"default/b-{n}" for n in each]}
        for number, each in enumerate(loops, 1)
    ]
    return {"spec": {"loops": entries}}


def test_a_request_that_does_not_fit_alone_is_provisioned(spoil):
    text = ROOM + "steps: [{submit: {request: a, pods: 5}}]"
    assert (spoil(text), spoil(text, a=PROVISIONED)) == ([], ["bookings-fit"])


def test_booked_room_is_promised_again(spoil):
    text = ROOM + "steps: [{submit: {request: a, pods: 3}}, {submit: {request: b, pods: 2}}]"
    assert (spoil(text), spoil(text, b=PROVISIONED)) == ([], ["bookings-fit"])


def test_bookings_that_have_lost_their_room_do_not_count(spoil):
    steps = "steps: [{submit: {request: a, pods: 4}}, {removeNode: h2}, {submit: {request: b}}]"
    assert spoil(ROOM + steps, b=PROVISIONED) == []


@pytest.mark.parametrize("refusal", [REFUSED, FAILED])
def test_a_request_that_fits_is_refused(spoil, refusal):
    text = ROOM + "steps: [{submit: {request: a, pods: 3}}, {submit: {request: b}}]"
    assert (spoil(text), spoil(text, b=refusal)) == ([], ["certain-fit"])


def test_a_bad_packing_may_refuse_what_fits(spoil):
    steps = "steps: [{submit: {request: a, pods: 2}}, {submit: {request: b, resources: {cpu: 2}}}]"
    assert spoil(ROOM + steps, b=REFUSED) == spoil(ROOM + steps, b=PROVISIONED) == []


def test_a_verdict_that_is_given_is_not_blamed(run):
    template = new_template(
        "t", "default", {"spec": {"containers": [{"name": "c", "resources": {"limits": {"cpu": 1}}}]}}
    )
    given = json.dumps([template, new_request({"name": "a"}, [("t", 5)], {}) | PROVISIONED])
    assert (
        run(f"{ROOM}steps: [{{apply: {given}}}, {{submit: {{request: b}}, expect: {{b: pending}}}}]").outcome
        == "passed"
    )


def test_unlike_bookings_excuse_no_request_that_waits(run):
    steps = "{submit: {request: a}}, {submit: {request: b, resources: {cpu: 2}}}"
    result = run(f"{ROOM}steps: [{steps}, {{submit: {{request: c, pods: 9}}, expect: {{c: admitted}}}}]")
    assert result.outcome == "failed"


def test_an_old_refusal_is_not_blamed_for_new_room(spoil):
    steps = "steps: [{submit: {request: a, pods: 4}}, {submit: {request: b}}, {delete: a}, {advance: 10}]"
    assert spoil(ROOM + steps) == []


def test_a_request_without_an_answer(spoil):
    assert spoil(ROOM + "steps: [{submit: {request: a}}]", a={"status": None}, log=log()) == ["no-verdict"]


@pytest.mark.parametrize(
    ("switches", "loops", "broken"),
    [
        ("{}", [[0], [1], [2]], []),
        ("{}", [[0, 1], [2]], ["batch-size"]),
        ("{batching: true, batchSize: 2}", [[0, 1], [2]], []),
        ("{batching: true, batchSize: 2}", [[0, 1, 2]], ["batch-size"]),
        ("{batching: true, batchSize: 2}", [[0], [1], [2]], ["batch-saves-loops"]),
    ],
)
def test_the_loops_of_a_backlog(spoil, switches, loops, broken):
    assert spoil(f"{ROOM}autoscaler: {switches}\nsteps: [{BACKLOG}]", log=log(*loops)) == broken


def test_retries_may_take_the_rest_of_each_batch(spoil):
    text = f"{ROOM}autoscaler: {{batching: true, batchSize: 2}}\nsteps: [{BACKLOG}]"
    assert spoil(text, log=log([0, 7], [1, 8], [2])) == []


@pytest.mark.parametrize(
    ("loops", "broken"), [([[0], "pods", [1], [2]], []), ([[0], [1], [2], "pods"], ["pods-get-a-loop"])]
)
def test_a_pending_pod_gets_a_loop(run, spoil, loops, broken, monkeypatch):
    # The reference's kube-scheduler writes no condition on a pod that it cannot place.
    monkeypatch.setattr("placecheck.systems.autoscaler.rules.pace.condition", lambda *_: {"reason": "Unschedulable"})
    steps = f"steps: [{{startPod: {{pod: p, resources: {{cpu: 3}}}}}}, {BACKLOG}]"
    assert spoil(ROOM + steps, log=log(*loops)) == broken


@pytest.mark.parametrize(
    ("claim", "holds"),
    [
        ("b: {winners: 3}", True),
        ("b: {winners: [0, 2]}", False),
        ("b: {loops: 3}", True),
        ("b: {loops: 1}", False),
        ("b-0: {conditions: {Provisioned: true, Failed: null}}", True),
        ("b-0: {conditions: {Provisioned: CapacityIsNotFound}}", False),
        ("b-0: {conditions: {Failed: false}}", False),
        ("b-0: {conditions: {Accepted: null}}", False),
    ],
)
def test_expectations_about_requests(run, claim, holds):
    result = run(f"{ROOM}steps: [{{submit: {{backlog: b, requests: 3}}, expect: {{{claim}}}}}]")
    assert result.outcome == ("passed" if holds else "failed")


@pytest.mark.parametrize(("value", "state"), [(-11, "admitted"), (-10, "pending")])
def test_a_pod_without_a_class_is_expendable_by_the_global_default(run, value, state):
    result = run(f"""
        cluster: {{levels: {{host: 1}}, node: {{cpu: 2}}}}
        manifests:
          - apiVersion: scheduling.k8s.io/v1
            kind: PriorityClass
            metadata: {{name: spare}}
            value: {value}
            globalDefault: true
          - apiVersion: v1
            kind: Pod
            metadata: {{name: filler}}
            spec: {{nodeName: h1, containers: [{{name: main, image: pause, resources: {{requests: {{cpu: 2}}}}}}]}}
        steps: [{{submit: {{request: a, pods: 2}}}}]
    """)
    assert result.observations[-1].gang("a").state == state
