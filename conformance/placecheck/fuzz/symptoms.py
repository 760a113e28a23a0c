"""What a failure looks like, in terms by which two can be told apart."""

import re

from pydantic import BaseModel

from placecheck.judge.known_issues import vocabulary_of
from placecheck.kube.pods import Needs
from placecheck.model.findings import Finding, Transition, Weight
from placecheck.model.observation import PodSet
from placecheck.model.registry import system_named
from placecheck.runner.result import Result


class Symptom(BaseModel, frozen=True):
    # A rule, `agreement`, `crash` or `hang`.
    check: str
    # The traits of the input, as known issues name them. Of a crash, the functions in which it happened.
    traits: frozenset[str] = frozenset()

    def covers(self, other: "Symptom") -> bool:
        """Whether a failure with that symptom may have this one as its core."""
        return self.check == other.check and self.traits <= other.traits


def new_faults(result: Result) -> list[Finding]:
    return [each for each in result.weighing(Weight.BROKEN) if not each.known_issue]


def failing_step(result: Result) -> int | None:
    faults = new_faults(result)
    return faults[0].step if faults else len(result.observations) if result.breakdown else None


def _traits(result: Result, finding: Finding) -> set[str]:
    assert result.build is not None
    system, seen, step = system_named(result.plan.system), result.observations, finding.step
    gang = seen[step].gangs.get(finding.gang) if finding.gang else None
    if gang is None:
        return set()
    transition = Transition(seen[step], seen[max(step - 1, 0)], result.plan.steps[step], system.terms(result.build))
    pod_sets = [each for each in gang.pod_sets if finding.pod_set in (None, each.name)] or [PodSet("", 0, Needs({}))]
    known = vocabulary_of(system).traits
    traits = {name for name, has in known.items() if any(has(transition, gang, each) for each in pod_sets)}
    # Each kind of job numbers its pods in its own way.
    return traits | ({gang.key.kind} if finding.check == "rank-order" else set())


def symptom_of(result: Result) -> Symptom | None:
    if faults := new_faults(result):
        return Symptom(check=faults[0].check, traits=frozenset(_traits(result, faults[0])))
    if result.breakdown:
        frames = re.findall(r"^\s*[\w.]+/[\w./-]+\.(?:\(\*?\w+\)\.)?(\w+)\(", result.problem or "", re.MULTILINE)
        functions = [name for name in frames if "crash" not in name.lower()]
        return Symptom(check=result.breakdown, traits=frozenset(functions[:2]))
    return None
