# What an editor shows for each field, by the section that declares it.
Scenario:
  kueue: Kueue's topology, flavors, queues and switches.
KueueSection:
  gates: Feature gates. They win over those of the command line.
  config: Fields of Kueue's Configuration. They win over those of the command line.
  topology: The levels of the default Topology. By default all of the cluster's.
  flavors: ResourceFlavors by name. By default one, tas, for all nodes.
  queues: ClusterQueues by name, each with its LocalQueue. By default one, main, with ample quota.
  cohorts: Cohorts by name.
  checks: Active admission checks by name. A provisioning one delays placement to a second pass.
  deviceClasses: DeviceClasses by name.
DeviceClassSection:
  countsAs: The resource as which its devices count in quota. Without it, a job that claims them is inadmissible.
  provides: The extended resource by which a pod may request its devices.
FlavorSection:
  nodes: The labels of its nodes.
  topology: Its own levels, or false for none.
  taints: Its node taints.
  tolerations: Tolerations that it adds to pods.
GroupSection:
  flavors: Its flavors in order. By default all.
  resources: The resources that it covers. By default all.
QuotaSection:
  quota: Nominal quota, by resource, or by flavor and then by resource.
  borrow: Borrowing limits, in the form of quota.
  lend: Lending limits, in the form of quota.
  weight: Its weight under fair sharing. By default 1.
CohortSection:
  parent: The cohort above it.
LocalQueueSection:
  weight: Its weight under admission fair sharing. By default 1.
QueueSection:
  groups: Several resource groups, each with flavors and resources.
  cohort: Its cohort.
  strict: true for StrictFIFO.
  preempt: Its policy withinClusterQueue.
  reclaim: Its policy reclaimWithinCohort.
  stop: Its stop policy.
  checks: Its admission checks.
  byUsage: true for admission fair sharing, which also needs admissionFairSharing in the configuration.
  localQueues: Further LocalQueues by name, beside the one that has its name.
  spec: Merged into the ClusterQueue's spec as it stands.
JobSection:
  queue: Its queue in Kueue. By default the first.
