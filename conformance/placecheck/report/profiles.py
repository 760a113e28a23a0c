"""Profiles: what a build keeps of the promises that every build makes, and of those that come with a feature.

A scenario is *core* if it runs on any build as that is installed: it needs no feature, and sets no gate or
configuration of its own. Any other is *extended*, and counts under each thing that it asks for. In both, only promises
count: the rules, and what the scenario states under `expect`.
"""

from collections import Counter
from collections.abc import Iterable, Sequence

from placecheck.kube.go_flags import spell_gates
from placecheck.kube.objects import Obj
from placecheck.model.findings import Weight
from placecheck.model.steps import Plan
from placecheck.runner.result import Outcome, Result

CORE, EXTENDED = "core", "extended"
NOT_RUN, PARTIAL = "not run", "partial"
STANDINGS = (*(outcome.value for outcome in Outcome), NOT_RUN)
_SKIPPED = (Outcome.UNSUPPORTED, Outcome.ERROR, NOT_RUN)


def features_of(plan: Plan) -> list[str]:
    gates = spell_gates(plan.settings.gates)
    builds = [*(f"without {name}" for name in sorted(plan.without)), *map(str, plan.versions)]
    return [*sorted(plan.needs), *builds, *sorted(gates), *(f"config.{name}" for name in sorted(plan.settings.config))]


def by_promises(result: Result, *, strict: bool) -> Outcome:
    """The outcome, had only promises been judged."""
    broken = [each for each in result.weighing(Weight.BROKEN) if each.promise]
    crashed = result.breakdown and result.outcome is Outcome.FAILED
    if crashed or any(strict or not each.known_issue for each in broken):
        return Outcome.FAILED
    if result.unsupported:
        return Outcome.UNSUPPORTED
    if result.outcome in _SKIPPED:
        return result.outcome
    if broken:
        return Outcome.KNOWN_ISSUE
    # After a changed placement a step may lose its meaning. What was promised from there on has not been judged.
    return Outcome.PASSED if len(result.observations) == len(result.plan.steps) else Outcome.ERROR


def standing(entry: Obj) -> str:
    """How a result, or a scenario that was not run, counts in its profile."""
    return str(entry.get("promises") or entry.get("result", NOT_RUN))


def tally(standings: Iterable[str], *, core: bool = False) -> Obj:
    """A build may lack a whole feature. It may lack no part of core."""
    counts = Counter(standings)
    verdict: str
    if counts[Outcome.FAILED]:
        verdict = Outcome.FAILED.value
    elif not core and set(counts) in ({Outcome.UNSUPPORTED}, {NOT_RUN}):
        verdict = next(iter(counts))
    elif not counts or any(counts[each] for each in _SKIPPED):
        verdict = PARTIAL
    else:
        verdict = (Outcome.KNOWN_ISSUE if counts[Outcome.KNOWN_ISSUE] else Outcome.PASSED).value
    return {"verdict": verdict, **{each: counts[each] for each in STANDINGS}}


def tally_by(field: str, entries: Sequence[Obj]) -> dict[str, Obj]:
    """A tally for each name that the entries list in a field."""
    groups: dict[str, list[str]] = {}
    for entry in entries:
        for name in entry.get(field, ()):
            groups.setdefault(name, []).append(standing(entry))
    return {name: tally(groups[name]) for name in sorted(groups, key=str.casefold)}


def _may_be_core(entry: Obj) -> bool:
    """Of a Python test that was not run, or a file that could not be read, nobody knows the profile."""
    return bool(entry.get("profile", CORE) == CORE)


def has_whole_core(entries: Iterable[Obj]) -> bool:
    """Whether there are core scenarios, and every one of them was judged."""
    standings = {standing(each) for each in entries if _may_be_core(each)}
    return bool(standings) and standings.isdisjoint(_SKIPPED)


def profiles_of(entries: Sequence[Obj]) -> Obj:
    """`entries` are one system's results, and what was not run."""
    core = tally((standing(each) for each in entries if _may_be_core(each)), core=True)
    return {CORE: core, EXTENDED: tally_by("features", entries)}
