"""The reference's verdicts and the rule's count, against trying every run on plain lists."""

from collections import Counter
from itertools import permutations

from hypothesis import given, settings
from hypothesis import strategies as st

from placecheck.kube.nodes import Node
from placecheck.kube.pods import Needs
from placecheck.systems.autoscaler.reference.contest import possible_winners
from placecheck.systems.autoscaler.reference.fitting import Fit, Fitting
from placecheck.systems.autoscaler.rules.certain_fit import certainly_fits

SHAPES = [
    Needs({"cpu": 1}),
    Needs({"cpu": 2}),
    Needs({"cpu": 1, "gpu": 1}),
    Needs({"cpu": 3}, {"pool": "x"}),
    Needs({"gpu": 1}),
]
shapes = st.integers(0, len(SHAPES) - 1)
rooms = st.lists(
    st.tuples(st.integers(-1, 5), st.integers(0, 2), st.sampled_from([1, 2, 3, 110]), st.sampled_from("xy")), max_size=3
).map(
    lambda nodes: [
        (Node("n", {"pool": pool}, {}), {"cpu": cpu, "gpu": gpu, "pods": pods}) for cpu, gpu, pods, pool in nodes
    ]
)
requests = st.lists(st.tuples(shapes, st.integers(1, 2)), min_size=1, max_size=2).map(tuple)


def runs(room, pods):
    """Whether the request succeeds, in each run. `pods` are shapes, each with whether it may be dropped."""
    if not pods:
        return {True}
    needs, is_booked = SHAPES[pods[0][0]], pods[0][1]
    found = set()
    for index, (node, free) in enumerate(room):
        if not needs.obstacle(node) and all(free[name] >= cost for name, cost in needs.cost.items()):
            left = {name: amount - needs.cost.get(name, 0) for name, amount in free.items()}
            found |= runs([*room[:index], (node, left), *room[index + 1 :]], pods[1:])
    return found or (runs(room, pods[1:]) if is_booked else {False})


def verdicts(room, booked, request):
    own = [(shape, False) for shape, count in request for _ in range(count)]
    return set().union(*(runs(room, [(each, True) for each in order] + own) for order in set(permutations(booked))))


@settings(max_examples=600, deadline=None, derandomize=True)
@given(rooms, st.lists(shapes, max_size=3), requests)
def test_a_verdict_is_what_every_run_gives(room, booked, request):
    named = {Fit.MUST: {True}, Fit.MUST_NOT: {False}, Fit.EITHER: {True, False}}
    assert named[Fitting(room, SHAPES).fit(request, Counter(booked))] == verdicts(room, booked, request)


@settings(max_examples=300, deadline=None, derandomize=True)
@given(rooms, st.lists(shapes, max_size=3), requests)
def test_what_the_rule_calls_certain_fits_in_every_run(room, booked, request):
    certain = certainly_fits([(SHAPES[s], count) for s, count in request], room, [(SHAPES[s], 1) for s in booked])
    always = verdicts(room, booked, request) == {True}
    alike = len({*booked, *(shape for shape, _ in request)}) == 1
    assert certain == always if alike else certain <= always


def test_like_requests_have_an_exact_number_of_winners():
    room = [(Node("n", {}, {}), {"cpu": 5, "pods": 110})] * 20
    assert possible_winners(Fitting(room, SHAPES), [(((1, 3),), 100)], {1: 2}) == {(12,)}


def test_the_order_decides_between_unlike_requests():
    fitting = Fitting([(Node("n", {}, {}), {"cpu": 3, "pods": 110})], SHAPES)
    assert possible_winners(fitting, [(((0, 3),), 1), (((0, 1),), 3)], {}) == {(1, 0), (0, 3)}


def test_a_search_that_is_too_large_allows_either_verdict():
    room = [(Node("n", {}, {}), {"cpu": cpu, "pods": 110}) for cpu in range(1, 30)]
    assert Fitting(room, SHAPES).fit(((0, 100), (1, 160)), {}) is Fit.EITHER
