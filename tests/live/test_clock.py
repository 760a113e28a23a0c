"""The clock of live targets, over a real time that the test moves."""

import math
import time
from pathlib import Path

import pytest

import placecheck
from placecheck.targets.live.clock import Clock

SOURCE = Path(placecheck.__file__).parent
# What these time has nothing to do with the scheduler's pace: a dying process, throttling, a watch, leases and holds.
KEEP_REAL_TIME = {
    *("api", "own_manager", "client", "reflector", "watch_cache"),
    *("cluster_session", "leases", "sweep", "clock", "holds"),
}


@pytest.fixture
def passes(monkeypatch):
    """Lets real seconds pass."""
    real = [1000.0]
    monkeypatch.setattr(time, "monotonic", lambda: real[0])
    return lambda seconds: real.append(real.pop() + seconds)


@pytest.mark.parametrize(
    ("scale", "real_time", "quiet_period", "limit"),
    [(1, False, 2, 30), (4, False, 8, 120), (4, True, 2, 120)],
)
def test_a_scale_lengthens_limits_and_quiet_periods_unless_real_time_counts(
    passes, scale, real_time, quiet_period, limit
):
    clock = Clock()
    clock.set(scale, real_time=real_time)
    began, deadline = clock.now(), clock.deadline(30)
    passes(quiet_period)
    assert clock.now() - began == 2
    passes(limit - quiet_period)
    assert (clock.now(), clock.real(30)) == (deadline, limit)


def test_lifting_the_limits_leaves_quiet_periods_as_they_are(passes):
    clock = Clock()
    clock.set(math.inf)
    began, deadline = clock.now(), clock.deadline(10)
    passes(86_400)
    assert clock.now() - began == 86_400
    assert clock.now() < deadline < math.inf


def test_no_time_passes_during_a_hold_and_none_is_made_up_for(passes):
    clock = Clock()
    began = clock.now()
    for is_held, seconds in [(False, 1), (True, 60), (True, 60), (False, 2)]:
        clock.hold(is_held)
        passes(seconds)
    assert clock.now() - began == 3


def test_whatever_waits_for_the_scheduler_uses_this_clock():
    modules = [path for folder in ("targets/live", "systems", "chain") for path in (SOURCE / folder).rglob("*.py")]
    assert {path.stem for path in modules if "time.monotonic" in path.read_text()} <= KEEP_REAL_TIME
