"""Setting known issues aside in a run."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import cache

from placecheck.judge.known_issues import read_issue_file, vocabulary_of
from placecheck.model.build import Build
from placecheck.model.findings import Finding, Transition, Weight
from placecheck.model.issues import KnownIssue
from placecheck.model.options import Options
from placecheck.model.protocols import System
from placecheck.model.races import first_race
from placecheck.model.registry import all_systems
from placecheck.model.steps import Plan
from placecheck.runner.result import Outcome, Result
from placecheck.runner.switches import runs_as_written
from placecheck.scenario.plan import load_plans
from placecheck.targets.faults import has_faults

# A fault that leaves an order to chance gives the right order now and then.
TRIES_TO_REPRODUCE = 3
# On a busy machine the likeliest shipped race showed in 9 runs of 21. It shows this often in a row once in 26,000.
TRIES_TO_ESCAPE = 12

_read_shipped = cache(read_issue_file)


def shipped_issues() -> list[KnownIssue]:
    paths = dict.fromkeys(system.known_issues for system in all_systems())
    return [issue for path in paths if path for issue in _read_shipped(path).issues]


def known_issues(options: Options) -> list[KnownIssue]:
    """The user's come first, so that theirs is the one that a result names."""
    shipped = shipped_issues()
    files = [read_issue_file(path, [issue.id for issue in shipped]) for path in options.known_issues]
    retired = {name for file in files for name in file.retired}
    kept = [issue for issue in shipped if options.shipped_known_issues and issue.id not in retired]
    return [*(issue for file in files for issue in file.issues), *kept]


def _first_match(
    finding: Finding, transition: Transition, issues: Sequence[KnownIssue], system: System, scenario: str = ""
) -> KnownIssue | None:
    if finding.weight is not Weight.BROKEN:
        return None
    words = vocabulary_of(system)
    return next((each for each in issues if each.excuses(finding, transition, scenario, words)), None)


def excused(finding: Finding, transition: Transition, issues: Sequence[KnownIssue], system: System) -> Finding:
    """A finding outside any scenario, with the id of the known issue that it is, if it is one."""
    issue = _first_match(finding, transition, issues, system)
    return replace(finding, known_issue=issue.id) if issue else finding


def _is_reproducer(plan: Plan, issue: KnownIssue) -> bool:
    """A file name is not enough: it must state what the issue's own file does. Version 1 names only the id."""
    name = plan.id if plan.id in issue.reproducers else plan.portable or plan.id
    if name not in issue.reproducers:
        return False
    path = issue.reproducers[name]
    if path is None:
        return name == plan.id
    return any(
        (own.system, own.digest) == (plan.system, plan.digest) and _expectations(own) == _expectations(plan)
        for own in load_plans(path, [plan.system])
    )


def _expectations(plan: Plan) -> list[object]:
    return [step.expectations for step in plan.steps]


class Excuses:
    """The known issues that bear on one run of one scenario."""

    def __init__(self, issues: Sequence[KnownIssue], system: System, plan: Plan, build: Build, target: str) -> None:
        # A reference gives the same answer every time, so nothing that it does is a race.
        self._possible = [each for each in issues if not (each.is_race and target == "reference")]
        self._issues = [each for each in self._possible if each.affects(build)]
        self._system, self._plan, self._build = system, plan, build
        self._met: dict[str, KnownIssue] = {}

    def go_on_with(self, build: Build) -> None:
        """A step has started this build, and only its issues excuse what follows."""
        self._issues = [each for each in self._possible if each.affects(build)]

    @property
    def known_panics(self) -> list[str]:
        """The functions in which this build is known to panic and recover. Such a panic does not end the run."""
        return [function for issue in self._issues for function in issue.panics_in]

    def excused(self, finding: Finding, transition: Transition) -> Finding:
        """The finding, with the id of the known issue that excuses it, if one does."""
        issue = _first_match(finding, transition, self._issues, self._system, self._plan.id)
        if issue is None:
            return finding
        self._met.setdefault(issue.id, issue)
        return replace(finding, known_issue=issue.id)

    def conclude(self, result: Result) -> None:
        """Enter the issues that showed, and those that should have."""
        result.known_issues = {issue.id: issue.link for issue in self._met.values()}
        result.races = frozenset(issue.id for issue in self._met.values() if issue.is_race)
        # Where the reference has doubts, a real run may show what it does not. So may another run of a race.
        by_chance = first_race(self._plan.steps) or any(each.doubts for each in result.observations)
        if result.weighing(Weight.BROKEN) or by_chance:
            return
        # A reference makes no requests, so no fault of the API can mislead it.
        if result.target == "reference" and has_faults(self._plan):
            return
        for issue in (each for each in self._issues if _is_reproducer(self._plan, each)):
            result.fixed_issues[issue.id] = issue.link
            if issue.is_confirmed_on(self._build) and runs_as_written(self._system, self._plan, self._build):
                result.findings.append(
                    Finding(
                        f"known issue {issue.id} is recorded for {self._build.version}, but did not show",
                        wanted=issue.title,
                        observed="no such fault",
                        check="known-issue",
                        step=len(self._plan.steps) - 1,
                        promise=False,
                    )
                )


def beyond_chance(run_once: Callable[[], Result], *, live: bool) -> Result:
    """Run a scenario as often as it takes to tell whether a known issue shows, and whether a race is one."""
    result = run_once()
    if not live:
        return result
    for _ in range(TRIES_TO_REPRODUCE - 1):
        if result.fixed_issues:
            result = run_once()
    return _past_races(result, run_once) if result.races else result


def _past_races(first: Result, run_once: Callable[[], Result]) -> Result:
    """Run again until each race has stayed away once. One that never does is a fault of another kind."""
    runs, always = [first], first.races
    while always and len(runs) < TRIES_TO_ESCAPE:
        runs.append(run_once())
        if runs[-1].outcome is Outcome.ERROR:
            return runs[-1]
        always &= runs[-1].races
    if always:
        return _unexcused(runs[-1], always)
    # The last run has been judged without a race in the way, but it does not undo what failed in another.
    result = max(reversed(runs), key=_gravity)
    links = {name: run.known_issues[name] for run in runs for name in sorted(run.races)}
    for name in links:
        result.caveats.append(f"the race {name} showed in {sum(name in run.races for run in runs)} of {len(runs)} runs")
    result.known_issues, result.races = result.known_issues | links, frozenset(links)
    if result.outcome is Outcome.PASSED:
        result.outcome = Outcome.KNOWN_ISSUE
    return result


def _gravity(run: Result) -> tuple[bool, bool]:
    """A broken promise comes before a failure that a baseline may yet accept."""
    has_broken_a_promise = any(each.promise and not each.known_issue for each in run.weighing(Weight.BROKEN))
    return has_broken_a_promise, run.outcome is Outcome.FAILED


def _unexcused(result: Result, races: frozenset[str]) -> Result:
    result.findings = [
        replace(each, known_issue=None) if each.known_issue in races else each for each in result.findings
    ]
    result.known_issues = {name: link for name, link in result.known_issues.items() if name not in races}
    result.races -= races
    result.caveats += [
        f"it looks like the race {name}, but showed in all {TRIES_TO_ESCAPE} runs" for name in sorted(races)
    ]
    result.outcome = Outcome.FAILED
    return result
