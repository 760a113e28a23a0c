"""Predicting where the jobs of plain manifests go."""

from collections.abc import Sequence
from pathlib import Path

from placecheck.errors import InputError
from placecheck.kube.manifests import Manifests
from placecheck.model.observation import Gang, Observation
from placecheck.model.options import Options
from placecheck.model.protocols import System
from placecheck.model.steps import Apply, Plan, Step, Submit
from placecheck.targets.builds import describe, settings_for
from placecheck.targets.reference import Simulation


def plan_of(system: System, manifests: Manifests, *, pods: bool = False) -> Plan:
    """Everything that is not a job exists first. Then the jobs come one at a time, in input order."""
    objects, submits = system.submissions(manifests.objects, manifests.others)
    if not submits:
        raise InputError("there is no job in the input")
    steps = [Step("set up", (Apply(tuple(objects)),)), *(Step(f"submit {each.job.name}", (each,)) for each in submits)]
    return Plan("manifests", "manifests", system.name, steps, pods=pods or system.binds_pods)


def place(system: System, paths: Sequence[Path | str], options: Options) -> tuple[Observation, list[Gang]]:
    """The final state, and its gangs in input order."""
    plan = plan_of(system, Manifests(system.schemas).read(paths))
    simulation = Simulation(system, plan, describe(system, system.pinned, settings_for(plan, options), {}, options))
    for step in plan.steps:
        simulation.perform(step)
    observation = simulation.observe()
    order = {
        action.job: position
        for position, step in enumerate(plan.steps)
        for action in step.actions
        if isinstance(action, Submit)
    }
    return observation, sorted(observation.gangs.values(), key=lambda gang: (order[gang.job], gang.replica or 0))
