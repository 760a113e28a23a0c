"""Setting known issues aside in a run."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import cache

from placecheck.judge.known_issues import KnownIssue, read_known_issues, traits_of
from placecheck.model.build import Build
from placecheck.model.findings import Finding, Transition, Weight
from placecheck.model.options import Options
from placecheck.model.protocols import System
from placecheck.model.registry import system_named, system_names
from placecheck.model.steps import Plan
from placecheck.runner.result import Result
from placecheck.runner.switches import runs_as_written

# A fault that leaves an order to chance gives the right order now and then.
TRIES_TO_REPRODUCE = 3

_read_shipped = cache(read_known_issues)


def known_issues(options: Options) -> list[KnownIssue]:
    """The user's come first, so that theirs is the one that a result names."""
    names = system_names() if options.shipped_known_issues else []
    shipped = dict.fromkeys(system_named(name).known_issues for name in names)
    return [issue for path in options.known_issues for issue in read_known_issues(path)] + [
        issue for path in shipped for issue in _read_shipped(path)
    ]


def excused(
    finding: Finding, transition: Transition, issues: Sequence[KnownIssue], system: System, scenario: str = ""
) -> Finding:
    if finding.weight is not Weight.BROKEN:
        return finding
    issue = next((each for each in issues if each.excuses(finding, transition, scenario, traits_of(system))), None)
    return replace(finding, known_issue=issue.id) if issue else finding


class Excuses:
    """The known issues that bear on one run of one scenario."""

    def __init__(self, issues: Sequence[KnownIssue], system: System, plan: Plan, build: Build, target: str) -> None:
        self._issues = [issue for issue in issues if issue.affects(build)]
        self._system, self._plan, self._build, self._target = system, plan, build, target

    def excused(self, finding: Finding, transition: Transition) -> Finding:
        """The finding, with the id of the known issue that excuses it, if one does."""
        return excused(finding, transition, self._issues, self._system, self._plan.id)

    def conclude(self, result: Result) -> None:
        """Enter the issues that showed, and those that should have."""
        build, met = self._build, {finding.known_issue for finding in result.findings}
        result.known_issues = {issue.id: issue.link for issue in self._issues if issue.id in met}
        # Where the reference has doubts, a real run may show what it does not.
        for issue in self._issues if not any(each.doubts for each in result.observations) else ():
            if result.plan.id in issue.reproducer and issue.id not in met and not result.weighing(Weight.BROKEN):
                result.fixed_issues[issue.id] = issue.link
                if issue.is_confirmed_on(build) and runs_as_written(self._system, self._plan, build):
                    message = f"known issue {issue.id} is recorded for {build.version}, but did not show"
                    result.findings.append(
                        Finding(
                            message,
                            wanted=issue.title,
                            observed="no such fault",
                            check="known-issue",
                            step=len(result.plan.steps) - 1,
                            promise=False,
                        )
                    )


def beyond_chance(run_once: Callable[[], Result], *, live: bool) -> Result:
    """Run a scenario as often as it takes to tell whether a known issue shows."""
    for _ in range(TRIES_TO_REPRODUCE if live else 1):
        result = run_once()
        if not any(finding.check == "known-issue" for finding in result.findings):
            break
    return result
