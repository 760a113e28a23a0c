"""The verb with which a job ends in failure."""

from placecheck.errors import FieldError
from placecheck.jobs import KINDS
from placecheck.model.fields import Text
from placecheck.model.language import words
from placecheck.model.steps import Action, Finish, Pods
from placecheck.scenario.scope import Scope


def fail_job(name: Text, scope: Scope) -> list[Action]:
    """Lets a job's operator give up on it: the job has failed, and its pods are deleted."""
    job = scope.job(name)
    kind = KINDS.get(job.kind)
    if kind is None or not kind.suspend_path or not kind.finishes:
        raise FieldError((), f"{name} has no operator that could give up on it; `failPods` lets its pods fail")
    return [Finish(Pods(job), failed=True)]


VERBS = words(fail_job)
