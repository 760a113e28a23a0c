"""`together`: the actions of several verbs as one race."""

from collections.abc import Iterator, Sequence
from itertools import combinations
from typing import NamedTuple

from placecheck.errors import FieldError
from placecheck.model.faults import Fault, Lift
from placecheck.model.races import subjects_of
from placecheck.model.steps import Action, Drain, Race, Start, Step, Stop, Submit, Wait

# A live target can hold a scheduler up for half a minute, and needs some of that for itself.
MAX_WAIT = 20


class Part(NamedTuple):
    """One verb of the step."""

    title: str
    actions: Sequence[Action]


class _Racer(NamedTuple):
    # Of its verb, in the step.
    position: int
    title: str
    action: Action


def _split(actions: Sequence[Action]) -> tuple[Sequence[Action], Sequence[Action], Sequence[Action]]:
    """What a verb needs first, such as a priority class; what it is about; and the collecting of a lost node's pods."""
    stop = len(actions) - 1 if len(actions) > 1 and isinstance(actions[-1], Drain) else len(actions)
    start = next((index for index, action in enumerate(actions) if isinstance(action, Submit)), stop - 1)
    return actions[:start], actions[start:stop], actions[stop:]


def _racers(parts: Sequence[Part]) -> Iterator[_Racer]:
    for position, part in enumerate(parts):
        if not part.actions:
            raise FieldError((position,), "this changes nothing, so it has no part in a race")
        if any(isinstance(action, Stop | Start) for action in part.actions):
            raise FieldError((position,), "stopping or starting the scheduler needs a step of its own")
        if any(isinstance(action, Fault | Lift) for action in part.actions):
            raise FieldError((position,), "beginning or lifting a fault of the API needs a step of its own")
        for action in _split(part.actions)[1]:
            yield _Racer(position, f"submit {action.job.name}" if isinstance(action, Submit) else part.title, action)


def _check(racers: Sequence[_Racer]) -> None:
    """The scheduler may meet them in any order, so none may build on another."""
    waits = [each.action.seconds for each in racers if isinstance(each.action, Wait)]
    if len(racers) - len(waits) < 2:
        raise FieldError((), "a race needs at least two actions, besides any `wait`")
    if sum(waits) > MAX_WAIT:
        raise FieldError((), f"a race can wait for at most {MAX_WAIT} seconds in all")
    for first, second in combinations(racers, 2):
        for subject in sorted(map(str, subjects_of(first.action) & subjects_of(second.action))):
            raise FieldError((second.position,), f"`{first.title}` acts on {subject} too; a race may do so only once")


def race_of(parts: Sequence[Part]) -> Step:
    """The step, without its expectations. What any verb needs first comes before the race, and is settled."""
    racers = list(_racers(parts))
    _check(racers)
    earlier = [action for part in parts for action in _split(part.actions)[0]]
    later = [action for part in parts for action in _split(part.actions)[2]]
    return Step(
        title=f"together {'; '.join(part.title for part in parts)}",
        actions=(*earlier, *(each.action for each in racers), *later),
        race=Race(len(earlier), tuple(each.title for each in racers)),
    )
