"""Which scenarios need a shared cluster to themselves."""

from placecheck.errors import InputError, UnsupportedError
from placecheck.model.build import Build
from placecheck.model.clusters import Exclusive
from placecheck.model.observation import State
from placecheck.model.protocols import System
from placecheck.model.steps import Plan
from placecheck.targets.reference import Simulation


def is_exclusive(system: System, plan: Plan, build: Build) -> bool:
    if plan.exclusive or system.isolation.exclusive is not Exclusive.WHILE_A_JOB_WAITS:
        return plan.exclusive or system.isolation.exclusive is Exclusive.ALL
    try:
        return _goes_on_while_a_job_waits(Simulation(system, plan, build), plan)
    except (InputError, UnsupportedError):
        return True


def _goes_on_while_a_job_waits(simulation: Simulation, plan: Plan) -> bool:
    """By the reference. A build on which other jobs wait has parted from it already, whatever follows."""
    waiting = False
    for step in plan.steps:
        if waiting:
            return True
        gangs = simulation.apply(step).gangs.values()
        # One that has been evicted has waited within the step.
        if any(gang.evictions for gang in gangs):
            return True
        waiting = any(gang.state in (State.PENDING, State.UNANSWERED) for gang in gangs)
    return False
