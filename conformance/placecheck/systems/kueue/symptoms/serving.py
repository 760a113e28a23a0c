"""What Kueue gets wrong as a serving job is scaled down or deleted."""

from placecheck.jobs.serving import replicas_of
from placecheck.model.findings import Case
from placecheck.model.observation import State


def holds_quota_without_replicas(case: Case) -> bool:
    """Its StatefulSet has no replicas, and had none already when it was given the quota that it holds."""
    now, earlier = (each.objects.get(case.gang.job) for each in (case.after, case.before))
    has_none = all(job and not replicas_of(job) for job in (now, earlier))
    return has_none and case.gang.state in (State.ADMITTED, State.RESERVED)


def owner_is_not_found(case: Case) -> bool:
    """A webhook has refused a write because it cannot find the job, which has been deleted."""
    return f'"{case.gang.job.name}" not found' in (case.after.refusal or "")
