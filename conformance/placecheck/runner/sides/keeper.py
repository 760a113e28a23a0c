"""Asking a target for the scheduler's side, only of the steps that have gone wrong."""

import time
from collections.abc import Iterable, Iterator

from placecheck.kube.objects import Key
from placecheck.model.findings import Weight
from placecheck.model.protocols import Target
from placecheck.runner.result import Result
from placecheck.runner.sides.remarks import Window, side_of
from placecheck.runner.sides.subjects import Subjects

# Later failures mostly follow from the first.
MAX_STEPS = 3


class SideKeeper:
    """For one run of a scenario. A step that passes costs one look at the clock."""

    def __init__(self, target: Target, result: Result) -> None:
        self._target, self._result = target, result
        self._starts: list[float] = []

    def step_begins(self) -> None:
        self._starts.append(time.time())

    def step_judged(self) -> None:
        """At once, as the local API server keeps an Event for only a minute."""
        self._keep(each.step for each in self._result.weighing(Weight.BROKEN) if not each.known_issue)

    def failed(self) -> None:
        """Under `--strict` a known issue is a failure too, and beside a baseline a change."""
        broken = self._result.weighing(Weight.BROKEN)
        changed = self._result.weighing(Weight.CHANGED) if all(each.known_issue for each in broken) else []
        self._keep(each.step for each in (*broken, *changed))

    def broke_down(self) -> None:
        self._keep([len(self._starts) - 1], limit=MAX_STEPS + 1)

    def _jobs(self, step: int) -> Iterator[Key]:
        """Those that the step's findings blame, and their pods."""
        blamed = [each for each in self._result.findings if each.step == step]
        keys = {each.gang for each in blamed if each.gang and each.weight in (Weight.BROKEN, Weight.CHANGED)}
        yield from keys
        for observation in self._result.observations[max(step - 1, 0) : step + 1]:
            for gang in filter(None, map(observation.gangs.get, keys)):
                yield gang.job
                yield from (pod.key for pod_set in gang.pod_sets for pod in pod_set.pods)

    def _keep(self, steps: Iterable[int], limit: int = MAX_STEPS) -> None:
        sides, seen = self._result.scheduler_sides, self._result.observations
        wanted = sorted({step for step in steps if 0 <= step < len(self._starts)} - sides.keys())
        wanted = wanted[: max(limit - len(sides), 0)]
        output = self._target.scheduler_output() if wanted else None
        if output is None:
            return
        ends = [*self._starts[1:], time.time()]
        for step in wanted:
            around = [*(each.objects for each in seen[max(step - 1, 0) : step + 1]), output.objects]
            subjects = Subjects((obj for objects in around for obj in objects), output.prefix)
            sides[step] = side_of(output, Window(self._starts[step], ends[step]), subjects, set(self._jobs(step)))
