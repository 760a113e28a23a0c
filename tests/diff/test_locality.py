"""Which of two placements is the better."""

from dataclasses import replace

import pytest

from placecheck.judge.locality import weigh
from placecheck.judge.standing import Part, Standing
from placecheck.model.observation import Placement, State

LEVELS = ("rack", "host")


def part(hosts, **changes):
    """Each word is a pod, on the rack and host that its two letters name."""
    paths = list(dict.fromkeys(map(tuple, hosts.split())))
    placement = Placement(LEVELS, tuple((path, hosts.count("".join(path))) for path in paths))
    domains = {level: frozenset(path[:depth] for path in paths) for depth, level in enumerate(LEVELS, 1)}
    return replace(Part("main", placement.size, {"cpu": "tas"}, placement, 0, paths, domains, True, 0), **changes)


def on(hosts, **changes):
    return Standing(State.ADMITTED, tuple(part(each, **changes) for each in hosts.split("|")))


@pytest.mark.parametrize(
    ("worse", "better", "why"),
    [
        (Standing(State.PENDING), on("pa qb"), "pending -> admitted"),
        (Standing(State.RESERVED), on("pa"), "reserved -> admitted"),
        (None, on("pa"), "absent -> admitted"),
        (on("pa"), on("pa qb"), "admitted pods 1 -> 2"),
        (on("pa", count=2), on("pa qb"), "pods placed by topology 1 -> 2"),
        (on("pa", gated=1), on("pa", bound=1), "gated pods 1 -> 0"),
        (on("pa", unbound=1), on("pa", gated=1), "unbound pods 1 -> 0"),
        (on("pa pa qb"), on("pa pb pc", ordered=False), "rack span 2 -> 1"),
        (on("pa pb"), on("pa pa"), "host span 2 -> 1"),
        (on("pa|qb"), on("pa|pb"), "the whole job's rack span 2 -> 1"),
        (on("pa|pa qb"), on("pa|qb qb"), "main: rack span 2 -> 1"),
        (on("pa pb", ordered=False), on("pa pb"), "main: ranks are now in order"),
    ],
)
def test_the_first_measure_that_differs_decides(worse, better, why):
    assert weigh(worse, better) == ("better", why)
    assert weigh(better, worse)[0] == "worse"


def test_a_pod_that_is_let_go_only_to_fail_is_no_gain():
    assert weigh(on("pa", gated=1), on("pa"))[0] == "moved"


@pytest.mark.parametrize(
    ("old", "new", "why"),
    [
        (Standing(State.PENDING), Standing(State.REJECTED), "pending -> rejected"),
        (on("pa"), Standing(State.FINISHED), "admitted -> finished"),
        (on("pa"), on("qb"), "other domains or shares"),
        (on("pa pb"), on("pb pa"), "the slots are in another order"),
        (on("pa"), on("pa", flavors={"cpu": "other"}), "other flavors"),
    ],
)
def test_what_merely_moves(old, new, why):
    assert weigh(old, new) == ("moved", why)


@pytest.mark.parametrize(
    ("old", "new"),
    [
        (Standing(State.PENDING, reasons=("no room",)), Standing(State.PENDING, reasons=("too little room",))),
        (on("pa", name="1f2e3d4c"), on("pa", name="5b6a7988")),
        (on("pa pb", ordered=None), on("pa pb", ordered=False)),
    ],
)
def test_what_is_no_change(old, new):
    assert weigh(old, new) is None
