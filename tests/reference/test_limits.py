"""What the reference does not model is named, and gets no answer."""

import pytest

from placecheck.errors import UnsupportedError
from placecheck.model.observation import State

ONE_JOB = "steps: [{submit: {job: train, required: rack}}]\n"
MULTIKUEUE = """
manifests:
  - apiVersion: kueue.x-k8s.io/v1beta2
    kind: AdmissionCheck
    metadata: {name: elsewhere}
    spec: {controllerName: kueue.x-k8s.io/multikueue}
"""
# By the words that name it.
UNMODELLED = {
    "preemptionStrategies must be": ONE_JOB + "kueue: {config: {fairSharing: {preemptionStrategies: []}}}",
    "a change to the admissionMode of ClusterQueue": """
        kueue: {config: {admissionFairSharing: {}}}
        steps: [{editQueue: {main: {byUsage: true}}}]
    """,
    "MultiKueue (AdmissionCheck elsewhere)": ONE_JOB + MULTIKUEUE,
    "integrations.frameworks lacks batch/job": ONE_JOB + "kueue: {config: {integrations: {frameworks: [pod]}}}",
    "does not start with these settings": ONE_JOB + "kueue: {gates: {TASFailedNodeReplacement: false}}",
    "Kueue deletes a job that it deactivates": """
        kueue:
          config:
            waitForPodsReady: {requeuingStrategy: {backoffLimitCount: 0}}
            objectRetentionPolicies: {workloads: {afterDeactivatedByKueue: 1h}}
        steps: [submit: {job: train}, wait: 3600, wait: 3600]
    """,
    "feature gate FromTheFuture=false": ONE_JOB + "kueue: {gates: {FromTheFuture: false}}",
    "did you mean TASBalancedPlacement?": ONE_JOB + "kueue: {gates: {TASBalancedPlacment: true}}",
    "feature gate PriorityBoost=true": ONE_JOB + "kueue: {gates: {PriorityBoost: true}}",
    "kueue.x-k8s.io/podset-near-the-door": """
        steps: [{submit: {job: train, annotations: {kueue.x-k8s.io/podset-near-the-door: "true"}}}]
    """,
}


@pytest.mark.parametrize("words", UNMODELLED)
def test_unmodelled_input_is_named(predict, words):
    with pytest.raises(UnsupportedError) as refusal:
        predict(UNMODELLED[words])
    assert words in str(refusal.value)


def test_all_unknown_gates_are_named_at_once(predict):
    with pytest.raises(UnsupportedError, match=r"First=true.*Second=true"):
        predict(ONE_JOB + "kueue: {gates: {First: true, Second: true}}")


@pytest.mark.parametrize(
    "section",
    [
        "{gates: {PriorityBoost: false}}",
        "{gates: {LocalQueueMetrics: true}}",
        "{config: {apiVersion: config.kueue.x-k8s.io/v1beta1, fairSharing: {enable: false}}}",
    ],
)
def test_a_switch_that_changes_no_answer_is_let_through(predict, section):
    assert predict(f"{ONE_JOB}kueue: {section}").gang("train").state is State.ADMITTED
