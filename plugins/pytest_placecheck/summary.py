"""The section at the end of a run: the gate's verdict, the counts, and then what a reader may want to act on."""

from collections import defaultdict
from collections.abc import Iterator, Sequence

from placecheck.judge.wording import plural
from placecheck.kube.objects import Obj
from placecheck.report.comparison import subject_in
from placecheck.report.verdict import CHANGED, spell_marks
from placecheck.runner.result import Outcome


def counts_line(target: str, results: Sequence[Obj]) -> str:
    builds = sorted({f"{each['system']} {each['version']}" for each in results if "version" in each})
    return f"{', '.join([target, *builds])}: {spell_marks(results)}"


def _finding_line(finding: Obj) -> str:
    detail = finding["message"]
    if finding["weight"] == CHANGED:
        sides = (finding[side].replace("\n", ", ")[:100] for side in ("wanted", "observed") if side in finding)
        detail = " -> ".join(sides) + (f" ({finding['shift']})" if "shift" in finding else "")
    weight = "accepted" if "accepted" in finding else finding["weight"]
    return f"{weight}: step {finding['step']}, {finding['rule']}, {subject_in(finding)}: {detail}"


def _all_remarks(result: Obj) -> Iterator[str]:
    yield from (f"known issue {name}, {link}" for name, link in result.get("knownIssues", {}).items())
    if result["result"] == Outcome.UNSUPPORTED:
        yield f"unsupported: {result['problem']}"
    yield from (_finding_line(each) for each in result.get("findings", ()) if each["weight"] != "broken")
    yield from result.get("caveats", ())


def _brief_remarks(result: Obj) -> Iterator[str]:
    """Of a scenario that has passed: its first change, from which later ones often follow, and what was not judged.

    A change that the baseline accepts is no news. A failure has had its say, and known issues are only counted.
    """
    if result["result"] != Outcome.PASSED:
        return
    changes = [each for each in result.get("findings", ()) if each["weight"] == CHANGED and "accepted" not in each]
    if changes:
        yield _finding_line(changes[0]) + (f", and {len(changes) - 1} more" if changes[1:] else "")
    yield from result.get("caveats", ())


def _unsupported_by_reason(results: Sequence[Obj]) -> Iterator[str]:
    scenarios = defaultdict(list)
    for result in results:
        if result["result"] == Outcome.UNSUPPORTED:
            scenarios[result["problem"]].append(result["scenario"])
    for problem, names in scenarios.items():
        yield f"{plural(len(names), 'scenario') if names[1:] else names[0]}: unsupported: {problem}"


def _known_issue_counts(results: Sequence[Obj]) -> Iterator[str]:
    showing = [each["knownIssues"] for each in results if "knownIssues" in each]
    if showing:
        issues = {name for each in showing for name in each}
        yield f"{plural(len(issues), 'known issue')} in {plural(len(showing), 'scenario')}; -v lists them"


def remarks(results: Sequence[Obj], *, verbose: bool) -> Iterator[str]:
    results = sorted(results, key=lambda each: each["scenario"])
    for result in results:
        fixed = [
            f"fixed: known issue {name} no longer shows, {to}" for name, to in result.get("fixedIssues", {}).items()
        ]
        own = _all_remarks(result) if verbose else _brief_remarks(result)
        yield from (f"{result['scenario']}: {line}" for line in (*fixed, *own))
    if not verbose:
        yield from _unsupported_by_reason(results)
        yield from _known_issue_counts(results)
