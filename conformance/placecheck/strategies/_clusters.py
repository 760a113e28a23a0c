"""Clusters of 1 to 4 levels, with names that share prefixes, repeat across levels, and sort unlike their numbers."""

import copy
from collections.abc import Sequence

from hypothesis import strategies as st

from placecheck.kube.objects import Obj
from placecheck.strategies._draws import one_in, pick, require_range

# Every node has its own amount of each. Jobs that use different ones do not crowd each other out, so one cluster
# serves for many tight decisions.
RESOURCES = ("cpu", "nvidia.com/gpu", *(f"example.com/{letter}" for letter in "abcdef"))
POOLS = ("x", "y")
TAINT = "busy"

_LEVELS = (["rack", "host"], ["block", "rack", "host"], ["host"], ["zone", "block", "rack", "host"])
_DOMAINS = (("r1", "r2", "r3"), ("r1", "r10", "r2"))
_HOSTS = (*(f"n{n}" for n in (1, 2, 10, 11, 3, 4, 5, 6, 7)), "node-2", "node-10", *(f"m-{n}" for n in range(53)))
_AMOUNTS = (1, 2, 3, 4, 0, 6, 8, 5, 1, 2, 7, 12)
# A cluster has one kind of odd node at most, so that a fault which one kind provokes does not hide the others.
_ODDITIES: tuple[Sequence[Obj], ...] = (
    [{}],
    [{"cpu": "500m"}, {"cpu": "1500m"}],
    [{"pods": count} for count in (2, 1, 3, 0)],
    [{"used": dict.fromkeys(RESOURCES, 1)}, {"used": {"cpu": 1}}],
    [{"used": dict.fromkeys(RESOURCES, 20)}],
    [{"taints": f"{TAINT}:{effect}"} for effect in ("NoSchedule", "NoExecute", "PreferNoSchedule")],
    [{"ready": False}, {"cordoned": True}],
    [{"cpu": "1T"}],
)


@st.composite
def node_fields(draw: st.DrawFn, oddities: Sequence[Obj] = _ODDITIES[0]) -> Obj:
    node: Obj = {name: pick(draw, _AMOUNTS) for name in RESOURCES}
    node["labels"] = {"pool": pick(draw, POOLS)}
    return node | copy.deepcopy(pick(draw, oddities)) if one_in(draw, 3) else node


def parents(levels: Sequence[str], domains: Sequence[str] = _DOMAINS[0]) -> st.SearchStrategy[tuple[str, ...]]:
    """The path above a host. The higher a level, the fewer domains it has, so that they do not all hold one node."""
    choices = [domains[: 3 if len(levels) == 2 else 2] for _ in levels[:-1]]
    return st.tuples(*map(st.sampled_from, choices))


@st.composite
def _clusters(draw: st.DrawFn, min_nodes: int, max_nodes: int) -> Obj:
    levels, domains = pick(draw, _LEVELS), pick(draw, _DOMAINS)
    hosts = (*_HOSTS[: max(max_nodes, 11)], *(domains if one_in(draw, 6) else ()))
    node = st.tuples(st.sampled_from(hosts), parents(levels, domains), node_fields(pick(draw, _ODDITIES)))
    nodes = draw(st.lists(node, min_size=min_nodes, max_size=max_nodes, unique_by=lambda each: each[0]))
    return {"levels": list(levels), "nodes": {"/".join((*above, name)): fields for name, above, fields in nodes}}


def clusters(*, min_nodes: int = 1, max_nodes: int = 12) -> st.SearchStrategy[Obj]:
    """A `cluster` section. Some nodes are empty, huge, overfilled, tainted, short of pod slots, or out of service."""
    require_range("nodes", min_nodes, max_nodes, len(_HOSTS))
    return _clusters(min_nodes, max_nodes)
