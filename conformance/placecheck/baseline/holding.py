"""Holding a result to its entry in the baseline: what the entry lists is accepted, and anything else fails."""

from collections.abc import Iterator
from dataclasses import replace

from placecheck.baseline.account import Account, is_change, issue_line, loss_line, moment_of
from placecheck.baseline.answers import ABSENT, answers_in, shortened
from placecheck.baseline.file import Entry, Moment
from placecheck.model.findings import Finding, Weight
from placecheck.model.options import Options
from placecheck.runner.result import Outcome, Result

CHECK = "baseline"


def is_acceptable(result: Result) -> bool:
    """Whether a baseline could make it pass. It cannot excuse a broken rule or promise, a crash or an error."""
    faults = [each for each in result.weighing(Weight.BROKEN) if not each.known_issue]
    if result.outcome is Outcome.ERROR or result.breakdown:
        return False
    return all(is_change(each) or each.check == CHECK for each in faults)


def _complaint(message: str, wanted: str, observed: str, step: int = 0) -> Finding:
    return Finding(message, wanted=wanted, observed=observed, check=CHECK, step=step, promise=False)


def _of_support(entry: Entry, result: Result) -> Iterator[Finding]:
    if result.unsupported and entry.unsupported is None:
        yield _complaint("the baseline does not list it as unsupported", "it runs", "unsupported")
    elif not result.unsupported and entry.unsupported is not None:
        yield _complaint("it is no longer unsupported", f"unsupported: {entry.unsupported}", "it runs")


def missing_issues(entry: Entry, result: Result) -> list[str]:
    return [] if result.unsupported else sorted({*entry.known_issues} - result.known_issues.keys())


def _of_known_issues(entry: Entry, account: Account) -> Iterator[Finding]:
    result = account.result
    for issue in sorted(account.known_issues - {*entry.known_issues}):
        if issue_line(issue) not in entry.sometimes:
            step = next(each.step for each in result.findings if each.known_issue == issue)
            yield _complaint("a known issue shows that the baseline does not list", "no fault", issue_line(issue), step)
    for issue in missing_issues(entry, result):
        message = "a known issue no longer shows; take it out of the baseline, so that it cannot come back unseen"
        yield _complaint(message, issue_line(issue), "no such fault", len(result.observations) - 1)


def _unpinned(result: Result, moment: Moment) -> str:
    """What is wanted where the baseline pins nothing."""
    if predicted := result.predictions.get(moment.step):
        return shortened(answers_in(predicted).get(moment.job, ABSENT))
    return "nothing is pinned"


def _of_answers(entry: Entry, account: Account, steady_steps: int) -> Iterator[Finding]:
    pinned = {Moment.read(text): answer for text, answer in entry.answers.items()}
    last = len(account.result.plan.steps) - 1
    for moment in sorted({*pinned, *account.answers}):
        # An answer that is pinned for a step beyond the last is stale, whatever chance does.
        if steady_steps <= moment.step <= last or pinned.get(moment) == account.answer(moment):
            continue
        if moment in pinned:
            message, wanted = f"{moment.job}: its answer is not the accepted one", pinned[moment]
        else:
            message, wanted = f"{moment.job}: its answer has not been accepted", _unpinned(account.result, moment)
        shift = next((each.shift for each in account.changes if moment_of(each) == moment), "")
        complaint = _complaint(message, wanted, account.answer(moment), min(moment.step, last))
        yield replace(complaint, shift="" if moment in pinned else shift)


def _steady_steps(entry: Entry, account: Account) -> int:
    if not entry.answers and not account.answers:
        return 0
    varies = entry.varies_from_step
    return account.steady_steps if varies is None else min(varies, account.steady_steps)


def held_to(entry: Entry, result: Result, options: Options) -> Result:
    """The result as it stands under the baseline. The given one is left as it is."""
    if result.outcome is Outcome.ERROR or result.breakdown:
        return result
    findings, complaints = result.findings, list(_of_support(entry, result))
    if not result.unsupported:
        account = Account(result)
        steady_steps = _steady_steps(entry, account)

        def is_accepted(change: Finding) -> bool:
            moment = moment_of(change)
            if change.step >= steady_steps:
                return loss_line(change) in entry.sometimes
            return entry.answers.get(str(moment)) == account.answer(moment)

        findings = [
            replace(each, weight=Weight.CHANGED, accepted=True)
            if is_change(each) and not each.known_issue and not options.exact and is_accepted(each)
            else each
            for each in findings
        ]
        # Beside a broken promise these would only distract, as nothing can be accepted until that is mended.
        if is_acceptable(result):
            complaints += [*_of_known_issues(entry, account), *_of_answers(entry, account, steady_steps)]
    held = replace(result, findings=sorted([*findings, *complaints], key=lambda each: each.step))
    held.conclude(strict=options.strict)
    return held
