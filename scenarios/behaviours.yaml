# Every behaviour that a scenario's `covers` may name, by area. write_coverage.py makes docs/reference/coverage.md from this.
Kueue, placement:
  topology-tree: Node labels form a tree of domains, each known by its whole path, and a host by its hostname label.
  required: A pod set that requires a level goes into one domain of that level, or waits.
  preferred: A pod set that prefers a level falls back to each higher one, and at last to several top-level domains.
  unconstrained: An unconstrained pod set goes wherever the leaves have room.
  implicit: A pod set that asks for no topology is placed as unconstrained if every flavor of its queue has one.
  best-fit: The roomiest domains fill first, and the rest of the pods go to the tightest domain that holds them.
  least-free-capacity: Pods with no level take the tightest domain that holds them all, or else the smallest gaps first.
  descent: The children of all chosen domains compete afresh down to the slice level, and within each parent below it.
  slices: A pod set is cut into slices of one size, and no slice leaves its domain.
  layers: Slices nest up to three deep, each layer with its own level and size.
  groups: A leader and its workers that share a group get one flavor and are placed in one search.
  balanced: Behind a gate, a pod set that prefers a level is shared out evenly over the domains that it needs.
  preferred-affinity: Behind a gate, a pod's preferred node affinity counts for more than a tight fit.
  several-pod-sets: A job's pod sets are placed in order, all or none, and an earlier one is never moved for a later one.
  zero-count: A pod set of no pods gets no assignment and holds up nothing.
  partial-admission: A job that states a minimum is admitted with fewer pods if not all of them fit.
Kueue, nodes and room:
  flavor-membership: A node belongs to a flavor only if it has the flavor's labels and a label for every level.
  unusable-nodes: A node that is cordoned or not ready offers no room.
  node-filters: Taints, node selectors and required affinity keep a pod set off some nodes.
  domain-leaves: In a topology without hosts, a leaf's room is the sum of its nodes, and no node is filtered or replaced.
  ignored-constraints: Placement disregards what only kube-scheduler checks, such as host ports.
  pod-request: A pod's request takes in its containers, sidecars, init containers, limits, defaults and overhead.
  leaf-room: A leaf holds as many pods as its scarcest resource allows, and its pod slots are one such resource.
  placed-usage: An assignment takes room for as long as its workload holds quota, whether or not its pods exist.
  unmanaged-usage: A bound pod that Kueue did not place takes room until it ends.
  excluded-resources: A resource that the configuration excludes from quota or transforms still takes room on a node.
  overlapping-flavors: Flavors that select the same hosts see each other's usage.
Kueue, flavors, quota, order and preemption:
  flavor-choice: Flavors are tried in the queue's order, by quota first and by placement after.
  one-flavor: A pod set is placed in exactly one flavor that has a topology, and waits if it has two or none.
  quota: A job needs both room and quota, which is its queue's own or is borrowed from a cohort within limits.
  device-claims: The devices of a claim template count in quota by their class's mapping, and other claims are inadmissible.
  device-resources: An extended resource that a DeviceClass provides counts in quota as devices of that class.
  queue-order: A queue tries its jobs by priority and then by age, and only a strict one stops at a blocked head.
  order-across-queues: Each cycle tries one head of each queue, first those that borrow least, then by priority and age.
  identical-workloads: Waiting jobs of one shape share a refusal, and each still gets its turn once there is room.
  admission-gates: A job with admission gates stands outside the line until the last is removed.
  blocked-admission: With `blockAdmission`, no job is admitted while another's pods are not ready.
  queue-deletion: A ClusterQueue that is being deleted keeps what runs in it, and admits nothing more.
  retries: A job that waits is tried again after each change that may let it in.
  preemption: A job evicts others to gain quota or room, where its queue's policy allows that and it then fits.
  blocked-preemptor: A head that finds no victims can still keep the later heads of its cycle out of the room that it wants.
  fair-order: Under fair sharing, the branch of a cohort tree that would have the lowest share goes first.
  fair-preemption: Under fair sharing, victims come from the highest share, and only as a strategy or the nominal quota allows.
  usage-order: Under admission fair sharing, the LocalQueue that has used least goes first, and that which has used most is preempted first.
  one-cycle: Jobs that meet in one cycle get no room, quota or victim twice, and one that is passed over is not starved.
Kueue, after admission:
  gating: Pods wait behind a scheduling gate until Kueue gives each the node selector of a slot.
  rank-order: Each rank gets the slot at its own position in the assignment.
  sub-groups: The pods of a replicated job's child jobs are ranked one child after another.
  index-offset: Workers whose indexes start at 1, after a launcher or leader, still get their slots in order.
  group-offset: In a group, the workers' indexes are taken to start after the leader's.
  greedy-ungating: If indexes are missing or do not match the slots, pods fill the domains by count alone.
  node-failure: An assigned node counts as failed when it is deleted, or is not ready and has no live pod of the job.
  taint-failure: A taint that the job does not tolerate makes a node count as failed, and a cordon alone does not.
  replacement: Only the pods of a failed node move, within their required domain, and the job is evicted if they cannot.
  single-pod: A workload that is one plain pod keeps its assignment when its node fails.
  elastic: An elastic job grows and shrinks without moving the pods that stay.
  edited-job: A job's Workload follows its queue and its priority class, and only Kueue decides whether the job runs.
  deactivation: A Workload that is deactivated or deleted gives back all that it holds, and its job can start again.
  second-pass: A job behind a provisioning check reserves quota first, and is placed once its checks are ready.
  namesakes: Jobs are told apart by kind, namespace and name, and none takes over another's Workload.
  stale-owner: A pod belongs to a job only if its owner reference has that job's UID.
  slow-eviction: An evicted job keeps its quota and its room until its pods have stopped, and starts no more of them.
  late-pod: A pod that is made late finds its slot free.
  job-restart: A job that its operator starts all over keeps its places, and is charged for all that it runs.
  rolling-update: The new replicas of a rolling update take the places of the old, and extra ones are admitted too.
  pods-ready-timeout: A job whose pods do not turn ready in time is evicted.
  restart: A restart keeps every admission and all usage, and makes up for what happened meanwhile.
  failed-write: A write that fails or conflicts leaves nothing behind, and is made again.
  late-watch: News that comes late misleads no decision that rests on Kueue's own doings, and is acted on when it comes.
Kueue, the scheduling simulator:
  simulator-filters: Behind a gate, kube-scheduler's filters choose the hosts, and know a node's health by its taints.
  bound-ports: In later builds, a host is closed to a pod set if a pod that is bound there holds one of its host ports.
  virtual-pods: In still later builds, each place on a host holds its pod's host ports, whether or not that pod exists.
Kueue, input and storage:
  validation: A malformed request is rejected when it is created, or waits if only the topology shows the mistake.
  immutable-fields: An update is refused if it would pull the ground from under what is admitted, and changes nothing.
  gate-dependencies: Kueue does not start with a feature gate on while one that it needs is off.
  encoding: An assignment is stored compactly, in one slice or several, and decodes to the same domains in order.
Koordinator, hints:
  hint-order: A pod goes to the first of its preferred nodes that passes every filter.
  hint-fallback: If no preferred node passes, the pod is scheduled as if it had no hint.
  hint-reserves-nothing: A hint holds no room for its pod, unlike a nomination, which also comes before it.
  hint-preemption: A hint has no say in which node is cleared by preemption.
  hint-restrictions: A preferred node outside `nodeNames`, or outside what a PreFilter allows, is passed over.
  hint-and-plan: A network topology plan overrides preferred nodes, and keeps to `nodeNames`.
  hint-keys: The deprecated key is read only if the current one is absent.
  hint-limit: Only the first `maxHintNodes` preferred nodes are tried.
  hint-syntax: A malformed hint keeps its pod unbound, and unknown fields are ignored.
  switches: Without its plugin or flag, a hint or a network topology has no effect or is refused.
Koordinator, gangs:
  all-or-nothing: No pod of a gang is bound until its minimum has room.
  pod-group-object: A PodGroup declares a gang, whose pods wait until it exists.
  membership: Annotations, a label or deprecated labels make a pod a member of a gang.
  minimum: A gang starts with its minimum, and its other pods follow as they fit.
  modes: Strict and NonStrict gangs both bind nothing until they are whole.
  match-policies: The match policy decides whether a later pod may be bound alone.
  gang-groups: The gangs of a group are bound together or not at all.
  gang-retry: A waiting gang says why, and is tried again when room or members arrive.
Koordinator, network topology:
  tree: A ClusterNetworkTopology and the nodes' labels form a tree of domains.
  must-gather: A gang that must gather at a layer goes into one domain of it, or waits.
  prefer-gather: A gang goes to the lowest layer on which one domain holds it.
  candidate-order: Of the domains that hold a gang, the tightest wins, and its largest children fill first.
  related-pods: Pods that share a selector draw a gang, or a lone pod, to their domain.
  multiples: With `podCountMultiple`, each domain of a layer holds a multiple of it.
  planned-ranks: A plan gives its nodes to the pods in the order of their ranks.
Autoscaler:
  verdict: A request is Provisioned if each of its pods finds a node with room, and is refused otherwise.
  rollback: A request that does not fit whole takes no room.
  request-filters: Selectors, affinity, taints and cordons keep a request's pods off nodes.
  request-load: Running pods take room, unless they are expendable, and a template's limits stand in for its requests.
  unlike-pods: Pods are packed greedily, so the order of nodes may decide for pods of unlike sizes.
  derived-requests: A job stands for the request of its pod sets.
  booking: A Provisioned request holds its room against other requests.
  booking-expiry: A booking ends after ten minutes.
  request-retry: A refused request is tried again after a backoff that doubles.
  no-retry: With `noRetry` a refusal is final.
  templates: A request whose template is missing fails.
  instances: An autoscaler takes only the requests of its class and instance.
  contest: Requests that are due together are taken in any order, and each winner books before the next.
  loops: A loop checks one request, or with batching up to the batch size.
  timebox: The timebox ends a batch, but never before its first request.
  turns: Requests and ordinary pending pods take the loops by turns.
Kueue with the autoscaler:
  chain-verdict: A job that holds quota gets a request for its flavors, and is placed once that is Provisioned.
  chain-failure: A request that fails for good rejects its check, and the job gives its quota back.
  chain-topology: The autoscaler's verdict knows nothing of the topology.
  chain-booking: A job's booking ends with the job, or after ten minutes.
Portable:
  portable-required: A job that requires a level lies in one domain of it.
  portable-preferred: A job that prefers a level spans as few levels as it can.
  portable-ranks: Each domain holds consecutive ranks.
  portable-slices: No slice of a job leaves its domain.
  portable-waiting: A job that does not fit holds nothing, and starts when room comes.
Kinds of job:
  job: A batch Job is one pod set, ranked by completion index.
  mpijob: An MPIJob is a launcher and its workers, and the launcher may be a worker too.
  trainjob: A TrainJob has the pod sets of its runtime, as its own fields and patches change them.
  jobset: A JobSet has one pod set for each replicated job.
  lws: Each replica of a LeaderWorkerSet is a gang of its own.
  pytorchjob: A PyTorchJob is a master and its workers.
  tfjob: A TFJob has a pod set for each of its replica types.
  xgboostjob: An XGBoostJob is a master and its workers.
  paddlejob: A PaddleJob is a master and its workers.
  jaxjob: A JAXJob has only workers.
  spark: A SparkApplication is a driver and its executors.
  appwrapper: The pods of all that an AppWrapper wraps are one gang.
  deployment: Each pod of a Deployment is a gang of its own.
  statefulset: A StatefulSet is one gang, which holds nothing while it has no replicas.
  podgroup: Plain pods form a gang, with one pod set for each shape of pod.
  raycluster: A RayCluster is a head, and a pod set for each group of workers.
  rayjob: A RayJob has the pod sets of its cluster, and pays for its submitter.
  rayservice: A RayService has the pod sets of its cluster for as long as it exists.
  workload: A bare Workload states its pod sets and their topology requests itself.
