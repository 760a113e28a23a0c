"""What the reference does, and declines to guess, when a job's time is up or the checks of its queue change."""

import pytest

from placecheck.errors import UnsupportedError
from placecheck.model.observation import State

LIMITED = "manifest: {metadata: {labels: {kueue.x-k8s.io/max-exec-time-seconds: '60'}}}"


@pytest.mark.parametrize(("seconds", "state"), [(39, State.ADMITTED), (40, State.PENDING)])
def test_only_the_time_of_its_admissions_counts(predict, seconds, state):
    after = predict(f"""
        steps:
          - submit: {{job: train, {LIMITED}}}
          - wait: 20
          - editWorkload: {{job: train, active: false}}
          - wait: 100
          - editWorkload: {{job: train, active: true}}
          - wait: {seconds}
    """)
    assert after.gang("train").state is state


def test_the_end_of_a_pod_groups_time_is_not_guessed(predict):
    with pytest.raises(UnsupportedError, match="maximum execution time"):
        predict(f"steps: [{{submit: {{podgroup: train, {LIMITED}}}}}, {{wait: 60}}]")


def test_losing_a_provisioning_check_is_not_guessed(predict):
    with pytest.raises(UnsupportedError, match="changing the checks"):
        predict("""
            kueue: {checks: {nodes: provisioning}, queues: {main: {checks: nodes}}}
            steps: [{submit: {job: train}}, {editQueue: {main: {checks: []}}}]
        """)
