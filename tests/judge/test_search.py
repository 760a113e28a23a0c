"""The exact search against brute force, which tries every node for every pod and shares no code with it."""

from collections import Counter
from itertools import combinations_with_replacement, product

import pytest
from hypothesis import HealthCheck, find, given, settings
from hypothesis import strategies as st

from placecheck.judge.search import OverBudgetError, Search, Spot, Unit
from placecheck.kube.nodes import Node
from placecheck.kube.pods import Needs

REPEATABLE = settings(
    derandomize=True, database=None, deadline=None, max_examples=300, suppress_health_check=[HealthCheck.too_slow]
)
DEPTH = 3


def spot(name, domain, cpu, pods=9, pool="x"):
    free = {"cpu": cpu, "pods": pods}
    return Spot(Node(name, {"pool": pool}, free), (*domain, name), free)


def clusters(most):
    domains = st.tuples(st.sampled_from("AB"), st.sampled_from("rs"))
    nodes = st.tuples(
        domains, st.sampled_from([2, 3, 4, 6, 1, 0, -1]), st.sampled_from([9, 2, 1]), st.sampled_from("xy")
    )
    return st.lists(nodes, min_size=2, max_size=most).map(
        lambda drawn: [spot(f"n{number}", *each) for number, each in enumerate(drawn)]
    )


needs = st.builds(
    Needs, st.sampled_from([{"cpu": 1}, {"cpu": 2}]), st.sampled_from([{}, {}, {}, {"pool": "x"}, {"pool": "y"}])
)


@st.composite
def units(draw, name, most):
    count, depth = draw(st.integers(1, most)), draw(st.integers(0, DEPTH))
    layers, size = [], count
    for level in sorted(draw(st.sets(st.integers(max(depth, 1), DEPTH)))):
        size = draw(st.sampled_from([each for each in range(size, 0, -1) if size % each == 0]))
        layers.append((level, size))
    leader = draw(st.none() | st.tuples(st.just(f"{name}-leader"), needs))
    return Unit(name, count, draw(needs), depth, tuple(layers), leader)


several = st.tuples(units("u", 2), units("v", 2)) | st.tuples(units("u", 1), units("v", 2), units("w", 1))


def roles(unit):
    return [(unit.name, unit.needs, unit.count), *([(*unit.leader, 1)] if unit.leader else [])]


def is_legal(layout, wanted, spots):
    nodes = {each.node.name: each for each in spots}
    cpu, pods = Counter(), Counter()
    for unit in wanted:
        for name, own, count in roles(unit):
            hosts = list(layout[name].elements())
            if len(hosts) != count or any(own.selector not in ({}, nodes[host].node.labels) for host in hosts):
                return False
            pods.update(hosts)
            cpu.update(hosts * own.requests["cpu"])
        if len({nodes[host].path[: unit.depth] for name, _, _ in roles(unit) for host in layout[name]}) > 1:
            return False
        for depth, size in unit.layers:
            shares = Counter(nodes[host].path[:depth] for host in layout[unit.name].elements())
            if any(share % size for share in shares.values()):
                return False
    return all(cpu[host] <= nodes[host].free["cpu"] and pods[host] <= nodes[host].free["pods"] for host in pods)


def extensions(layout, placed, unit, spots):
    """Every legal way to add a unit to the layout of those that are placed."""
    hosts = [each.node.name for each in spots]
    for choice in product(*(combinations_with_replacement(hosts, count) for _, _, count in roles(unit))):
        longer = layout | {name: Counter(own) for (name, _, _), own in zip(roles(unit), choice, strict=True)}
        if is_legal(longer, [*placed, unit], spots):
            yield longer


def brute(quantifier, wanted, spots, layout=None, done=0):
    """Whether `any`, or `all`, of the ways to place each unit in turn get to the end."""
    if done == len(wanted):
        return True
    ways = list(extensions(layout or {}, wanted[:done], wanted[done], spots))
    return bool(ways) and quantifier(brute(quantifier, wanted, spots, way, done + 1) for way in ways)


@settings(REPEATABLE, max_examples=600)
@given(units("u", 6), clusters(5))
def test_one_unit(unit, spots):
    layout = Search().one(unit, spots)
    assert (layout is not None) == brute(any, [unit], spots)
    assert layout is None or is_legal(layout, [unit], spots)


@REPEATABLE
@given(several, clusters(4))
def test_several_units(wanted, spots):
    layout = Search().some(wanted, spots)
    assert (layout is not None) == brute(any, wanted, spots)
    assert layout is None or is_legal(layout, wanted, spots)
    assert Search().always(wanted, spots) == brute(all, wanted, spots)


@pytest.mark.parametrize("answers", [(False, False), (True, False), (True, True)])
def test_the_generator_reaches_every_answer(answers):
    def answers_to(case):
        return Search().some(*case) is not None, Search().always(*case)

    quick = settings(REPEATABLE, phases=["generate"])
    assert (
        answers_to(find(st.tuples(several, clusters(4)), lambda case: answers_to(case) == answers, settings=quick))
        == answers
    )


def test_the_leader_goes_where_it_costs_no_slice():
    spots = [spot("a", ("A", "r"), 4), spot("b", ("A", "r"), 3)]
    unit = Unit("workers", 6, Needs({"cpu": 1}), 2, ((3, 2),), ("leader", Needs({"cpu": 1})))
    assert Search().one(unit, spots) == {"leader": {"b": 1}, "workers": {"a": 4, "b": 2}}


def test_one_pod_set_takes_no_steps_however_large():
    spots = [spot(f"n{number}", ("A", "r"), 1) for number in range(2000)]
    assert Search(budget=0).one(Unit("u", 2000, Needs({"cpu": 1})), spots)["u"].total() == 2000


def test_the_budget_ends_a_search_that_would_not():
    spots = [spot(f"n{number}", ("A", "r"), 1) for number in range(60)]
    wanted = [Unit("u", 30, Needs({"cpu": 1})), Unit("v", 31, Needs({"cpu": 1}))]
    with pytest.raises(OverBudgetError):
        Search(budget=5000).some(wanted, spots)
