"""Writes docs/reference/coverage.md from behaviours.yaml and the shipped suite. Run it as a script."""

from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import replace
from pathlib import Path

import yaml

from placecheck.model.steps import Plan, Submit
from placecheck.scenario.plan import load_plans
from placecheck_scenarios import SUFFIX

HERE = Path(__file__).parent
DOC = HERE.parent / "docs/reference/coverage.md"

Areas = Mapping[str, Mapping[str, str]]
"""For each area, its behaviours and what each means."""

_INTRODUCTION = """\
# Coverage

The behaviours that the shipped suite tests, and how many [scenarios](scenarios.md) name each under `covers`.
`placecheck scenarios list -o json` tells which.

A shipped `expect` states only what every correct build keeps. What follows from best fit, a tie or the order of
[slots](glossary.md#placement) is a `heuristic`. `pytest tests/promises` checks this on altered references.

This page is generated. After changing a scenario or `scenarios/behaviours.yaml`, run
`python scenarios/write_coverage.py`.
"""


def read_areas() -> Areas:
    areas: Areas = yaml.safe_load((HERE / "behaviours.yaml").read_text())
    return areas


def read_plans() -> list[Plan]:
    """One for each scenario, though a portable one has several."""
    plans = (load_plans(path)[0] for path in (HERE / "placecheck_scenarios").rglob(f"*{SUFFIX}"))
    return sorted((replace(plan, id=plan.portable or plan.id) for plan in plans), key=lambda plan: plan.id)


def submitted_kinds(plan: Plan) -> set[str]:
    return {action.job.kind for step in plan.steps for action in step.actions if isinstance(action, Submit)}


def page(areas: Areas, plans: Sequence[Plan]) -> str:
    homes = Counter("Portable" if plan.portable else f"For `{plan.system}`" for plan in plans)
    counts = {
        "In all": len(plans),
        **dict(homes.most_common()),
        "With an MPIJob or a TrainJob": sum(bool(submitted_kinds(plan) & {"MPIJob", "TrainJob"}) for plan in plans),
        # The first step of a plan only sets the cluster up.
        "With several steps": sum(len(plan.steps[1:]) > 1 for plan in plans),
    }
    lines = [_INTRODUCTION, "| Scenarios | Count |", "|---|---|"]
    lines += [f"| {what} | {count} |" for what, count in counts.items()]
    for area, behaviours in areas.items():
        lines += ["", f"## {area}", "", "| Behaviour | Means | Scenarios |", "|---|---|---|"]
        for name, meaning in behaviours.items():
            lines.append(f"| `{name}` | {meaning} | {sum(name in plan.covers for plan in plans)} |")
    return "\n".join(lines) + "\n"


if __name__ == "__main__":
    DOC.write_text(page(read_areas(), read_plans()))
