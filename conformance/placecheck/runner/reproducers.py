"""Telling the reproducer of a known issue from another scenario that has its file name."""

from placecheck.model.issues import KnownIssue
from placecheck.model.steps import Plan
from placecheck.scenario.plan import load_plans


def is_reproducer(plan: Plan, issue: KnownIssue) -> bool:
    """It must have the inputs and expectations of the issue's own file. Version 1 names none, and goes by the id."""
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
