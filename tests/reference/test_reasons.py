"""What the reference says beside its answer: why, and where chance could have given another."""

from placecheck.model.observation import Cause, State

RACKS = """
cluster:
  levels: [rack, host]
  nodes: {r1/a: {cpu: 5}, r2/b: {cpu: 3}, r3/c: {cpu: 9, taints: broken}}
"""
TWO_QUEUES = """
cluster: {levels: {rack: 1, host: 1}, node: {cpu: 1}}
kueue: {queues: {a: %(queue)s, b: %(queue)s}}
steps:
  - submit: {job: blocker, required: rack}
  - submit: {job: first, required: rack, queue: a}
  - submit: {job: second, required: rack, queue: b}
  - addNode: r1/late
"""


def test_an_admission_records_the_domain_that_won_and_its_room(predict):
    [reason] = predict(RACKS + "steps: [{submit: {job: train, pods: 2, required: rack}}]").gang("train").reasons
    assert (reason.cause, reason.pod_set) == (None, "main")
    assert reason.facts == {"flavor": "tas", "domain": ("r2",), "room": 3}


def test_a_fallback_records_each_level_that_was_too_small(predict):
    observation = predict("""
        cluster: {levels: {block: 1, rack: 2, host: 2}, node: {cpu: 1}}
        steps: [{submit: {job: train, pods: 3, preferred: host}}]
    """)
    *missed, chosen = observation.gang("train").reasons
    assert [reason.facts["level"] for reason in missed] == ["kubernetes.io/hostname", "placecheck.test/rack"]
    assert chosen.facts["domain"] == ("b1",)


def test_want_of_room_records_the_best_room_and_the_nodes_left_out(predict):
    [reason] = predict(RACKS + "steps: [{submit: {job: train, pods: 6, required: rack}}]").gang("train").reasons
    assert (reason.cause, reason.facts["wanted"], reason.facts["room"]) == (Cause.ROOM, 6, 5)
    [(obstacle, nodes)] = reason.facts["excluded"].items()
    assert "broken" in obstacle
    assert nodes == 1


def test_want_of_quota_records_the_resource_and_both_amounts(predict):
    observation = predict("""
        kueue: {queues: {main: {quota: {cpu: 3}}}}
        steps: [{submit: {job: early, pods: 2}}, {submit: {job: late, pods: 2}}]
    """)
    [reason] = observation.gang("late").reasons
    assert reason.cause is Cause.QUOTA
    assert reason.facts == {"flavor": "tas", "resource": "cpu", "wanted": 2000, "available": 1000}


def test_queues_of_no_cohort_race_for_a_new_node(predict):
    [doubt] = predict(TWO_QUEUES % {"queue": "{}"}).doubts
    assert "first" in doubt
    assert "second" in doubt


def test_a_doubt_outlasts_its_step(predict):
    race = TWO_QUEUES % {"queue": "{}"}
    assert predict(race + "  - finish: blocker").doubts[:1] == predict(race).doubts != ()


def test_queues_of_one_cohort_do_not_race(predict):
    observation = predict(TWO_QUEUES % {"queue": "{cohort: lab}"})
    assert observation.doubts == ()
    assert [observation.gang(name).state for name in ("first", "second")] == [State.ADMITTED, State.PENDING]


def test_the_end_of_a_backoff_is_in_doubt(predict):
    evicted = """
        kueue: {config: {waitForPodsReady: {timeout: 10s}}}
        steps: [{submit: {job: stuck}}, {wait: 11}, {wait: %d}]
    """
    assert predict(evicted % 5).doubts == ()
    [doubt] = predict(evicted % 60).doubts
    assert "stuck comes back from its backoff" in doubt


def test_pods_without_indexes_get_their_slots_by_chance(predict):
    observation = predict("""
        cluster: {levels: {rack: 2, host: 2}, node: {cpu: 1}}
        steps:
          - submit: {job: indexed, pods: 2, required: rack}
          - submit: {job: plain, pods: 2, required: rack, indexed: false}
    """)
    assert [observation.gang(name).pod_sets[0].ranks_by_chance for name in ("indexed", "plain")] == [False, True]
