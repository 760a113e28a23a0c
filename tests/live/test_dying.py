"""A server drops its connections a moment before it can be seen to be dead."""

from types import SimpleNamespace

import pytest

from placecheck.errors import TargetError
from placecheck.model.registry import system_named
from placecheck.targets.live import api as api_module
from placecheck.targets.live.api import DYING_SECONDS, ClusterApi

SCHEMAS = {"Node": system_named("kueue").schemas["Node"]}
NODE = {"apiVersion": "v1", "kind": "Node", "metadata": {"name": "a"}}


class Clock:
    now = 0.0

    def monotonic(self):
        return self.now

    def sleep(self, seconds):
        self.now += seconds


@pytest.mark.parametrize(
    ("seen_dead_at", "message"),
    [(0, "etcd exited"), (DYING_SECONDS / 2, "etcd exited"), (float("inf"), "connection reset")],
    ids=["reaped", "not yet reaped", "alive"],
)
def test_a_broken_connection_is_put_down_to_the_server_that_died(monkeypatch, seen_dead_at, message):
    def request(*_):
        raise TargetError("connection reset")

    def check_alive():
        if clock.now >= seen_dead_at:
            raise TargetError("etcd exited")

    monkeypatch.setattr(api_module, "time", clock := Clock())
    monkeypatch.setattr(api_module, "WatchCache", lambda *_: None)
    api = ClusterApi(SimpleNamespace(request=request), SCHEMAS, check_alive)
    with pytest.raises(TargetError, match=message):
        api.create(NODE)
    assert clock.now == pytest.approx(min(seen_dead_at, DYING_SECONDS), abs=0.1)
