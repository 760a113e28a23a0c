"""What Kueue leaves in a Workload when one of its writes is refused."""

from placecheck.kube.objects import annotations_of, dig, labels_of
from placecheck.model.findings import Case
from placecheck.systems.kueue import names
from placecheck.systems.kueue.shortage import workloads_of


def follows_its_queue_but_not_its_gate(case: Case) -> bool:
    """Its Workload names the queue of its job, and keeps an admission gate that the job has lost."""
    job = case.after.objects.get(case.gang.job)
    if job is None or names.GATED_BY in annotations_of(job):
        return False
    queue = labels_of(job).get(names.QUEUE_NAME)
    workloads = workloads_of(case.after, case.gang)
    return any(names.GATED_BY in annotations_of(obj) and obj["spec"].get("queueName") == queue for obj in workloads)


def check_tells_of_a_failed_creation(case: Case) -> bool:
    """A pending check of its Workload has, as its message, the error of creating a request or its template."""
    workloads = workloads_of(case.after, case.gang)
    checks = (check for obj in workloads for check in dig(obj, "status", "admissionChecks", default=()))
    return any(each["state"] == "Pending" and each.get("message", "").startswith("Error creating") for each in checks)
