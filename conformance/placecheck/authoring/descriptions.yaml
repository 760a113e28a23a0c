# What an editor shows for each field, by the section that declares it.
ScenarioSection:
  version: The version of the scenario format.
  name: One sentence that says what should hold.
  source: A link to where the behaviour is promised.
  description: More words than the name has room for.
  covers: The behaviours of the coverage table that it tests.
  needs: Features that a build must have or must lack, and ranges of versions. Most features are worked out from the manifests.
  system: The system that it is for, or several. By default the one whose section it has, or else the one under test.
  pods: false makes no pods for jobs, so that only admission is judged.
  exclusive: true gives it a shared cluster to itself.
  cluster: The levels and the nodes.
  manifests: Raw objects that exist from the start, and names of files of them, relative to the scenario.
  missing: Objects that it names and is meant not to have, each as Kind/name.
  steps: What is done, in order. The system settles after each step, and then it is judged.
Scenario:
  kueue: Kueue's topology, flavors, queues and switches.
  koordinator: Koordinator's switches and network.
  autoscaler: Cluster Autoscaler's switches.
WithoutSection:
  without: A feature that changes the answer, so that the build must not have it.
VersionsSection:
  since: The first release that the scenario is for, such as v0.19.0.
  before: The first release that it is no longer for.
  system: Whose versions these are, if the scenario has several systems.
ClusterSection:
  levels: "From the top, ending with host. Counts such as {rack: 2, host: 8} generate the nodes; a list does not."
  node: What all nodes share, over the defaults of 64 cpu, 256Gi of memory and 110 pods.
  nodes: Overrides by name or pattern, such as r2-*. Where levels is a list, the nodes by path, such as r1/a.
  names: Names the generated nodes as that service does.
NodeSection:
  labels: More labels. A level's name stands for its label, and null removes one.
  taints: One or more of key=value:Effect. The effect is NoSchedule by default.
  ready: Its Ready condition.
  cordoned: Whether it is unschedulable.
  hostname: Its hostname label, if that is not its name.
  used: The requests of an unmanaged pod on it.

Step:
  submit: Creates a job, from shorthand whose first field names its kind, from raw manifests, or from a file.
  finish: Ends a job, or the pods of job/podset or job/podset/rank.
  kill: Deletes the pods of job, job/podset or job/podset/rank. Their operator makes them again.
  delete: Deletes a job.
  resize: Sets the pods, workers or replicas of a job.
  addNode: Adds nodes by path, such as r1/c.
  removeNode: Deletes nodes and then, once the system has settled, their pods.
  failNode: Makes nodes not ready. Their pods stay.
  recoverNode: Makes nodes ready again.
  cordon: Makes nodes unschedulable.
  uncordon: Makes nodes schedulable again.
  taint: Adds taints, by node.
  untaint: Removes all taints of nodes.
  drain: Deletes the pods on nodes.
  startPod: Starts an unmanaged pod.
  stopPod: Lets an unmanaged pod succeed.
  editQueue: Merges fields into queues of the kueue section, by name.
  answerCheck: Answers the admission checks of a job.
  apply: Creates or replaces objects that are not jobs.
  remove: Deletes objects, each given as Kind/name.
  advance: Dates the conditions of every ProvisioningRequest back by so many seconds.
  wait: Lets so many seconds pass.
  expect: Promises that every correct build keeps, by job or job/podset. A bare word is short for state.
  heuristic: What the pinned release happens to do, in the form of expect. On another build a miss is only listed.
DeleteSection:
  job: The job's name.
  linger: Its pods stay Terminating.
ResizeSection:
  job: The job's name.
  to: Its new number of pods, workers or replicas.
FailSection:
  node: One or more nodes.
  ago: Dates the failure back by so many seconds.
StartSection:
  pod: The pod's name.
  node: Its node. Without one it is left to kube-scheduler.
  resources: Its requests. One cpu by default.
AnswerSection:
  job: The job's name.
  state: The answer.
  check: The check to answer. By default all.
  nodeSelector: Labels that the answer adds to each pod set's node selector.

Claims:
  state: Its state, or a list of those that are allowed.
  because: Why it waits.
  evicted: This step evicted it, for this reason or with true for any. With false, it did not.
  within: All its pods are in one domain of this level.
  spans: By level, exactly how many domains hold its pods.
  in: By level, the only domains that may hold its pods.
  notIn: By level, domains that hold none of its pods.
  shares: By level, the counts that the domains hold, in any order.
  domains: By level, exactly which domains hold how many pods.
  nodes: Exactly which nodes hold how many pods.
  ranks: ordered, or the node of every rank in turn, or the nodes of some ranks.
  count: It was admitted with this many pods.
  flavor: It was admitted in this flavor.
  placed: Whether it has a topology assignment.
  unchanged: Whether its placement is that of the step before.
  gated: This many of its pods are still gated.
  bound: This many of its pods are bound to a node.
  explained: This many of its pods have a condition that says why they wait.
  stored: The form in which its assignment was written.
  conditions: Of a request, each condition's status or reason, or null for none.
  winners: So many requests of a backlog are Provisioned. Two numbers are the least and the most.
  loops: The latest verdicts on a backlog came in so many loops. Two numbers are the least and the most.
StoredSection:
  slices: In this many slices.
  bytes: In exactly this many bytes of compact JSON.
  maxBytes: In at most this many bytes of compact JSON.

Template:
  resources: Requests and limits of the one container. One cpu by default.
  required: A level, of which one domain must hold all the pods.
  preferred: A level, of which as few domains as possible should hold the pods.
  unconstrained: The pods are placed, at no particular level.
  slices: "The size of a slice at each level, from coarse to fine, such as {rack: 4, host: 2}."
  group: true, or a name. Pod sets of one group are placed as one.
  hint: Koordinator's scheduling hint.
  nodeSelector: Labels that a node must have.
  affinity: For each label, the values that a node may have.
  prefers: Preferred node affinity.
  tolerations: One or more of key, key=value or key=value:Effect, or Kubernetes' own mappings.
  hostPort: A TCP port of the host that the container takes.
  annotations: Raw annotations of the pods.
  spec: Merged into the pod's spec as it stands.
Preference:
  weight: How much it counts.
  labels: For each label, the values that are preferred.
JobSection:
  queue: Its queue in Kueue. By default the first.
  priority: Its priority. A class of that value is made for it.
  gang: How its pods form a gang in Koordinator, or false for none.
  namespace: Its namespace.
  manifest: Merged into the job's manifest as it stands.
Sized:
  pods: How many pods.
Job:
  job: The name of a batch Job.
  pods: Its parallelism and completions.
  minPods: The fewest pods with which it may be admitted.
  indexed: Whether its pods have ranks.
  elastic: Whether it may be resized while it runs.
MPIJob:
  mpijob: The name of an MPIJob, whose pod sets are launcher and worker.
  workers: How many workers.
  runLauncherAsWorker: The launcher works too, as rank 0.
  launcher: The launcher's own template fields.
PyTorchJob:
  pytorchjob: The name of a PyTorchJob, whose pod sets are master and worker.
  workers: How many workers.
  master: The master's own template fields.
TrainJob:
  trainjob: The name of a TrainJob, and of the runtime that is made for it.
  runtime: The runtime's policy.
  numNodes: How many nodes train. With null it is left to the runtime.
  runLauncherAsNode: Under MPI, the launcher is one of the nodes.
  launcher: Under MPI, the launcher's own template fields.
  launcherLast: Under MPI, the runtime lists the launcher after the nodes.
  initializers: Template fields of the dataset and model initializers. They inherit nothing.
  resourcesPerNode: Resources that the TrainJob sets over those of its runtime.
  patches: Runtime patches, as template fields by role.
JobSet:
  jobset: The name of a JobSet.
  jobs: Its replicated jobs by name, each a pod set.
Replicated:
  replicas: How many Jobs.
LeaderWorkerSet:
  lws: The name of a LeaderWorkerSet. Each replica is a gang, named <name>-0 and so on.
  size: The pods of one replica, the leader included.
  replicas: How many replicas.
  leader: The leader's own template fields.
Pod:
  pod: The name of a lone pod.
PodGroup:
  podgroup: The name of a group of plain pods.
  pods: How many pods, if they are all alike.
  roles: Unlike pods, by role.
Workload:
  workload: The name of a bare Kueue Workload.
  podSets: Its pod sets by name.
WorkloadPodSet:
  minPods: The fewest pods with which it may be admitted.
Asking:
  pods: How many like pods are asked for.
  podSets: Unlike pods, by name.
  noRetry: It fails at once if there is no room.
  class: Its provisioning class.
  parameters: Its raw parameters.
RequestedPods:
  pods: How many pods.
Request:
  request: The name of a ProvisioningRequest.
Backlog:
  backlog: The name of requests that arrive together, as <name>-0 and so on.
  requests: How many like requests, or a list of unlike ones.
Several:
  count: How many requests of this sort.

KueueSection:
  gates: Feature gates. They win over those of the command line.
  config: Fields of Kueue's Configuration. They win over those of the command line.
  topology: The levels of the default Topology. By default all of the cluster's.
  flavors: ResourceFlavors by name. By default one, tas, for all nodes.
  queues: ClusterQueues by name, each with its LocalQueue. By default one, main, with ample quota.
  cohorts: Cohorts by name.
  checks: Active admission checks by name. A provisioning one delays placement to a second pass.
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
CohortSection:
  parent: The cohort above it.
QueueSection:
  groups: Several resource groups, each with flavors and resources.
  cohort: Its cohort.
  strict: true for StrictFIFO.
  preempt: Its policy withinClusterQueue.
  reclaim: Its policy reclaimWithinCohort.
  stop: Its stop policy.
  checks: Its admission checks.
  spec: Merged into the ClusterQueue's spec as it stands.

KoordinatorSection:
  gates: Feature gates.
  topology: The layers of the ClusterNetworkTopology, ending with host. By default the cluster's levels.
  hints: Whether the SchedulingHint plugin is on.
  maxHintNodes: How many of a hint's preferred nodes are tried.
  topologyManager: The flag enable-network-topology-manager.
  awareNetworkTopology: Coscheduling's argument of that name.
  enablePreemption: Coscheduling's argument of that name.
  defaultMatchPolicy: The match policy of a gang that states none.
HintSection:
  preferredNodeNames: Nodes to try first, in order.
  nodeNames: Nodes to keep to.
GangSection:
  name: The gang's name, which several jobs may share.
  minAvailable: Its minimum. By default all the job's pods.
  with: The other gangs of its group.
  podGroup: Makes a PodGroup in place of annotations.
  mode: Its mode.
  matchPolicy: Which pods count towards its minimum.
  waitingTime: How many seconds its pods wait for each other.

AutoscalerSection:
  gates: Feature gates.
  batching: Whether one loop checks several requests.
  batchSize: The most requests in a batch.
  timebox: The most seconds for a batch.
  initialBackoff: Seconds until a refused request is first tried again.
  maxBackoff: The most seconds between two tries.
  instance: The name of this processor instance.
  maxNodesTotal: The most nodes in the cluster, or 0 for no limit.
  qps: Requests a second to the API server.
