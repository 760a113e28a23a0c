"""Running one case on both sides, and finding the changes that are not due to chance."""

from collections.abc import Sequence
from dataclasses import dataclass
from enum import StrEnum

from placecheck.diff.cases import Case
from placecheck.diff.chance import RUNS, RUNS_IN_DOUBT, Evidence
from placecheck.diff.sides import Run, Side
from placecheck.judge.locality import Direction, weigh
from placecheck.judge.standing import Snapshot, Standing
from placecheck.kube.objects import Key


class Outcome(StrEnum):
    CHANGED = "changed"
    SAME = "same"
    # The sides differed, but chance may be all that is behind it.
    CHANCE = "chance"
    # A side lacks something that the case needs.
    UNSUPPORTED = "unsupported"
    ERROR = "error"


@dataclass(frozen=True)
class Change:
    step: int
    gang: Key
    direction: Direction
    why: str
    old: Standing | None
    new: Standing | None


@dataclass(frozen=True)
class Comparison:
    case: Case
    outcome: Outcome
    changes: Sequence[Change] = ()
    # Why the case, or the rest of it, does not count; and the side that this is about, if it is one.
    note: str | None = None
    side: str | None = None

    @property
    def direction(self) -> Direction:
        directions = {change.direction for change in self.changes} - {Direction.MOVED}
        return Direction.MIXED if len(directions) > 1 else next(iter(directions), Direction.MOVED)


def changes_between(old: Sequence[Snapshot], new: Sequence[Snapshot]) -> list[Change]:
    """A difference lasts over many steps, so a gang is listed only when it first goes in a direction."""
    changes: dict[tuple[Key, Direction], Change] = {}
    for step, (before, after) in enumerate(zip(old, new, strict=False)):
        for gang in sorted({*before, *after}):
            if verdict := weigh(before.get(gang), after.get(gang)):
                change = Change(step, gang, *verdict, before.get(gang), after.get(gang))
                changes.setdefault((gang, change.direction), change)
    return list(changes.values())


def _stopped(case: Case, side: Side, run: Run) -> Comparison:
    """Evictions without end on the old side are no fault of the change. There is just nothing to compare with."""
    is_error = run.broke and not (run.restless and side.name == "old")
    return Comparison(case, Outcome.ERROR if is_error else Outcome.UNSUPPORTED, note=run.problem, side=side.name)


def compare(case: Case, old: Side, new: Side, wanted: Direction | None = None) -> Comparison:
    """With `wanted`, no time goes into confirming changes unless one has that direction."""
    runs: dict[Side, Run] = {}
    for side in (old, new):
        run = runs[side] = side.run(case.plan)
        if not run.snapshots:
            return _stopped(case, side, run)
    changes = changes_between(runs[old].snapshots, runs[new].snapshots)
    stopped = next((_stopped(case, side, run) for side, run in runs.items() if run.problem), None)
    if not any(wanted in (None, change.direction) for change in changes):
        return stopped or Comparison(case, Outcome.SAME)
    # A step may have lost its meaning on one side because of an earlier change, which still counts.
    confirmed = _confirmed(case, [Evidence(side, case.plan, run) for side, run in runs.items()], changes[-1].step + 1)
    if stopped and confirmed.changes and not confirmed.note:
        return Comparison(case, Outcome.CHANGED, confirmed.changes, stopped.note, stopped.side)
    return confirmed


def _confirmed(case: Case, both: Sequence[Evidence], steps: int) -> Comparison:
    """Only the first `steps` steps are in question. They are cut short at the first that chance may decide."""
    live = [each for each in both if each.side.is_live]
    note = about = None
    for each in both:
        if not each.side.is_live and each.hints.race and each.hints.race[0] < steps:
            steps, note = each.hints.race[0], f"step {each.hints.race[0]}: {each.hints.race[1]}"

    def changes(*, trusting: bool) -> list[Change]:
        old, new = (each.snapshots(steps, trusting=trusting) for each in both)
        return changes_between(old, new)

    def gist(found: Sequence[Change]) -> list[tuple[int, Key, str]]:
        return [(change.step, change.gang, change.why) for change in found]

    for done in range(1, RUNS_IN_DOUBT if live else 0):
        suspected = changes(trusting=True)
        if not suspected:
            break
        races = any(each.hints.race and each.hints.race[0] <= suspected[-1].step for each in live)
        if done >= RUNS and not races and gist(suspected) == gist(changes(trusting=False)):
            break
        for each in live:
            each.runs.append(run := each.side.run(case.plan, steps))
            if run.broke:
                return _stopped(case, each.side, run)
            if each.steady_steps < steps:
                steps, about = each.steady_steps, each.side.name
                note = f"step {steps}: the answer varies from run to run"
    if found := changes(trusting=False):
        return Comparison(case, Outcome.CHANGED, found, note, about)
    return Comparison(case, Outcome.CHANCE, note=note or "ranks may have been in order by luck", side=about)
