"""The kinds of object that matter to a check of capacity."""

from placecheck.jobs import JOB_SCHEMAS
from placecheck.jobs.provisioning import REQUEST_SCHEMAS
from placecheck.kube.shapes import CORE_SCHEMAS
from placecheck.systems.autoscaler.loops import LOOP_LOG

# A Workload is Kueue's, and a LeaderWorkerSet would be one request for each replica.
FOREIGN_KINDS = ("Workload", "LeaderWorkerSet", "StatefulSet")

SCHEMAS = {
    each.kind: each
    for each in (*CORE_SCHEMAS, *REQUEST_SCHEMAS, LOOP_LOG, *JOB_SCHEMAS)
    if each.kind not in FOREIGN_KINDS
}
