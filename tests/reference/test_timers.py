"""The reference's timers for pods that are not ready: when they run out, and when and where a job comes back."""

import pytest

from placecheck.model.observation import State

ONE_SLOT = "cluster: {levels: {host: 1}, node: {cpu: 1}}"
JOB, BARE = "{job: train}", "{workload: train, podSets: {main: {}}}"


def scenario(waiting, *steps):
    return f"{ONE_SLOT}\nkueue: {{config: {{waitForPodsReady: {{{waiting}}}}}}}\nsteps: [{', '.join(steps)}]"


def standing(observation):
    gang = observation.gang("train")
    return gang.state, sum(gang.evictions.values())


@pytest.mark.parametrize("job", [JOB, BARE])
@pytest.mark.parametrize(
    ("strategy", "returns_at"),
    [
        # Each admission lasts for 100 s, and this is the end of the third backoff.
        ("backoffBaseSeconds: 10", 300 + 10 + 20 + 40),
        ("backoffBaseSeconds: 10, backoffMaxSeconds: 15", 300 + 10 + 15 + 15),
        ("backoffBaseSeconds: 50, backoffMaxSeconds: 15", 300 + 50 + 15 + 15),
        ("backoffBaseSeconds: 1000", 300 + 1000 + 2000 + 3600),
        ("backoffBaseSeconds: 1000, backoffMaxSeconds: 0", 300 + 1000 + 2000 + 4000),
    ],
)
def test_backoffs_double_up_to_their_cap(predict, job, strategy, returns_at):
    def after(seconds):
        waiting = f"timeout: 100s, requeuingStrategy: {{{strategy}}}"
        return standing(predict(scenario(waiting, f"submit: {job}", *[f"wait: {seconds / 4}"] * 4)))

    assert [after(returns_at - 1), after(returns_at)] == [(State.PENDING, 3), (State.ADMITTED, 3)]


@pytest.mark.parametrize(("timestamp", "winner"), [("Creation", "first"), ("Eviction", "third")])
def test_the_timestamp_says_whether_a_job_keeps_its_turn(predict, timestamp, winner):
    waiting = f"timeout: 100s, requeuingStrategy: {{timestamp: {timestamp}, backoffBaseSeconds: 10}}"
    submits = [f"submit: {{job: {name}}}" for name in ("first", "second", "third")]
    after = predict(scenario(waiting, *submits, "wait: 120", "finish: second"))
    assert after.gang(winner).state is State.ADMITTED


def test_a_job_has_its_old_age_back_once_it_is_admitted_again(predict):
    after = predict(f"""
        {ONE_SLOT}
        kueue:
          config: {{waitForPodsReady: {{timeout: 100s, requeuingStrategy: {{backoffBaseSeconds: 10}}}}}}
          queues: {{main: {{preempt: LowerPriority}}, closed: {{stop: Hold}}}}
        steps:
          - submit: {{job: old}}
          - submit: {{job: young, queue: closed}}
          - wait: 120
          - submit: {{job: urgent, priority: 9}}
          - editJob: {{job: young, queue: main}}
          - finish: urgent
    """)
    assert after.gang("old").state is State.ADMITTED


@pytest.mark.parametrize(
    ("recovery", "seconds", "evictions"),
    [("", 99, 0), ("", 100, 1), (", recoveryTimeout: 20s", 20, 1), (", recoveryTimeout: 0s", 1000, 0)],
)
def test_the_time_to_recover_is_the_time_to_start_unless_stated(predict, recovery, seconds, evictions):
    steps = [f"submit: {JOB}", "readyPods: train", "wait: 500", "kill: train/main/0", f"wait: {seconds}"]
    assert standing(predict(scenario(f"timeout: 100s{recovery}", *steps)))[1] == evictions


def test_a_workload_without_a_job_stays_once_it_is_said_to_be_ready(predict):
    after = predict(scenario("timeout: 100s", f"submit: {BARE}", "readyPods: train", "wait: 500"))
    assert standing(after) == (State.ADMITTED, 0)


@pytest.mark.parametrize(("retries", "state"), [(0, State.PENDING), (1, State.ADMITTED)])
def test_a_job_that_has_used_up_its_retries_does_not_come_back(predict, retries, state):
    waiting = f"timeout: 100s, requeuingStrategy: {{backoffLimitCount: {retries}, backoffBaseSeconds: 10}}"
    assert standing(predict(scenario(waiting, f"submit: {JOB}", "wait: 150"))) == (state, 1)


@pytest.mark.parametrize(("seconds", "evictions"), [(299, 0), (300, 1)])
def test_in_v1beta1_the_time_to_start_is_five_minutes(predict, seconds, evictions):
    text = scenario("enable: true", f"submit: {JOB}", f"wait: {seconds}")
    after = predict(text.replace("config: {", "config: {apiVersion: config.kueue.x-k8s.io/v1beta1, "))
    assert standing(after)[1] == evictions


def test_a_blocked_job_gets_the_place_that_was_found_before_its_wait(predict):
    after = predict("""
        cluster: {levels: {host: 2}, node: {cpu: 1}}
        kueue: {config: {waitForPodsReady: {blockAdmission: true}}}
        steps: [submit: {job: first}, submit: {job: train}, delete: first]
    """)
    assert [leaf[-1] for leaf in after.gang("train").pod_sets[0].places()] == ["h2"]
