"""The comparisons of a whole run: their order, their counts, their JSON and their files."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path

from placecheck.diff.cases import generated_id
from placecheck.diff.compare import Change, Comparison, Outcome
from placecheck.diff.sides import Side
from placecheck.files import Output, check_folder
from placecheck.formats import GENERATED
from placecheck.fuzz.writeup import scenario_text
from placecheck.judge.locality import Direction, spans
from placecheck.judge.standing import Standing
from placecheck.kube.objects import Obj, stated
from placecheck.report.placements import placement_as_json
from placecheck_scenarios import SUFFIX

FORMAT = "placecheck-diff"
FORMAT_VERSION = 1


def in_order(comparisons: Sequence[Comparison]) -> list[Comparison]:
    """The changed ones come first, and within each outcome the smallest."""
    return sorted(comparisons, key=lambda each: (list(Outcome).index(each.outcome), each.case.size, each.case.plan.id))


def counts(comparisons: Sequence[Comparison]) -> dict[str, int]:
    """By outcome, and the changed ones by direction too."""
    counted = Counter[str](each.outcome for each in comparisons)
    counted.update(each.direction for each in comparisons if each.changes)
    return {str(name): counted[name] for name in (*Outcome, *Direction)}


def check_saving(folder: Path, seed: int) -> None:
    """Raise OutputError now if a generated case of this seed could not be saved."""
    check_folder(folder)
    for path in folder.glob(f"{generated_id(seed, '*')}{SUFFIX}"):
        Output(path, GENERATED).check()


def saved(comparison: Comparison, folder: Path) -> Comparison:
    """A generated case that shows a change is written as a scenario file. Any other is left as it is."""
    case = comparison.case
    if case.data is None or not comparison.changes:
        return comparison
    path = folder / f"{case.plan.id}{SUFFIX}"
    Output(path, GENERATED).write(scenario_text(case.data).encode())
    return replace(comparison, case=replace(case, path=path))


def _standing(standing: Standing | None) -> Obj | None:
    if standing is None:
        return None
    pod_sets = [
        {
            "name": part.name,
            "count": part.count,
            "flavors": dict(part.flavors),
            **(placement_as_json(part.placement) if part.placement else {}),
            "gated": part.gated,
            "unbound": part.unbound,
            "ranksOrdered": part.ordered,
        }
        for part in standing.parts
    ]
    return {
        "state": standing.state,
        "evictions": standing.evictions,
        "spans": spans(standing.parts),
        "podSets": pod_sets,
        "reasons": standing.reasons,
    }


def _change(change: Change) -> Obj:
    return {
        "step": change.step,
        **change.gang._asdict(),
        "direction": change.direction,
        "why": change.why,
        "old": _standing(change.old),
        "new": _standing(change.new),
    }


def _comparison(comparison: Comparison) -> Obj:
    case = comparison.case
    written: Obj = {"id": case.plan.id, "name": case.plan.name, "outcome": comparison.outcome}
    optional = {
        "path": case.path and str(case.path),
        "note": comparison.note,
        "side": comparison.side,
        "direction": comparison.changes and comparison.direction,
        "changes": [_change(change) for change in comparison.changes],
        "scenario": comparison.changes and case.data,
    }
    return written | {"nodes": case.nodes, "steps": case.steps} | stated(optional)


def _side(side: Side) -> Obj:
    settings = {name: supplied.settings for name, supplied in side.options.supplied.items()}
    return {
        "target": side.options.target,
        "builds": list(side.versions),
        "gates": {gate: on for each in settings.values() for gate, on in each.gates.items()},
        "config": {name: each.config for name, each in settings.items() if each.config},
    }


def as_json(comparisons: Sequence[Comparison], old: Side, new: Side, *, complete: bool) -> Obj:
    return {
        "format": FORMAT,
        "version": FORMAT_VERSION,
        "complete": complete,
        "old": _side(old),
        "new": _side(new),
        "counts": counts(comparisons),
        "scenarios": [_comparison(each) for each in in_order(comparisons)],
    }
