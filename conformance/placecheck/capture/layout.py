"""A cluster's nodes as the `cluster` section of a scenario, and what becomes of them as steps."""

from collections.abc import Collection, Iterator, Mapping, Sequence
from statistics import mode

from placecheck.kube.nodes import HOSTNAME, Node
from placecheck.kube.objects import Obj
from placecheck.kube.quantity import Resources, add, amount, spell
from placecheck.kube.selectors import spell_taint
from placecheck.model.observation import Observation, Pod
from placecheck.scenario.cluster import DEFAULT_ALLOCATABLE, Cluster

# These follow from a node's being cordoned or not ready.
_IMPLIED_TAINTS = tuple(f"node.kubernetes.io/{each}" for each in ("not-ready", "unreachable", "unschedulable"))


def spelled(resources: Resources) -> dict[str, str]:
    """Exactly, and as people write it where that is exact."""
    written = {}
    for name, value in resources.items():
        text = spell(name, value)
        if amount(name, text) != value:
            text = f"{value}m" if name == "cpu" else str(value)
        written[name] = text
    return written


def _taints(node: Node) -> list[str]:
    implied = () if node.usable else _IMPLIED_TAINTS
    return [spell_taint(each) for each in node.taints if each["key"] not in implied]


def requests_in(cost: Resources) -> dict[str, str]:
    """Spelled, and without the slot that a pod takes."""
    return spelled({name: value for name, value in cost.items() if name != "pods"})


class Layout:
    def __init__(self, observations: Sequence[Observation], lasting: Collection[Pod]) -> None:
        """`lasting` are the pods of others that are there from first to last. Each node gets one for all of its own."""
        first = observations[0]
        nodes = list({id(node): node for each in observations for node in each.nodes.values()}.values())
        hierarchies = [[level for level in pool.levels if level != HOSTNAME] for pool in first.pools.values()]
        shared = [
            levels
            for levels in hierarchies
            if all("/" in level and all(node.labels.get(level) for node in nodes) for level in levels)
        ]
        self.levels: list[str] = max(shared, key=len, default=[])
        self._used: dict[str | None, Resources] = {}
        for pod in lasting:
            add(self._used.setdefault(pod.node, {}), pod.cost)
        self._resources = list(
            dict.fromkeys([*DEFAULT_ALLOCATABLE, *(name for each in nodes for name in each.allocatable)])
        )
        rooms = [self._room(node) for node in first.nodes.values()]
        self._usual = {name: mode(room.get(name) for room in rooms) for name in self._resources}
        self.section: Obj = {
            "levels": [*self.levels, "host"],
            "node": {name: value for name, value in self._usual.items() if value or name in DEFAULT_ALLOCATABLE},
            "nodes": {
                self._path(node): self._fields(node, used=True) for node in sorted(first.nodes.values(), key=self._path)
            },
        }

    def _room(self, node: Node) -> dict[str, str]:
        room = dict(node.allocatable)
        if "pods" in room and node.name in self._used:
            room["pods"] = max(room["pods"] - self._used[node.name]["pods"] + 1, 0)
        return spelled(room)

    def _path(self, node: Node) -> str:
        return "/".join([*node.values(self.levels), node.name])

    def _labels(self, node: Node) -> dict[str, str | None]:
        own: dict[str, str | None] = {key: value for key, value in node.labels.items() if key not in self.levels}
        if own.setdefault(HOSTNAME, None) == node.name:
            del own[HOSTNAME]
        return own

    def _fields(self, node: Node, *, used: bool = False) -> Obj:
        room = self._room(node)
        fields: Obj = {name: room.get(name) for name in self._resources if room.get(name) != self._usual[name]}
        stated = {"labels": self._labels(node), "taints": _taints(node), "cordoned": node.cordoned}
        fields |= {name: value for name, value in stated.items() if value} | ({} if node.ready else {"ready": False})
        if used and node.name in self._used:
            fields["used"] = requests_in(self._used[node.name])
        return fields

    def steps(self, old: Mapping[str, Node], new: Mapping[str, Node]) -> Iterator[Obj]:
        if added := {self._path(node): self._fields(node) for name, node in new.items() if name not in old}:
            yield {"addNode": added}
        verbs: dict[str, list[str]] = {}
        for name, node in new.items():
            was = old.get(name, node)
            if (was.labels, was.allocatable, _taints(was)) != (node.labels, node.allocatable, _taints(node)):
                yield self._changed(was, node)
            if was.cordoned != node.cordoned:
                verbs.setdefault("cordon" if node.cordoned else "uncordon", []).append(name)
            if was.ready != node.ready:
                verbs.setdefault("recoverNode" if node.ready else "failNode", []).append(name)
        if gone := [name for name in old if name not in new]:
            verbs["removeNode"] = gone
        yield from ({verb: names} for verb, names in verbs.items())

    def _changed(self, was: Node, node: Node) -> Obj:
        before, now = _taints(was), _taints(node)
        if (was.labels, was.allocatable) == (node.labels, node.allocatable):
            if not now:
                return {"untaint": node.name}
            if set(before) < set(now):
                return {"taint": {node.name: [each for each in now if each not in before]}}
        return {"apply": Cluster(self.section).explicit({self._path(node): self._fields(node)})}
