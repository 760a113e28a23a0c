"""What came of one scenario."""

from dataclasses import dataclass, field
from enum import StrEnum
from pathlib import Path

from placecheck.model.build import Build
from placecheck.model.findings import Finding, Weight
from placecheck.model.observation import Observation
from placecheck.model.scheduler_side import SchedulerSide
from placecheck.model.steps import Plan


class Outcome(StrEnum):
    PASSED = "passed"
    FAILED = "failed"
    KNOWN_ISSUE = "known issue"
    UNSUPPORTED = "unsupported"
    ERROR = "error"


@dataclass
class Result:
    plan: Plan
    target: str
    outcome: Outcome = Outcome.PASSED
    build: Build | None = None
    findings: list[Finding] = field(default_factory=list)
    # What is missing, or why the target could not run.
    problem: str | None = None
    # The step that could not be done, if that is the problem.
    problem_step: int | None = None
    # Set if the error lies in the scenario or a trace, and not in the target.
    bad_input: bool = False
    # `crash` or `hang`, if the problem is that the system under test broke down in a step.
    breakdown: str | None = None
    # Set if it ended by its own doing.
    panicked: bool = False
    # Set if it stopped answering probes, or following the cluster, while the API server took their writes.
    stalled: bool = False
    # Set if the problem is something that the build or the reference lacks. A gate may count that as a failure.
    unsupported: bool = False
    # What was seen after each step that was judged, the setting up included.
    observations: list[Observation] = field(default_factory=list, repr=False)
    # The reference's answer, for each step at which the build parted from it.
    predictions: dict[int, Observation] = field(default_factory=dict, repr=False)
    # How many steps after the setting up were compared with the reference's answer.
    compared_steps: int = 0
    # The steps in which the build gave the reference's answer.
    agreed_steps: set[int] = field(default_factory=set)
    # Judges that were switched off, and why.
    caveats: list[str] = field(default_factory=list)
    # The link of each known issue that was met, and of each that should have been.
    known_issues: dict[str, str] = field(default_factory=dict)
    fixed_issues: dict[str, str] = field(default_factory=dict)
    # Those of `known_issues` that are races, and so show in some runs only.
    races: frozenset[str] = frozenset()
    seconds: float = 0.0
    # Where the objects, events and logs of a live scenario that went wrong are kept.
    artifacts: Path | None = None
    # By step, for the first that went wrong on a live target.
    scheduler_sides: dict[int, SchedulerSide] = field(default_factory=dict)

    def weighing(self, weight: Weight) -> list[Finding]:
        return [finding for finding in self.findings if finding.weight is weight]

    def conclude(self, *, strict: bool) -> None:
        """Work the outcome out from the findings. Under `strict`, no known issue excuses one."""
        broken = self.weighing(Weight.BROKEN)
        if any(strict or not finding.known_issue for finding in broken):
            self.outcome = Outcome.FAILED
        elif self.unsupported:
            self.outcome = Outcome.UNSUPPORTED
        else:
            self.outcome = Outcome.KNOWN_ISSUE if broken or self.races else Outcome.PASSED
