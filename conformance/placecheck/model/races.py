"""Steps whose actions race each other, and the ways in which a scheduler may come to meet them."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import permutations, product
from math import prod

from placecheck.errors import UnsupportedError
from placecheck.kube.objects import Key, key_of
from placecheck.model.steps import Action, Apply, Pace, Pods, Remove, SetReady, Step

# Each play runs the scenario from its start. Four actions have 72 plays.
MAX_RACERS = 4
# Of all the races of one scenario, whose plays multiply.
MAX_PLAYS = 500
RACE = "the actions of a `together` are met in any order"


def first_race(steps: Sequence[Step]) -> int | None:
    """The number of the first step that is a race. From there on, chance may decide any answer."""
    return next((number for number, step in enumerate(steps) if step.race), None)


def subjects_of(action: Action) -> set[Key | str]:
    """What an action writes: a job by its full name, and any other object by its key."""
    match action:
        case Apply(objects):
            return set(map(key_of, objects))
        case Remove(keys):
            return set(keys)
        case SetReady(nodes):
            return {Key("Node", "", name) for name in nodes}
        case object(job=Key() as job) | object(pods=Pods(job=job)):
            return {str(job)}
        case object(pod=Key() as pod):
            return {pod}
    return set()


def at_pace(step: Step, pace: Pace) -> Step:
    return replace(step, race=replace(step.race, pace=pace)) if step.race else step


def _plays_of_step(step: Step) -> Iterator[Step]:
    """Its racing actions in every order and at every pace. The first play is the step as it was written."""
    race = step.race
    if race is None:
        yield step
        return
    earlier, later = step.actions[: race.start], step.actions[race.stop :]
    for pace, order in product(Pace, permutations(zip(race.titles, step.racers, strict=True))):
        titles, racers = zip(*order, strict=True)
        yield replace(step, actions=(*earlier, *racers, *later), race=replace(race, titles=titles, pace=pace))


def plays_of(steps: Sequence[Step]) -> list[tuple[Step, ...]]:
    """The steps, once for each way in which their races can go. Raises UnsupportedError if there are too many."""
    if crowded := next((step for step in steps if len(step.racers) > MAX_RACERS), None):
        raise UnsupportedError(
            f"the reference plays every order of at most {MAX_RACERS} actions, "
            f"and a `together` has {len(crowded.racers)}"
        )
    by_step = [list(_plays_of_step(step)) for step in steps]
    if (total := prod(map(len, by_step))) > MAX_PLAYS:
        raise UnsupportedError(
            f"the reference plays a scenario in at most {MAX_PLAYS} ways, and its `together` steps have {total:,}"
        )
    return list(product(*by_step))


def spell_play(steps: Sequence[Step]) -> str:
    """How each race of one play has gone."""
    races = ((number, step.race) for number, step in enumerate(steps) if step.race)
    return "; ".join(f"step {number} is met {race.pace}: {', then '.join(race.titles)}" for number, race in races)
