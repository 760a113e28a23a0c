"""Whether a build that misses a heuristic is better or worse off than the heuristic says, by the measures of `diff`."""

from collections.abc import Collection, Iterator, Mapping, Sequence

from placecheck.judge.expectations import OwnExpectation, allowed_states, is_named
from placecheck.judge.locality import Direction, Shift, first_shift, progress
from placecheck.kube.nodes import level_name
from placecheck.model.findings import Finding, Transition
from placecheck.model.observation import Gang, Observation, PodSet, State, Values
from placecheck.model.steps import Expectation

Measures = Iterator[tuple[int, str]]
"""Gains, which are negative for a loss, each with its wording."""

_ABOUT_DOMAINS = ("within", "spans", "shares", "domains", "nodes")


def _of_state(wanted: Sequence[State], gang: Gang | None) -> Measures:
    reached = progress(gang.state) if gang else 0
    least, most = min(map(progress, wanted)), max(map(progress, wanted))
    if gang is None or gang.state is not State.FINISHED:
        gain = min(reached - least, 0) or max(reached - most, 0)
        yield gain, f"{' or '.join(wanted)} -> {gang.state if gang else 'absent'}"


def _of_evictions(transition: Transition, gang: Gang, wanted: object) -> Measures:
    was = transition.before.gangs.get(gang.key)
    evicted = sum(gang.evictions.values()) > (sum(was.evictions.values()) if was else 0)
    yield bool(wanted) - evicted, "evicted" if evicted else "not evicted"


def _spans_of_named(after: Observation, pod_set: PodSet, level: str, names: Collection[str]) -> dict[str, int]:
    """How many domains of each level, from the top down to this one, these domains lie in."""
    pool = after.pool_of(pod_set)
    if pool is None or level not in pool.levels:
        return {level: len(names)}
    levels = pool.levels[: pool.levels.index(level) + 1]
    paths = [path for path in after.leaves(pool, levels) if any(is_named(path, name) for name in names)]
    return {each: len({path[:depth] for path in paths}) for depth, each in enumerate(levels, 1)}


def _stated_spans(after: Observation, pod_set: PodSet, expectation: Expectation) -> Mapping[str, int]:
    what, wanted = expectation.what, expectation.wanted
    if what == "within":
        return {wanted: 1}
    if what in ("spans", "shares"):
        return {level: each if what == "spans" else len(each) for level, each in wanted.items()}
    spans: dict[str, int] = {}
    for level, counts in wanted.items():
        spans |= _spans_of_named(after, pod_set, level, [name for name, count in counts.items() if count])
    return spans


def _of_domains(after: Observation, pod_sets: Sequence[PodSet], expectation: Expectation) -> Measures:
    if any(each.placement is None for each in pod_sets):
        yield -1, "not placed by topology"
        return
    pool = after.pool_of(pod_sets[0])
    stated = _stated_spans(after, pod_sets[0], expectation)
    for level in pool.levels if pool else ():
        spreads = [after.spread(each, level) for each in pod_sets]
        if level in stated and None not in spreads:
            used: set[Values] = {domain for spread in spreads for domain in spread or ()}
            yield stated[level] - len(used), f"{level_name(level)} span {stated[level]} -> {len(used)}"


def _of_pod_sets(after: Observation, pod_sets: Sequence[PodSet], expectation: Expectation) -> Measures:
    what, wanted = expectation.what, expectation.wanted
    living = [pod for each in pod_sets for pod in each.pods if not pod.ended]
    if what in _ABOUT_DOMAINS:
        yield from _of_domains(after, pod_sets, expectation)
    elif what == "count":
        count = sum(each.count for each in pod_sets)
        yield count - wanted, f"admitted pods {wanted} -> {count}"
    elif what == "bound":
        bound = sum(pod.node is not None for pod in living)
        yield bound - wanted, f"bound pods {wanted} -> {bound}"
    elif what == "gated":
        gated = sum(pod.gated for pod in living)
        yield wanted - gated, f"gated pods {wanted} -> {gated}"
    elif what == "placed":
        yield (-1, "not placed by topology") if wanted else (1, "placed by topology")
    elif what == "ranks" and wanted == "ordered":
        yield -1, "ranks are no longer in order"


def _measures(transition: Transition, expectation: Expectation, finding: Finding) -> Measures:
    after, gang = transition.after, transition.after.gang(expectation.gang)
    if finding.check == "expect.state":
        assert transition.step is not None
        yield from _of_state(allowed_states(expectation, transition.step.expectations), gang)
    elif isinstance(expectation, OwnExpectation):
        yield from expectation.gains(after)
    elif gang and expectation.what == "evicted":
        yield from _of_evictions(transition, gang, expectation.wanted)
    elif gang and expectation.what == "because":
        yield from _of_state([State.PENDING], gang)
    elif gang:
        pod_sets = [each for each in gang.pod_sets if expectation.pod_set in (None, each.name) and each.count]
        if pod_sets:
            yield from _of_pod_sets(after, pod_sets, expectation)


def weigh_miss(transition: Transition, expectation: Expectation, finding: Finding) -> Shift:
    """`finding` is what came of missing the heuristic `expectation`."""
    return first_shift(_measures(transition, expectation, finding)) or Shift(Direction.MOVED, "no better or worse")
