# Every behaviour that a scenario's `covers` may name, by area. write_coverage.py makes docs/coverage.md from this.
Placement:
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
Nodes and room:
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
Flavors, quota, order and preemption:
  flavor-choice: Flavors are tried in the queue's order, by quota first and by placement after.
  one-flavor: A pod set is placed in exactly one flavor that has a topology, and waits if it has two or none.
  quota: A job needs both room and quota, which is its queue's own or is borrowed from a cohort within limits.
  queue-order: A queue tries its jobs by priority and then by age, and only a strict one stops at a blocked head.
  order-across-queues: Each cycle tries one head of each queue, first those that borrow least, then by priority and age.
  identical-workloads: Waiting jobs of one shape share a refusal, and each still gets its turn once there is room.
  preemption: A job evicts others to gain quota or room, where its queue's policy allows that and it then fits.
  blocked-preemptor: A head that finds no victims can still keep the later heads of its cycle out of the room that it wants.
After admission:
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
  second-pass: A job behind a provisioning check reserves quota first, and is placed once its checks are ready.
  pods-ready-timeout: A job whose pods do not turn ready in time is evicted.
Input and storage:
  validation: A malformed request is rejected when it is created, or waits if only the topology shows the mistake.
  encoding: An assignment is stored compactly, in one slice or several, and decodes to the same domains in order.
Kinds of job:
  job: A batch Job is one pod set, ranked by completion index.
  mpijob: An MPIJob is a launcher and its workers, and the launcher may be a worker too.
  trainjob: A TrainJob has the pod sets of its runtime, as its own fields and patches change them.
  jobset: A JobSet has one pod set for each replicated job.
  lws: Each replica of a LeaderWorkerSet is a gang of its own.
  pytorchjob: A PyTorchJob is a master and its workers.
  podgroup: Plain pods form a gang, with one pod set for each shape of pod.
  workload: A bare Workload states its pod sets and their topology requests itself.
