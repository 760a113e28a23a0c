"""Running scenarios under a baseline, and working out what to write into it."""

from collections.abc import Sequence
from pathlib import Path

from placecheck.baseline.account import Account, issue_line, loss_line
from placecheck.baseline.file import Entry, baseline_output, read_baseline, read_if_any
from placecheck.baseline.holding import CHECK, held_to, is_acceptable, missing_issues
from placecheck.diff.chance import RUNS, RUNS_IN_DOUBT
from placecheck.errors import InputError
from placecheck.model.findings import Weight
from placecheck.model.steps import Plan
from placecheck.runner.result import Outcome, Result
from placecheck.runner.runner import Runner


class Gate:
    def __init__(self, runner: Runner, path: Path, *, updates: bool) -> None:
        """Raises InputError for a file that cannot be read, or cannot be written if it is to be updated."""
        if updates:
            baseline_output(path).check()
        elif not path.exists():
            raise InputError(f"{path}: no such file; write the first baseline with --update-baseline")
        self._entries = read_if_any(path) if updates else read_baseline(path)
        self._runner, self._updates = runner, updates

    def run(self, plan: Plan) -> tuple[Result, Entry | None]:
        """The result under the baseline, and the scenario's new entry if it is to have one."""
        options, entry = self._runner.options, self._entries.get((plan.system, plan.id), Entry())
        runs = self._until_its_issues_show(plan, entry)
        held = held_to(entry, runs[-1], options)
        if not self._updates or not is_acceptable(held) or not self._may_be_outdated(held):
            return held, None
        while options.is_live and len(runs) < RUNS and not runs[-1].unsupported:
            runs.append(self._runner.run(plan))
            if not is_acceptable(runs[-1]):
                return held_to(entry, runs[-1], options), None
        updated = entry_for(runs, entry)
        return held_to(updated, runs[-1], options), None if updated == entry else updated

    def _until_its_issues_show(self, plan: Plan, entry: Entry) -> list[Result]:
        """A fault that leaves an order to chance gives the right order now and then, and that is no fix."""
        options = self._runner.options

        def fails(result: Result) -> bool:
            if self._updates:
                return not is_acceptable(result)
            return held_to(entry, result, options).outcome is Outcome.FAILED

        runs: list[Result] = []
        for _ in range(RUNS_IN_DOUBT if options.is_live else 1):
            runs.append(result := self._runner.run(plan, fails=fails))
            if not missing_issues(entry, result) or not is_acceptable(result):
                break
        return runs

    def _may_be_outdated(self, held: Result) -> bool:
        """An entry that still holds is kept as it is, so that an update changes no line without need."""
        hidden = self._runner.options.is_live and not held.unsupported and not held.known_issues
        return _is_at_odds(held) or (hidden and Account(held).has_ranks_by_chance)


def _is_at_odds(held: Result) -> bool:
    """Whether the entry leaves something unaccepted."""
    return any(each.check == CHECK or not each.known_issue for each in held.weighing(Weight.BROKEN))


def _first_varying_step(accounts: Sequence[Account]) -> int | None:
    moments = {moment for each in accounts for moment in each.answers}
    varying = (moment for moment in moments if len({each.answer(moment) for each in accounts}) > 1)
    return min((moment.step for moment in varying), default=None)


def entry_for(runs: Sequence[Result], earlier: Entry) -> Entry:
    """The entry under which all these runs of one scenario pass. It pins only what they have in common."""
    if runs[-1].unsupported:
        return Entry(unsupported=earlier.unsupported or runs[-1].problem)
    # A run in which a known race showed says nothing of the usual answer.
    accounts = [Account(each) for each in [run for run in runs if not run.races] or runs]
    steady_steps = min(each.steady_steps for each in accounts)
    # Three runs that agree do not prove that a race which was seen before has gone.
    seen = (step for step in (_first_varying_step(accounts), earlier.varies_from_step) if step is not None)
    varies = min((step for step in seen if step < steady_steps), default=None)
    steady_steps = steady_steps if varies is None else varies
    answers = {moment: answer for each in accounts for moment, answer in each.answers.items()}
    issues = [each.known_issues for each in accounts]
    always = set.intersection(*issues)
    sometimes = {issue_line(each) for each in set.union(*issues) - always}
    for account in accounts:
        losses = (each for each in account.changes if each.weight is Weight.BROKEN and not each.known_issue)
        sometimes |= {loss_line(each) for each in losses if each.step >= steady_steps}
    # What chance has brought before, it can bring again.
    if sometimes or steady_steps < len(runs[0].plan.steps):
        sometimes |= set(earlier.sometimes)
    return Entry.model_validate(
        {
            "knownIssues": sorted(always),
            "answers": {str(moment): answers[moment] for moment in sorted(answers) if moment.step < steady_steps},
            "variesFromStep": varies,
            "sometimes": sorted(sometimes),
        }
    )
