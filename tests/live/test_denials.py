"""A webhook's denial is a refusal, whatever status it comes with."""

from types import SimpleNamespace

import pytest

from placecheck.kube.objects import RefusedError, key_of
from placecheck.model.registry import system_named
from placecheck.targets.live import api as api_module
from placecheck.targets.live.api import ClusterApi
from placecheck.targets.live.client import HttpError

NODE = {"apiVersion": "v1", "kind": "Node", "metadata": {"name": "a"}}


def patch_answered_with(monkeypatch, message):
    def request(*_):
        raise HttpError(404, message)

    monkeypatch.setattr(api_module, "WatchCache", lambda *_: {key_of(NODE): NODE})
    api = ClusterApi(SimpleNamespace(request=request), system_named("kueue").schemas, lambda: None)
    api.patch(key_of(NODE), {"metadata": {"finalizers": None}})


def test_only_the_api_servers_own_404_means_that_the_object_has_gone(monkeypatch):
    patch_answered_with(monkeypatch, 'nodes "a" not found')
    with pytest.raises(RefusedError, match="owner not found"):
        patch_answered_with(monkeypatch, 'admission webhook "m.kb.io" denied the request: owner not found')
