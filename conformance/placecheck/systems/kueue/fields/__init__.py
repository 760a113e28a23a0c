"""One table of all that can be set of Kueue. Each field is modelled, harmless or refused.

A kind's rows are also the shape that its objects are checked against. `tests/input/test_kueue_fields.py` holds them
against the CRDs of a checkout.
"""

from placecheck.systems.kueue.fields import checks, queues, workloads

KIND_ROWS = {
    "Topology": queues.TOPOLOGY,
    "ResourceFlavor": queues.RESOURCE_FLAVOR,
    "WorkloadPriorityClass": queues.WORKLOAD_PRIORITY_CLASS,
    "Cohort": queues.COHORT,
    "ClusterQueue": queues.CLUSTER_QUEUE,
    "LocalQueue": queues.LOCAL_QUEUE,
    "Workload": workloads.WORKLOAD,
    "AdmissionCheck": checks.ADMISSION_CHECK,
    "ProvisioningRequestConfig": checks.PROVISIONING_REQUEST_CONFIG,
    "MultiKueueCluster": checks.MULTIKUEUE_CLUSTER,
    "MultiKueueConfig": checks.MULTIKUEUE_CONFIG,
}
