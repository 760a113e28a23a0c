"""Comparing an observation with what the reference predicted."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import replace

from placecheck.judge.locality import Direction, Shift, weigh
from placecheck.judge.occupancy import spots
from placecheck.judge.ranks import sent_ranks
from placecheck.judge.room import without
from placecheck.judge.standing import Standing, standing_of, unbound_pods
from placecheck.judge.wording import spell_counts, spell_ranks, spell_state
from placecheck.kube.constraints import repels
from placecheck.kube.devices import shares_a_claim
from placecheck.kube.objects import Key, Obj
from placecheck.model.findings import Finding, Transition
from placecheck.model.observation import Gang, Observation, PodSet, Pool, Values


def _is_plain(pod: Obj) -> bool:
    """Whether kube-scheduler binds it by what the reference goes by, and by nothing else."""
    spec = pod.get("spec", {})
    others = [repels(pod), spec.get("topologySpreadConstraints"), shares_a_claim(pod)]
    others += [each.get("persistentVolumeClaim") or each.get("ephemeral") for each in spec.get("volumes") or ()]
    return not any(others)


def _binding_is_certain(predicted: Observation) -> bool:
    """If the reference binds every pod to the host that it was sent to, no two vie for a node, and all get bound."""
    pod_sets = [
        each for gang in predicted.gangs.values() for each in gang.pod_sets if any(not pod.gated for pod in each.pods)
    ]
    sent_to_hosts = all(each.placement and each.placement.published and each.placement.by_host for each in pod_sets)
    return sent_to_hosts and not any(map(unbound_pods, pod_sets)) and all(map(_is_plain, predicted.objects.of("Pod")))


def _aspects(pod_set: PodSet, *, with_ranks: bool, with_binding: bool) -> Iterator[tuple[str, str]]:
    yield "count", str(pod_set.count)
    yield "choice of flavors", "\n".join(f"{name}: {flavor}" for name, flavor in sorted(pod_set.flavors.items()))
    yield "placement", spell_counts(pod_set.placement.domains) if pod_set.placement else "no placement"
    if pod_set.placement:
        yield "number of gated pods", str(sum(pod.gated and not pod.ended for pod in pod_set.pods))
        yield "number of unbound pods", str(unbound_pods(pod_set)) if with_binding else ""
        # A pod that has succeeded may be of an earlier admission.
        running = replace(pod_set, pods=tuple(pod_set.live_pods()))
        yield "order of ranks", spell_ranks(sent_ranks(running) or {}) if with_ranks else ""


def _difference(
    predicted: Gang | None, observed: Gang | None, *, with_binding: bool
) -> tuple[str, str | None, str, str] | None:
    if predicted is None or observed is None or predicted.state is not observed.state:
        return "verdict", None, spell_state(predicted), spell_state(observed)
    if predicted.evictions != observed.evictions:
        return "count of evictions", None, str(dict(predicted.evictions)), str(dict(observed.evictions))
    names = [", ".join(each.name for each in gang.pod_sets) for gang in (predicted, observed)]
    if names[0] != names[1]:
        return "list of pod sets", None, names[0], names[1]
    for wanted, found in zip(predicted.pod_sets, observed.pod_sets, strict=True):
        sides = (
            _aspects(each, with_ranks=not wanted.ranks_by_chance, with_binding=with_binding) for each in (wanted, found)
        )
        for (aspect, left), (_, right) in zip(*sides, strict=False):
            if left != right:
                return aspect, wanted.name, left, right
    return None


def disagreements(predicted: Observation, observed: Observation) -> Iterator[Finding]:
    """The first difference in each gang. What the reference leaves to chance is not compared."""
    with_binding = _binding_is_certain(predicted)
    for key in {**predicted.gangs, **observed.gangs}:
        if difference := _difference(predicted.gangs.get(key), observed.gangs.get(key), with_binding=with_binding):
            aspect, pod_set, wanted, found = difference
            yield Finding(f"its {aspect} differs from the reference's", key, pod_set, wanted, found, check="agreement")


def _standing(transition: Transition, key: Key) -> Standing | None:
    """Pods keep their nodes when a placement is mended or grows, so that its order of ranks is nobody's choice."""
    gang = transition.after.gangs.get(key)
    if gang is None:
        return None
    standing = standing_of(transition.after, gang)
    older = {each.name for each in gang.pod_sets if transition.earlier(gang, each)}
    parts = tuple(replace(part, ordered=None) if part.name in older else part for part in standing.parts)
    return replace(standing, parts=parts)


def weigh_disagreement(predicted: Transition, observed: Transition, gang: Key) -> Shift:
    """Whether the gang is better or worse off than with the reference."""
    shift = weigh(_standing(predicted, gang), _standing(observed, gang))
    return shift or Shift(Direction.MOVED, "no better or worse")


def _rooms(vacated: Observation, pool: Pool, pod_set: PodSet, depth: int) -> Counter[Values]:
    """How many of the pod set's pods each domain at this depth could take."""
    rooms = Counter[Values]()
    for spot in spots(vacated, pool):
        rooms[spot.path[:depth]] += spot.room(pod_set.needs)
    return rooms


def _is_tied(predicted: Observation, observed: Observation, gang: Key, wanted: PodSet, found: PodSet) -> bool:
    """At the highest level at which they differ, both took domains with the same room. All below follows from that."""
    pool = observed.pool_of(found)
    if wanted.placement == found.placement or pool is None:
        return wanted.placement == found.placement
    for depth, level in enumerate(pool.levels, 1):
        one, other = predicted.spread(wanted, level), observed.spread(found, level)
        if one is None or other is None:
            return False
        if one != other:
            rooms = _rooms(without(observed, [gang]), pool, wanted, depth)
            return sorted(rooms[each] for each in one) == sorted(rooms[each] for each in other)
    # Only the order of the slots differs.
    return True


def is_tie(predicted: Observation, observed: Observation, gang: Key) -> bool:
    """Whether the build has only broken a tie otherwise than the reference, and has chosen domains of the same kind."""
    wanted, found = predicted.gangs.get(gang), observed.gangs.get(gang)
    if wanted is None or found is None or (wanted.state, wanted.evictions) != (found.state, found.evictions):
        return False
    if [(each.count, each.pools) for each in wanted.pod_sets] != [(each.count, each.pools) for each in found.pod_sets]:
        return False
    return all(_is_tied(predicted, observed, gang, *pair) for pair in zip(wanted.pod_sets, found.pod_sets, strict=True))
