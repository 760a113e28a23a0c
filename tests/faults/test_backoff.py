"""How long a run waits for a write that has been refused."""

import pytest

from placecheck.model.faults import Effect, WriteFault
from placecheck.targets.live.proxy.armed import Armed


@pytest.mark.parametrize(
    ("refused_at", "over_at"),
    [
        pytest.param({"a": [1]}, 1, id="once"),
        pytest.param({"a": [1, 2, 4, 8]}, 16, id="doubling"),
        pytest.param({"a": [1, 2, 4, 8], "b": [1, 2, 4, 8]}, 16, id="two objects in each try"),
        pytest.param({"a": [1, 2, 4, 8, 8, 8]}, 40, id="events bring two tries forward"),
        pytest.param({"a": [1], "b": [2], "c": [4]}, 7, id="another object in each try"),
        pytest.param({"a": list(range(1, 101))}, 199, id="no backoff"),
    ],
)
def test_the_wait_covers_the_next_try(refused_at, over_at):
    met_at = sorted(time for times in refused_at.values() for time in times)
    assert Armed(WriteFault(Effect.FAIL, "Pod"), met_at, refused_at).over_at == over_at
