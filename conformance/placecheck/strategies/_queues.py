"""Kueue's side of a scenario: switches, flavors and queues."""

from collections.abc import Sequence

from hypothesis import strategies as st

from placecheck.kube.objects import Obj
from placecheck.strategies._clusters import POOLS, RESOURCES
from placecheck.strategies._draws import one_in, pick

# Each moves a gate off its default.
GATE_CHANGES = (
    ("TASBalancedPlacement", True),
    ("TASRespectNodeAffinityPreferred", True),
    ("TASProfileMixed", False),
)


def feature_gates() -> st.SearchStrategy[dict[str, bool]]:
    """Gates that change the search for a placement, alone and together."""
    return st.lists(st.sampled_from(GATE_CHANGES), unique=True).map(dict)


def _flavors(draw: st.DrawFn, levels: Sequence[str]) -> Obj:
    """Two flavors: on nodes of their own, on the same nodes, or one of them with a shallower topology."""
    first, second = ({"nodes": {"pool": pool}} for pool in POOLS)
    shallow = {"topology": list(levels[:-1])} if len(levels) > 1 else {}
    return pick(
        draw,
        ({"a": first, "b": second}, {"a": {}, "b": {}}, {"a": first, "b": {}}, {"a": first | shallow, "b": second}),
    )


def _queue(draw: st.DrawFn, flavors: Sequence[str], resources: Sequence[str]) -> Obj:
    queue: Obj = {}
    if len(flavors) > 1 and one_in(draw, 2):
        split = {
            "groups": [
                {"flavors": flavors[0], "resources": list(RESOURCES[::2])},
                {"flavors": flavors[1], "resources": [*RESOURCES[1::2], "memory"]},
            ]
        }
        queue |= pick(draw, ({"flavors": flavors[0]}, {"flavors": flavors[1]}, {"flavors": flavors[1]}, split))
    if one_in(draw, 2):
        queue["quota"] = {name: pick(draw, (8, 4, 2, 16, 0)) for name in resources[:2]}
    if one_in(draw, 2):
        queue["cohort"] = "lab"
        if "quota" in queue and one_in(draw, 3):
            queue[pick(draw, ("borrow", "lend"))] = {name: min(value, 2) for name, value in queue["quota"].items()}
    return queue


@st.composite
def _queues(draw: st.DrawFn, levels: Sequence[str], resources: Sequence[str], contested: bool) -> Obj:
    section: Obj = {}
    if len(levels) > 1 and one_in(draw, 8):
        section["topology"] = list(levels[:-1])
    if one_in(draw, 4):
        section["flavors"] = _flavors(draw, levels)
    if contested or one_in(draw, 4):
        names = ("main", "other")[: 1 + draw(st.booleans())]
        section["queues"] = {name: _queue(draw, list(section.get("flavors", ())), resources) for name in names}
        if contested:
            for queue in section["queues"].values():
                queue |= pick(
                    draw,
                    (
                        {},
                        {"preempt": "LowerPriority"},
                        {"preempt": "LowerPriority", "reclaim": "Any"},
                        {"reclaim": "LowerPriority"},
                        {"strict": True},
                    ),
                )
    return section


def queues(cluster: Obj, *, preemption: bool = False, resources: Sequence[str] = RESOURCES) -> st.SearchStrategy[Obj]:
    """A `kueue` section for a cluster. Quotas are of the first `resources`. `preemption` adds strict queues too."""
    return _queues(list(cluster["levels"]), resources, preemption)
