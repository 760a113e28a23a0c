"""Whether a gang has room, whatever its state and its quota. The rule `needless-refusal` does the searching."""

from collections.abc import Collection, Sequence
from dataclasses import replace

from placecheck.judge.rules import needless_refusal
from placecheck.kube.objects import Key
from placecheck.model.findings import Transition, Weight
from placecheck.model.observation import Cause, Gang, Observation, PodSet, State


def _weight_of_refusing(observation: Observation, gang: Gang, pod_sets: Sequence[PodSet], pool: str) -> Weight | None:
    """What the rule would make of it if these pod sets were kept out of the pool on no other ground than room."""
    placed = [each for each in gang.pod_sets if each.placement]
    asking = [replace(each, pools=(pool,)) for each in pod_sets]
    refused = replace(gang, state=State.PENDING, excuses=(), pod_sets=(*placed, *asking))
    others = {other.key: other for other, _, _ in observation.placed()}
    findings = needless_refusal.judge(Transition(replace(observation, gangs=others | {gang.key: refused})))
    return next((each.weight for each in findings if each.gang == gang.key), None)


def _fits(observation: Observation, gang: Gang, weights: Collection[Weight]) -> bool:
    """Pod sets that have the same choice of pools must fit in one of those together."""
    by_choice: dict[tuple[str, ...], list[PodSet]] = {}
    for pod_set in gang.pod_sets:
        pools = tuple(name for name in pod_set.pools if name in observation.pools)
        if pools and pod_set.count and pod_set.placement is None:
            by_choice.setdefault(pools, []).append(pod_set)
    return bool(by_choice) and all(
        any(_weight_of_refusing(observation, gang, pod_sets, pool) in weights for pool in pools)
        for pools, pod_sets in by_choice.items()
    )


def may_fit(observation: Observation, gang: Gang) -> bool:
    """Whether there is a legal placement of those of its pod sets that have none."""
    return _fits(observation, gang, (Weight.BROKEN, Weight.NOTE))


def must_fit(observation: Observation, gang: Gang) -> bool:
    """Whether even a scheduler that places its pod sets one by one, and never goes back, finds a placement."""
    return _fits(observation, gang, (Weight.BROKEN,))


def without(observation: Observation, gangs: Collection[Key]) -> Observation:
    """The cluster once these gangs have left it."""
    return replace(observation, gangs={key: gang for key, gang in observation.gangs.items() if key not in gangs})


def causes_of(gang: Gang) -> set[Cause]:
    return {reason.cause for reason in gang.reasons if reason.cause}


def waits_for_room(gang: Gang) -> bool:
    """No system promises its wording, so words that are not understood count if nothing else could hold it up."""
    causes = causes_of(gang)
    return gang.state is State.PENDING and (causes == {Cause.ROOM} or not (causes or gang.excuses))
