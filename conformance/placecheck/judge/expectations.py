"""Checking what a scenario states against what was observed."""

from abc import ABC, abstractmethod
from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from typing import Any

from placecheck.judge.ranks import sent_ranks, slot_ranks, split_domain
from placecheck.judge.restarts import start_in
from placecheck.judge.tally import unmet_tally
from placecheck.judge.wording import spell_counts, spell_ranks, spell_state
from placecheck.kube.nodes import level_name
from placecheck.model.findings import Finding, Transition, Weight
from placecheck.model.observation import Gang, Observation, PodSet, State, Values
from placecheck.model.steps import Expectation

Sides = tuple[str, str] | None
"""What was wanted and what was observed, if they differ."""


class OwnExpectation(Expectation, ABC):
    """An expectation of one system, which judges itself."""

    # If so, it is asked only where a gang of its name exists.
    is_about_a_gang = True

    @abstractmethod
    def unmet(self, after: Observation) -> Sides: ...

    def gains(self, after: Observation) -> Iterable[tuple[int, str]]:
        """By how much a build that misses it as a heuristic is better off, or worse, with the wording."""
        return ()


class _UnmetError(Exception):
    """What the expectation speaks of is not there."""


@dataclass(frozen=True)
class _Subject:
    transition: Transition
    gang: Gang
    pod_sets: Sequence[PodSet]

    def spread(self, level: str) -> Counter[Values]:
        total: Counter[Values] = Counter()
        for pod_set in (each for each in self.pod_sets if each.count):
            spread = self.transition.after.spread(pod_set, level)
            if spread is None and pod_set.placement and pod_set.placement.levels == (level,):
                # A host that is gone has no path any more, but it still has its name.
                spread = pod_set.placement.counts()
            if spread is None:
                missing = (
                    f"no {level_name(level)} for some of its pods\n{spell_counts(pod_set.placement.domains)}"
                    if pod_set.placement
                    else "no placement"
                )
                raise _UnmetError(f"{pod_set.name} has {missing}")
            total += spread
        if not total:
            raise _UnmetError("no pod is placed")
        return total

    def ranks(self) -> list[tuple[int, Values | None]]:
        """Each rank with its path. The pod sets of a whole job count on from each other, in the job's order."""
        ranks: list[tuple[int, Values | None]] = []
        for pod_set in (each for each in self.pod_sets if each.count):
            sent = sent_ranks(pod_set)
            if not sent:
                raise _UnmetError(f"{pod_set.name} has no pods with ranks")
            shift = len(ranks) - pod_set.first_rank if len(self.pod_sets) > 1 else 0
            for rank in range(pod_set.first_rank, pod_set.first_rank + pod_set.count):
                leaf = sent.get(rank)
                ranks.append((rank + shift, leaf and (self.transition.after.path(pod_set, leaf) or leaf)))
        return ranks


def is_named(path: Values | None, name: str) -> bool:
    """A domain is named by its value, or by the end of its path."""
    parts = tuple(name.split("/"))
    return path is not None and path[-len(parts) :] == parts


def _by_level(
    check: Callable[[Counter[Values], Any, str], str | None],
) -> Callable[[_Subject, Mapping[str, Any]], Sides]:
    """`check` returns what was wanted, if the spread over a level is something else."""

    def compare(subject: _Subject, wanted: Mapping[str, Any]) -> Sides:
        for level, value in wanted.items():
            spread = subject.spread(level)
            if instead := check(spread, value, level_name(level)):
                return instead, spell_counts(spread)
        return None

    return compare


def _spans(spread: Counter[Values], wanted: int, level: str) -> str | None:
    return None if len(spread) == wanted else f"{wanted} of {level}"


def _inside(spread: Counter[Values], names: Sequence[str], level: str) -> str | None:
    met = all(any(is_named(path, name) for name in names) for path in spread)
    return None if met else f"only in {level} {', '.join(names)}"


def _outside(spread: Counter[Values], names: Sequence[str], level: str) -> str | None:
    met = not any(is_named(path, name) for name in names for path in spread)
    return None if met else f"not in {level} {', '.join(names)}"


def _shares(spread: Counter[Values], wanted: list[int], level: str) -> str | None:
    return None if sorted(spread.values(), reverse=True) == wanted else f"{', '.join(map(str, wanted))} per {level}"


def _domains(spread: Counter[Values], wanted: Mapping[str, int], level: str) -> str | None:
    found = {name: [count for path, count in spread.items() if is_named(path, name)] or [0] for name in wanted}
    exact = all(found[name] == [count] for name, count in wanted.items()) and sum(wanted.values()) == spread.total()
    return None if exact else "\n".join(f"{name}: {count}" for name, count in wanted.items())


def _ranks(subject: _Subject, wanted: str | list[str] | dict[int, str]) -> Sides:
    ranks = dict(subject.ranks())
    observed = spell_ranks({rank: path and path[-1:] for rank, path in ranks.items()})
    if isinstance(wanted, str):
        if len(subject.pod_sets) == 1:
            slots = slot_ranks(subject.pod_sets[0])
            if sent_ranks(subject.pod_sets[0]) != slots:
                return spell_ranks(slots), observed
        paths = [path for path in ranks.values() if path]
        split = split_domain(paths)
        met = not split and len(paths) == len(ranks)
        return None if met else (f"consecutive ranks in {'/'.join(split) if split else 'each domain'}", observed)
    named = dict(enumerate(wanted, start=min(ranks))) if isinstance(wanted, list) else wanted
    met = all(is_named(ranks.get(rank), name) for rank, name in named.items()) and (
        isinstance(wanted, dict) or len(named) == len(ranks)
    )
    return None if met else (spell_ranks({rank: (name,) for rank, name in named.items()}), observed)


def _unchanged(subject: _Subject, wanted: bool) -> Sides:
    was = subject.transition.before.gangs.get(subject.gang.key)
    earlier = [was.pod_set(each.name) if was else None for each in subject.pod_sets]
    old, new = (
        "\n".join(spell_counts(each.placement.domains) for each in sets if each and each.placement)
        for sets in (earlier, subject.pod_sets)
    )
    if not old:
        raise _UnmetError("it was not placed before this step")
    return None if (old == new) == wanted else (old if wanted else "another placement", new)


def _stored(subject: _Subject, wanted: Mapping[str, int]) -> Sides:
    forms = [each.stored for each in subject.pod_sets if each.stored]
    if not forms:
        raise _UnmetError("no placement")
    size, slices = sum(form.size for form in forms), sum(form.slices for form in forms)
    met = (
        wanted.get("slices", slices) == slices
        and wanted.get("bytes", size) == size
        and size <= wanted.get("maxBytes", size)
    )
    stated = "\n".join(f"{name}: {value}" for name, value in wanted.items())
    return None if met else (stated, f"slices: {slices}\nbytes: {size}")


def _equals(read: Callable[[_Subject], object]) -> Callable[[_Subject, Any], Sides]:
    return lambda subject, wanted: (
        None if read(subject) == wanted else (str(wanted).lower(), str(read(subject)).lower())
    )


def _flavors(subject: _Subject) -> str:
    return ", ".join(sorted({name for each in subject.pod_sets for name in each.pools or each.flavors.values()}))


def _pods(subject: _Subject, test: Callable[[Any], object]) -> int:
    pods = [pod for each in subject.pod_sets for pod in each.pods]
    if not pods:
        raise _UnmetError("it has no pods")
    return sum(bool(test(pod)) for pod in pods if not pod.ended)


_PLACEMENT_CHECKS: dict[str, Callable[[_Subject, Any], Sides]] = {
    "within": lambda subject, level: _by_level(_spans)(subject, {level: 1}),
    "spans": _by_level(_spans),
    "in": _by_level(_inside),
    "notIn": _by_level(_outside),
    "shares": _by_level(_shares),
    "domains": _by_level(_domains),
    "nodes": _by_level(_domains),
    "ranks": _ranks,
    "count": _equals(lambda subject: sum(each.count for each in subject.pod_sets)),
    "flavor": _equals(_flavors),
    "placed": _equals(lambda subject: any(each.placement is not None for each in subject.pod_sets)),
    "unchanged": _unchanged,
    "gated": _equals(lambda subject: _pods(subject, lambda pod: pod.gated)),
    "bound": _equals(lambda subject: _pods(subject, lambda pod: pod.node)),
    "explained": _equals(lambda subject: _pods(subject, lambda pod: pod.explained)),
    "stored": _stored,
}
EXPECTATIONS = ("state", "because", "evicted", "refused", "exactly", *_PLACEMENT_CHECKS)


def _about_gang(transition: Transition, gang: Gang, expectation: Expectation) -> Sides:
    wanted = expectation.wanted
    if expectation.what == "state":
        return None if gang.state in wanted else (" or ".join(wanted), spell_state(gang))
    if expectation.what == "because":
        met = gang.state is not State.ADMITTED and any(reason.cause is wanted for reason in gang.reasons)
        return None if met else (f"waiting because of {wanted}", spell_state(gang))
    was = transition.before.gangs.get(gang.key)
    reasons = sorted(Counter(gang.evictions) - Counter(was.evictions if was else {}))
    met = wanted in reasons if isinstance(wanted, str) else wanted == bool(reasons)
    spelled = f"evicted: {wanted}" if isinstance(wanted, str) else "evicted" if wanted else "not evicted"
    return None if met else (spelled, f"evicted: {', '.join(reasons)}" if reasons else "not evicted")


def _refused(refusal: str | None, wanted: str | bool) -> Sides:
    words = wanted if isinstance(wanted, str) else ""
    if refusal is not None and words in refusal:
        return None
    return f"a refusal that mentions {words}" if words else "a refusal", refusal or "no refusal"


def allowed_states(expectation: Expectation, stated: Sequence[Expectation]) -> Sequence[State]:
    """A heuristic may lean on the state that is promised, but a promise never on a heuristic."""
    states = {each.promise: each.wanted for each in stated if (each.gang, each.what) == (expectation.gang, "state")}
    return states.get(expectation.promise) or states.get(True) or (State.ADMITTED,)


def _check(transition: Transition, expectation: Expectation, stated: Sequence[Expectation]) -> Finding | None:
    gang, what = transition.after.gang(expectation.gang), expectation.what

    def finding(sides: Sides, what: str = what, weight: Weight = Weight.BROKEN) -> Finding | None:
        message = "not as expected" if gang else f"{expectation.gang} not as expected".strip()
        if weight is Weight.NOT_JUDGED:
            message = "its reason is in words that placecheck does not know"
        pod_set = None if what == "state" else expectation.pod_set
        return sides and Finding(message, gang.key if gang else None, pod_set, *sides, weight, check=f"expect.{what}")

    if what == "refused":
        subject = "start" if start_in(transition) else "update"
        refusal = transition.after.stopped if subject == "start" else transition.after.refusal
        sides = _refused(refusal, expectation.wanted)
        message = f"the {subject} was not refused as expected"
        return sides and Finding(message, None, None, *sides, check="expect.refused")
    if what == "exactly":
        return unmet_tally(transition.after, expectation)
    if isinstance(expectation, OwnExpectation) and (gang or not expectation.is_about_a_gang):
        return finding(expectation.unmet(transition.after))
    if gang is None:
        return finding(("a gang of this name", spell_state(gang)), "state")
    if what == "because" and gang.state is State.PENDING and not any(reason.cause for reason in gang.reasons):
        return finding((str(expectation.wanted), spell_state(gang)), weight=Weight.NOT_JUDGED)
    if what not in _PLACEMENT_CHECKS:
        return finding(_about_gang(transition, gang, expectation))
    allowed = allowed_states(expectation, stated)
    if gang.state not in allowed:
        return finding((" or ".join(allowed), spell_state(gang)), "state")
    if gang.state is not State.ADMITTED and State.ADMITTED in allowed:
        # The scenario allows another outcome, and says where the pods go only if they go anywhere.
        return None
    pod_sets = [each for each in gang.pod_sets if expectation.pod_set in (None, each.name)]
    try:
        if not pod_sets:
            raise _UnmetError(f"it has no pod set {expectation.pod_set or 'at all'}")
        return finding(_PLACEMENT_CHECKS[what](_Subject(transition, gang, pod_sets), expectation.wanted))
    except _UnmetError as missing:
        return finding((f"{what}: {expectation.wanted}", str(missing)))


def missed(transition: Transition, *, promises: bool) -> Iterator[tuple[Expectation, Finding]]:
    """Check either the step's promises or its heuristics. Saying where pods go implies that they are admitted."""
    stated = transition.step.expectations if transition.step else ()
    for expectation in stated:
        if expectation.promise == promises and (finding := _check(transition, expectation, stated)):
            yield expectation, finding


def judge_expectations(transition: Transition, *, promises: bool) -> Iterator[Finding]:
    """A gang in the wrong state misses several expectations, and that is one finding."""
    yield from dict.fromkeys(finding for _, finding in missed(transition, promises=promises))
