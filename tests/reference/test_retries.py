"""Changes after which a waiting workload is tried again, or is not."""

import pytest

from placecheck.errors import UnsupportedError

KATA = "apiVersion: node.k8s.io/v1, kind: RuntimeClass, metadata: {name: kata}, handler: kata"


def test_a_new_overhead_for_an_admitted_job_is_not_modelled(predict):
    with pytest.raises(UnsupportedError, match="a change to RuntimeClass kata does to Job train"):
        predict(f"""
            manifests: [{{{KATA}}}]
            steps:
              - submit: {{job: train, spec: {{runtimeClassName: kata}}}}
              - apply: {{{KATA}, overhead: {{podFixed: {{cpu: 1}}}}}}
        """)


def test_a_borrower_does_not_get_the_quota_of_an_admission_that_cannot_be_written(predict):
    """As on v0.19.2, it is preempted once and then waits."""
    seen = predict("""
        kueue: {queues: {main: {cohort: c, quota: {cpu: 2}, reclaim: Any}, other: {cohort: c, quota: {cpu: 0}}}}
        steps:
          - submit: {job: low, queue: other}
          - submit: {workload: high, podSets: {main: {pods: 2}}, slices: {host: 3}}
    """)
    assert (seen.gang("low").state, seen.gang("low").evictions) == ("pending", {"Preempted": 1})
