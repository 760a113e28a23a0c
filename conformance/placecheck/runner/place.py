"""Predicting where the jobs of plain manifests go."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from pathlib import Path

from placecheck.errors import InputError, unknown
from placecheck.kube.manifests import Manifests
from placecheck.kube.references import dangling
from placecheck.model.build import Build
from placecheck.model.findings import Sight
from placecheck.model.observation import Gang, Observation
from placecheck.model.options import Options
from placecheck.model.protocols import System
from placecheck.model.steps import Apply, Plan, Step, Submit
from placecheck.targets.builds import describe, settings_for
from placecheck.targets.reference import Simulation


def plan_of(system: System, manifests: Manifests, *, pods: bool = False) -> Plan:
    """Everything that is not a job exists first. Then the jobs come one at a time, in input order."""
    objects, submits = system.submissions(manifests.objects, manifests.others)
    if not submits and not any(obj["kind"] == "Workload" for obj in objects):
        raise InputError("there is no job in the input")
    steps = [Step("set up", (Apply(tuple(objects)),)), *(Step(f"submit {each.job.name}", (each,)) for each in submits)]
    return Plan("manifests", "manifests", system.name, steps, pods=pods or system.binds_pods)


def _check_features(system: System, build: Build) -> None:
    """A feature that is asked for must never be dropped in silence."""
    for name in build.overrides:
        if name not in system.all_features:
            raise InputError(unknown("feature", name, system.all_features))
        if system.terms(replace(build, features=frozenset({name}))) == system.terms(
            replace(build, features=frozenset())
        ):
            raise InputError(
                f"--with-feature {name} would change no prediction. Only the features of Kueue's simulator do, "
                "and they need --feature-gates SchedulerLibraryIntegration=true"
            )


def place(
    system: System, paths: Sequence[Path | str], options: Options, warn: Callable[[str], None] = lambda line: None
) -> tuple[Observation, list[Gang]]:
    """The final state, and its gangs in input order."""
    manifests = Manifests(system.schemas).read(paths)
    for line in dangling(manifests):
        warn(line)
    plan = plan_of(system, manifests)
    build = describe(system, system.pinned, settings_for(plan, options), {}, options)
    _check_features(system, build)
    # Pods matter once the scheduler looks at those that are bound.
    simulation = Simulation(
        system, replace(plan, pods=plan.pods or system.terms(build).sight is not Sight.NO_PODS), build
    )
    for step in plan.steps:
        simulation.perform(step)
    observation = simulation.observe()
    order = {
        action.job: position
        for position, step in enumerate(plan.steps)
        for action in step.actions
        if isinstance(action, Submit)
    }
    if system.binds_pods and (foreign := order.keys() - {gang.job for gang in observation.gangs.values()}):
        raise InputError(
            f"the schedulerName of {min(foreign, key=order.__getitem__)} is not that of {system.name}'s scheduler; "
            f"if yours has another name, give --{system.name}-config"
        )
    return observation, sorted(observation.gangs.values(), key=lambda gang: (order.get(gang.job, -1), gang.replica or 0))
