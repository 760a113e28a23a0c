"""Clusters of 1 to 4 levels, with names that share prefixes, repeat across levels, and sort unlike their numbers."""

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
_DOMAINS = ("r1", "r10", "r2")
_NAMES = (
    *(f"n{number}" for number in (1, 2, 10, 11, 3, 4, 5, 6)),
    "node-2",
    "node-10",
    "r1",
    "r10",
    *(f"m-{n}" for n in range(52)),
)
_AMOUNTS = (1, 2, 3, 4, 0, 6, 8, 5, 1, 2, 7, 12)
_CPUS = (*_AMOUNTS, "500m", "1500m", "1T")


@st.composite
def node_fields(draw: st.DrawFn) -> Obj:
    node: Obj = {"cpu": pick(draw, _CPUS), **{name: pick(draw, _AMOUNTS) for name in RESOURCES[1:]}}
    node["labels"] = {"pool": pick(draw, POOLS)}
    if one_in(draw, 3):
        oddities: Sequence[Obj] = (
            {"pods": pick(draw, (2, 1, 3, 0))},
            {"used": {pick(draw, RESOURCES): pick(draw, (1, 2, 20))}},
            {"taints": f"{TAINT}:{pick(draw, ('NoSchedule', 'NoExecute', 'PreferNoSchedule'))}"},
            {"ready": False},
            {"cordoned": True},
        )
        node |= pick(draw, oddities)
    return node


def parents(levels: Sequence[str]) -> st.SearchStrategy[tuple[str, ...]]:
    """The path above a host. The higher a level, the fewer domains it has, so that they do not all hold one node."""
    choices = [_DOMAINS[: 3 if len(levels) == 2 else 2] for _ in levels[:-1]]
    return st.tuples(*map(st.sampled_from, choices))


@st.composite
def _clusters(draw: st.DrawFn, min_nodes: int, max_nodes: int) -> Obj:
    levels = pick(draw, _LEVELS)
    node = st.tuples(st.sampled_from(_NAMES[: max(max_nodes, 12)]), parents(levels), node_fields())
    nodes = draw(st.lists(node, min_size=min_nodes, max_size=max_nodes, unique_by=lambda each: each[0]))
    return {"levels": list(levels), "nodes": {"/".join((*above, name)): fields for name, above, fields in nodes}}


def clusters(*, min_nodes: int = 1, max_nodes: int = 12) -> st.SearchStrategy[Obj]:
    """A `cluster` section. Some nodes are empty, huge, overfilled, tainted, short of pod slots, or out of service."""
    require_range("nodes", min_nodes, max_nodes, len(_NAMES))
    return _clusters(min_nodes, max_nodes)
