"""Kueue's labels, annotations and gates on pods and jobs."""

from placecheck.jobs.podgroup import QUEUE_NAME
from placecheck.jobs.workload import POD_SET, STANDS_FOR, TOPOLOGY_GATE, UNCONSTRAINED, WORKLOAD

__all__ = ["POD_SET", "QUEUE_NAME", "STANDS_FOR", "TOPOLOGY_GATE", "UNCONSTRAINED", "WORKLOAD"]

API_VERSION = "kueue.x-k8s.io/v1beta2"
PREFIX = "kueue.x-k8s.io/"

REQUIRED = PREFIX + "podset-required-topology"
PREFERRED = PREFIX + "podset-preferred-topology"
SLICE_LEVEL = PREFIX + "podset-slice-required-topology"
SLICE_SIZE = PREFIX + "podset-slice-size"
LAYERS = PREFIX + "podset-slice-required-topology-constraints"
GROUP = PREFIX + "podset-group-name"
INDEX_OFFSET = PREFIX + "pod-index-offset"
# Kueue takes a pod with any of these to be placed by itself.
TOPOLOGY_MARKS = frozenset({REQUIRED, PREFERRED, UNCONSTRAINED, SLICE_LEVEL, LAYERS})

PRIORITY_CLASS = PREFIX + "priority-class"
MIN_PARALLELISM = PREFIX + "job-min-parallelism"
SYNC_COMPLETIONS = PREFIX + "job-completions-equal-parallelism"
# Also the name of the gate on such a job's pods.
ELASTIC = PREFIX + "elastic-job"
# On a pod or Workload of an elastic job: the name of the job's first Workload.
SLICE_CHAIN = PREFIX + "workload-slice-name"
REPLACES = PREFIX + "workload-slice-replacement-for"
MAX_EXECUTION_TIME = PREFIX + "max-exec-time-seconds"
GROUP_WORKLOAD = PREFIX + "is-group-workload"
GATED_BY = PREFIX + "admission-gated-by"
ADMISSION_GATE = PREFIX + "admission"

PROVISIONING = PREFIX + "provisioning-request"
MULTIKUEUE = PREFIX + "multikueue"
