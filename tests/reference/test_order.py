"""The answer does not depend on the order in which nodes are created."""

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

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
