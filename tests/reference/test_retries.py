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
