"""Generated scenarios in which a pod needs more than its containers say: by its own resources, or its RuntimeClass."""

import random
from collections.abc import Mapping, Sequence
from dataclasses import replace

from hypothesis import strategies as st

from placecheck.kube.nodes import HOSTNAME
from placecheck.kube.objects import Obj
from placecheck.scenario.builders import Scenario
from placecheck.strategies._clusters import TAINT, clusters
from placecheck.strategies._draws import drawn, pick
from placecheck.strategies._scenarios import Shape
from placecheck.systems.kueue.timelines import Author

_STEPS = 8
_MOST_PODS = 3
# A pod has its class's `scheduling` when Kueue sees it, and a template has not.
_KINDS = ("job", "podgroup", "pod", "workload", "jobset", "podgroup", "pod")
# No drawn container requests more cpu than the least of these, as the API server demands.
_RESOURCES = ({"limits": {"cpu": 4}}, {"requests": {"cpu": 4}}, {"requests": {"cpu": 4}, "limits": {"cpu": 6}})
_CLASSES = ("pinned", "tolerant")


def _runtime_classes(draw: st.DrawFn, hosts: Sequence[str]) -> list[Obj]:
    pinned: Obj = {"scheduling": {"nodeSelector": {HOSTNAME: pick(draw, hosts)}}}
    tolerant: Obj = {
        "scheduling": {"tolerations": [{"key": TAINT, "operator": "Exists"}]},
        "overhead": {"podFixed": {"cpu": pick(draw, ("1", "500m"))}},
    }
    return [
        {"apiVersion": "node.k8s.io/v1", "kind": "RuntimeClass", "metadata": {"name": name}, "handler": name, **fields}
        for name, fields in zip(_CLASSES, (pinned, tolerant), strict=True)
    ]


def _pod_spec(draw: st.DrawFn) -> Obj:
    resources, runtime = {"resources": pick(draw, _RESOURCES)}, {"runtimeClassName": pick(draw, _CLASSES)}
    return pick(draw, (resources, runtime, resources | runtime))


@st.composite
def _scenarios(draw: st.DrawFn, gates: Mapping[str, bool]) -> Scenario:
    """Jobs make no pods, since kube-scheduler may rightly refuse those that Kueue has placed by their template."""
    some_nodes = clusters(min_nodes=3, max_nodes=5)
    shape = Shape(some_nodes, (_STEPS, _STEPS), _KINDS, gates, pods=False, eventful=False, edges=False)
    cluster = draw(shape.clusters)
    for node in cluster["nodes"].values():
        node["cpu"] = pick(draw, (12, 8, 16, 5))
    kueue = {"gates": dict(gates)}
    author = Author(draw, shape, cluster, kueue, ["cpu"])
    author.setting = replace(author.setting, most_pods=_MOST_PODS)
    for _ in range(_STEPS):
        author.submit()
        author.steps[-1]["submit"]["spec"] = _pod_spec(draw)
    manifests = _runtime_classes(draw, author.nodes)
    return Scenario(
        "Generated pod specs", pods=False, cluster=cluster, kueue=kueue, manifests=manifests, steps=author.steps
    )


def pod_specs(gates: Mapping[str, bool], count: int, dice: random.Random) -> list[Obj]:
    return drawn(_scenarios(gates), count, dice)
