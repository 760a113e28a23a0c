"""An explanation as JSON, and that JSON as an outline for people."""

import heapq
from collections import Counter
from collections.abc import Iterator

from placecheck.explain.explanation import Explanation, explain_step
from placecheck.explain.room import Survey
from placecheck.explain.trials import Trial
from placecheck.judge.wording import plural, some
from placecheck.kube.nodes import level_name
from placecheck.kube.objects import Obj, stated
from placecheck.kube.quantity import spell
from placecheck.model.findings import Weight
from placecheck.model.observation import State, Values
from placecheck.model.registry import system_named
from placecheck.runner.result import Result

# Of the domains of a level, and of the nodes that one reason leaves out.
MAX_LISTED = 100
BRIEF, FULL = 4, 12
# Of a failed scenario: how many jobs are explained, without -v and with it.
_FEW, _MANY = 1, 10

Outline = list[tuple[str, list[str]]]
"""Headings, each with its lines."""


def _level(survey: Survey, depth: int, pods: Counter[Values]) -> Obj:
    """First the domains that got pods, then the tightest that could have held it all, then the roomiest others."""
    rooms, count = survey.by_depth[depth], survey.pod_set.count

    def rank(path: Values) -> tuple[bool, bool, int, Values]:
        holds = rooms[path] >= count
        return path not in pods, not holds, rooms[path] if holds else -rooms[path], path

    return {
        "level": survey.pool.levels[depth - 1],
        "total": len(rooms),
        "holdingAll": sum(room >= count for room in rooms.values()),
        "domains": [
            {"values": list(path), "room": rooms[path], "pods": pods[path]}
            for path in heapq.nsmallest(MAX_LISTED, rooms, key=rank)
        ],
    }


def _survey(explanation: Explanation, survey: Survey) -> Obj:
    pods, (domain, room) = survey.pods_by_depth(explanation.seen), survey.roomiest
    excluded = sorted(survey.excluded.items(), key=lambda item: (-len(item[1]), item[0]))
    written = {
        "podSet": survey.pod_set.name,
        "count": survey.pod_set.count,
        "pool": survey.pool.name,
        "room": survey.by_depth[0].get((), 0),
        "levels": [_level(survey, depth, own) for depth, own in enumerate(pods, 1)],
        "excluded": [
            {"why": why, "total": len(names), "nodes": heapq.nsmallest(MAX_LISTED, names)}
            for why, names in excluded[:MAX_LISTED]
        ],
    }
    if oversize := survey.oversize():
        written["tooLarge"] = {
            name: {"needs": spell(name, needs), "most": spell(name, most)} for name, (needs, most) in oversize.items()
        }
    if survey.short and explanation.gang.state is not State.ADMITTED and survey.pod_set.placement is None:
        written["nearestMiss"] = {"values": list(domain), "room": room, "short": survey.short}
    return written


def _change(explanation: Explanation, trial: Trial) -> Obj:
    optional = {
        "preempts": [key._asdict() for key in explanation.preempted_by(trial)],
        "doubts": explanation.doubts_of(trial),
    }
    change = trial.change
    written = {"kind": change.kind, "message": change.words, "facts": dict(change.facts), "least": trial.is_least}
    return written | stated(optional)


def explanation_as_json(explanation: Explanation) -> Obj:
    written: Obj = {"room": [_survey(explanation, each) for each in explanation.surveys], "notes": explanation.notes}
    if explanation.changes is not None:
        written["changes"] = [_change(explanation, each) for each in explanation.changes]
    return written


def _level_line(level: Obj, width: int) -> str:
    listed = [
        f"{'/'.join(each['values'][-1 if level_name(level['level']) == 'host' else 0 :])} {each['room']}"
        + (f" (gets {each['pods']})" if each["pods"] else "")
        for each in level["domains"][:width]
    ]
    rest = f" and {level['total'] - len(listed)} more" if level["total"] > len(listed) else ""
    return f"by {level_name(level['level'])}: {', '.join(listed)}{rest}"


def _winner(levels: list[Obj], count: int) -> Iterator[str]:
    """How the lowest domain that got every pod compares with the others of its level."""
    whole = [level for level in levels if level["domains"] and level["domains"][0]["pods"] == count]
    if not whole:
        return
    level, noun = whole[-1], level_name(whole[-1]["level"])
    won, *others = level["domains"]
    name, rivals = "/".join(won["values"]), [each for each in others if each["room"] >= count]
    if won["room"] < count:
        yield f"{name} got it, although it had room for only {won['room']}"
    elif not rivals:
        yield f"{name} is the only {noun} that holds it"
    else:
        rival, lead = "/".join(rivals[0]["values"]), f"of {plural(level['holdingAll'], noun)} that hold it, {name}"
        if rivals[0]["room"] > won["room"]:
            yield f"{lead} is the tightest; next is {rival}, with room for {rivals[0]['room']}"
        elif rivals[0]["room"] == won["room"]:
            by_name = ", and comes first by name" if won["values"] < rivals[0]["values"] else ""
            yield f"{lead} is as tight as {rival}{by_name}"
        else:
            yield f"{lead} is not the tightest: {rival} has room for {rivals[0]['room']}"


def _room_lines(survey: Survey, written: Obj, width: int) -> Iterator[str]:
    yield from (_level_line(level, width) for level in written["levels"] if level["total"])
    for each in written["excluded"][:width]:
        rest = f" and {each['total'] - width} more" if each["total"] > width else ""
        yield f"left out, as it {each['why']}: {', '.join(each['nodes'][:width])}{rest}"
    if len(survey.excluded) > width:
        yield f"and {plural(len(survey.excluded) - width, 'other reason')} to leave nodes out"
    for name, each in written.get("tooLarge", {}).items():
        leaf = level_name(survey.pool.levels[-1])
        yield f"one pod needs {each['needs']} {name}, and no {leaf} has more than {each['most']}"
    if survey.follows and survey.pod_set.placement:
        yield f"it goes with {survey.follows}, which is in its group"
    else:
        yield from _winner(written["levels"], written["count"])
    if miss := written.get("nearestMiss"):
        where = "/".join(miss["values"])
        where = f"{level_name(survey.pool.levels[survey.depth - 1])} {where}" if where else "all of it together"
        yield f"nearest miss: {where} has room for {miss['room']}, which is {miss['short']} short"


def outline(explanation: Explanation, width: int = FULL) -> Outline:
    """`width` is how many domains or nodes a line names."""
    sections: Outline = []
    for survey in explanation.surveys:
        written = _survey(explanation, survey)
        size = plural(written["count"], "pod")
        if survey.step > 1:
            size += f", in slices of {survey.step}"
        # The other pod sets of a gang that waits have no place that could be taken off.
        alone = " alone" if len(explanation.gang.pod_sets) > 1 and survey.pod_set.placement is None else ""
        heading = f"room for {survey.pod_set.name}{alone} ({size}) in {survey.pool}"
        sections.append((f"{heading}: {written['room']}", list(_room_lines(survey, written, width))))
    if explanation.changes:
        lines = [
            trial.change.words
            + ("" if trial.is_least else "; less may do")
            + ("; it then waits for an admission check" if trial.gang and trial.gang.state is State.RESERVED else "")
            + (f"; it then preempts {some(victims)}" if (victims := explanation.preempted_by(trial)) else "")
            + "".join(f"; a real run may differ: {doubt}" for doubt in explanation.doubts_of(trial)[:1])
            for trial in explanation.changes
        ]
        sections.append(("any one of these admits it on the reference", lines))
    elif explanation.changes is not None:
        sections.append(("no change that was tried admits it", []))
    return [*sections, *((note, []) for note in explanation.notes)]


def _reference_says(explanation: Explanation) -> Outline:
    gang = explanation.predicted.gangs.get(explanation.gang.key) if explanation.predicted else None
    if gang is None or not gang.reasons:
        return []
    reasons = [": ".join(filter(None, (each.pod_set, each.message))) for each in gang.reasons]
    return [(f"the reference has it {gang.state.value}", list(dict.fromkeys(reasons))[:FULL])]


def explain_failure(result: Result, *, verbose: bool, search: bool = True) -> Iterator[str]:
    """Lines on the jobs of the first step that failed, and if `verbose` on those of later steps too."""
    subjects = [
        (finding.step, finding.gang)
        for finding in sorted(result.weighing(Weight.BROKEN), key=lambda each: bool(each.known_issue))
        if finding.gang and finding.step is not None and finding.gang in result.observations[finding.step].gangs
    ]
    subjects = list(dict.fromkeys(subjects))
    chosen = subjects[: _MANY if verbose else _FEW]
    steps = sorted({step for step, _ in chosen}) if result.build else []
    for step in steps:
        assert result.build is not None
        keys, history = [key for at, key in chosen if at == step], result.observations[: step + 1]
        system = system_named(result.plan.system)
        # No change admits a job while the scheduler is stopped.
        may_search = search and not history[-1].stopped
        for each in explain_step(system, result.plan, result.build, history, keys, search=may_search):
            if sections := [*_reference_says(each), *outline(each, FULL if verbose else BRIEF)]:
                yield f"{each.gang.key} after step {step}:"
                for heading, lines in sections:
                    yield from (f"  {heading}", *(f"    {line}" for line in lines))
                yield ""
    if len(subjects) > len(chosen) and not verbose:
        yield from (f"-v explains {len(subjects) - len(chosen)} more.", "")
