"""Generated scenarios in which jobs claim devices, and vie for the quota in which those count."""

import random
from collections.abc import Mapping
from dataclasses import replace

from hypothesis import strategies as st

from placecheck.kube.devices import DEVICE_API, TEMPLATE
from placecheck.kube.objects import Obj
from placecheck.scenario.builders import Scenario
from placecheck.strategies._clusters import clusters
from placecheck.strategies._draws import one_in, pick
from placecheck.strategies._scenarios import Shape
from placecheck.systems.kueue.devices.mappings import EXTENDED_RESOURCES, SOURCE_GATES
from placecheck.systems.kueue.lifecycles import playable
from placecheck.systems.kueue.timelines import Author

_STEPS = 8
_MOST_PODS = 3
_KINDS = ("job", "jobset", "mpijob", "podgroup", "pytorchjob", "trainjob", *("workload", "job") * 3)
_DRIVER = "gpu.example.com"
_CHIPS, _NICS, _MEMORY = "example.com/chips", "example.com/nics", "example.com/gpu-memory"
# Every generated node has some of each.
_EXTENDED = ("example.com/a", "example.com/b")
_COUNTER = {"name": "memory", "driver": _DRIVER, "deviceSelector": {"cel": {"expression": "true"}}}
# All cases have the same, which spares a live Kueue restarts. The class `stray` has none.
_MAPPINGS = [
    {"name": _CHIPS, "deviceClassNames": ["gpu", "tpu"]},
    {"name": _NICS, "deviceClassNames": ["nic"]},
    {"name": _MEMORY, "deviceClassNames": ["partition"], "sources": [{"counter": _COUNTER}]},
]
_POLICIES: tuple[Obj, ...] = ({}, {"preempt": "LowerPriority"}, {"strict": True}, {"preempt": "LowerPriority"})
_SELECTORS = (
    f"device.attributes['{_DRIVER}'].model == 'large'",
    f"device.capacity['{_DRIVER}'].memory.compareTo(quantity('4')) < 0",
    f"device.driver == '{_DRIVER}'",
    f"has(device.attributes['{_DRIVER}'].unheard)",
    f"device.attributes['{_DRIVER}'].unheard == 1",
)


def _slice(draw: st.DrawFn, node: str) -> Obj:
    """Not all have counters, which only the API server of Kubernetes 1.34 takes in this form."""
    has_counters = draw(st.booleans())

    def device(number: int) -> Obj:
        memory = {"memory": {"value": str(pick(draw, (1, 2, 4)))}}
        counters = {"consumesCounters": [{"counterSet": "card", "counters": memory}]} if has_counters else {}
        attributes = {"model": {"string": pick(draw, ("large", "small"))}}
        return {"name": f"device-{number}", "attributes": attributes, "capacity": memory, **counters}

    pool = {"name": node, "generation": 1, "resourceSliceCount": 2 if one_in(draw, 10) else 1}
    devices = [device(number) for number in range(pick(draw, (4, 2, 6)))]
    spec: Obj = {"driver": _DRIVER, "nodeName": node, "pool": pool, "devices": devices}
    if has_counters:
        spec["sharedCounters"] = [{"name": "card", "counters": {"memory": {"value": "8"}}}]
    return {"apiVersion": DEVICE_API, "kind": "ResourceSlice", "metadata": {"name": node}, "spec": spec}


def _request(draw: st.DrawFn, name: str) -> Obj:
    """Now and then one that Kueue cannot count."""
    exactly: Obj = {"deviceClassName": pick(draw, ("gpu", "partition", "nic", "partition"))}
    if one_in(draw, 12):
        return {"name": name, "firstAvailable": [{"name": "either", **exactly}]}
    if one_in(draw, 12):
        return {"name": name, "exactly": exactly | {"allocationMode": "All"}}
    if draw(st.booleans()):
        exactly["count"] = pick(draw, (2, 1, 3))
    if draw(st.booleans()):
        exactly["selectors"] = [{"cel": {"expression": pick(draw, (*_SELECTORS[:3], *_SELECTORS))}}]
    return {"name": name, "exactly": exactly}


def _template(draw: st.DrawFn, name: str) -> Obj:
    requests = [_request(draw, each) for each in ("first", "second")[: 1 + one_in(draw, 3)]]
    spec = {"spec": {"devices": {"requests": requests}}}
    return {"apiVersion": DEVICE_API, "kind": TEMPLATE, "metadata": {"name": name}, "spec": spec}


def _device_classes(draw: st.DrawFn) -> Obj:
    """No two provide one resource, as it would turn on the clock which of them is younger."""
    classes: Obj = {name: {} for name in ("gpu", "tpu", "nic", "partition", "stray")}
    providers = pick(draw, (("gpu", "tpu"), ("gpu", "stray"), ("nic",), ("tpu", "partition"), ()))
    return classes | {name: {"provides": resource} for name, resource in zip(providers, _EXTENDED, strict=False)}


def _queues(draw: st.DrawFn) -> Obj:
    def queue() -> Obj:
        quota = {name: pick(draw, (8, 4, 6, 12)) for name in (_CHIPS, _NICS, _EXTENDED[1])}
        policy = pick(draw, _POLICIES)
        return {"quota": quota | {_MEMORY: pick(draw, (24, 12))}, **policy}

    if one_in(draw, 3):
        return {name: queue() | {"cohort": "lab", "reclaim": "Any"} for name in ("main", "other")}
    return {"main": queue()}


class _DeviceAuthor(Author):
    """Draws jobs that ask for devices in each of the ways that there are."""

    def _claim(self) -> Obj:
        """Mostly of a template that exists."""
        if one_in(self.draw, 12):
            return {"name": "own", "resourceClaimName": "shared"}
        return {"name": "own", "resourceClaimTemplateName": pick(self.draw, (*("one", "two") * 5, "missing"))}

    def _init_container(self) -> Obj:
        """Now and then a sidecar, or one that states only a limit."""
        amounts = {pick(self.draw, _EXTENDED): pick(self.draw, (1, 3))}
        resources = {"limits": amounts} if one_in(self.draw, 4) else {"requests": amounts, "limits": amounts}
        sidecar = {"restartPolicy": "Always"} if one_in(self.draw, 6) else {}
        return {"name": "load", "image": "pause", "resources": resources, **sidecar}

    def submit(self) -> None:
        super().submit()
        job, draw = self.steps[-1]["submit"], self.draw
        way = pick(draw, ("counted", "template", "extended", "counted", "template", "mixed", "none"))
        if way in ("counted", "mixed"):
            classes = pick(draw, (["gpu"], ["tpu"], ["gpu", "tpu"], ["gpu", "nic"], ["gpu"], ["nic"], ["stray"]))
            job["devices"] = {name: pick(draw, (1, 2, 1, 3)) for name in classes}
        if way == "template":
            job["spec"] = {"resourceClaims": [self._claim()]}
        if way in ("extended", "mixed"):
            job["resources"] = job["resources"] | {pick(draw, _EXTENDED): pick(draw, (1, 2))}
        if way == "extended" and draw(st.booleans()):
            job["spec"] = {"initContainers": [self._init_container()]}

    def event(self) -> None:
        (self.end_job if self.jobs and one_in(self.draw, 4) else self.submit)()


@st.composite
def _scenarios(draw: st.DrawFn, gates: Mapping[str, bool]) -> Scenario:
    pods = one_in(draw, 3)
    shape = Shape(clusters(min_nodes=3, max_nodes=5), (_STEPS, _STEPS), _KINDS, gates, pods, eventful=True, edges=False)
    cluster = draw(shape.clusters)
    for node in cluster["nodes"].values():
        # Quota is to run out sooner than room.
        node |= {name: pick(draw, (8, 4, 12)) for name in ("cpu", *_EXTENDED)}
    kueue = {
        # These are off by default before v0.19.
        "gates": {**gates, EXTENDED_RESOURCES: True, SOURCE_GATES["counter"]: True},
        "config": {"resources": {"deviceClassMappings": _MAPPINGS}},
        "deviceClasses": _device_classes(draw),
        "queues": _queues(draw),
    }
    author = _DeviceAuthor(draw, shape, cluster, kueue, ["cpu"], most_pods=_MOST_PODS)
    author.setting = replace(author.setting, most_pods=_MOST_PODS)
    manifests = [_slice(draw, author.nodes[0]), _template(draw, "one"), _template(draw, "two")]
    while len(author.steps) < _STEPS:
        author.event()
    return Scenario(
        "Generated claims",
        needs=[{"since": "v0.18.0"}],
        pods=pods,
        cluster=cluster,
        kueue=kueue,
        manifests=manifests,
        steps=author.steps,
    )


def claims(gates: Mapping[str, bool], count: int, dice: random.Random) -> list[Obj]:
    """So many scenarios, in each of which most jobs come to run."""
    return playable(_scenarios(gates), count, dice)
