# Faults of Kueue that placecheck has seen on a real build. docs/known-issues.md explains the fields.
# The first entry that matches a finding names it.
version: 1
issues:
  # Fixed by v0.19.2.
  - id: kueue-8471
    title: An MPIJob with runLauncherAsWorker loses rank order
    link: https://github.com/kubernetes-sigs/kueue/issues/8471
    fixedIn: [v0.14.8, v0.15.3, v0.16.0]
    confirmedOn: [v0.15.2]
    reproducer: [mpijob-launcher-as-worker-ranks]
    breaks: [rank-order, expect.ranks]
    when: [counts-from-one]
    kind: [MPIJob]

  - id: kueue-8685
    title: A LeaderWorkerSet with a leader template loses rank order
    link: https://github.com/kubernetes-sigs/kueue/pull/8685
    fixedIn: [v0.15.5, v0.16.2, v0.17.0]
    confirmedOn: [v0.15.2]
    reproducer: [lws-with-leader-template-ranks]
    breaks: [rank-order, expect.ranks]
    when: [counts-from-one]
    kind: [LeaderWorkerSet]

  - id: kueue-9210
    title: After a replacement, a pod is sent to a node that another pod occupies
    link: https://github.com/kubernetes-sigs/kueue/issues/9210
    fixedIn: [v0.15.5, v0.16.2, v0.17.0]
    confirmedOn: [v0.15.2]
    reproducer: [replaced-pod-gets-the-free-node]
    breaks: [pods-match, expect.ranks]
    when: [lost-node]

  - id: kueue-7446
    title: A group's leader takes the node that its workers need
    link: https://github.com/kubernetes-sigs/kueue/issues/7446
    fixedIn: [v0.18.5, v0.19.1]
    confirmedOn: [v0.15.2]
    reproducer: [leader-leaves-workers-their-node]
    breaks: [no-verdict, needless-refusal, expect.state]
    when: [group-of-unlike-sizes]

  - id: kueue-10783
    title: A node without room makes a domain look big enough for a group
    link: https://github.com/kubernetes-sigs/kueue/pull/10783
    fixedIn: [v0.16.7, v0.17.2, v0.18.0]
    confirmedOn: [v0.15.2]
    reproducer: [full-node-does-not-flatter-a-rack]
    breaks: [no-verdict, expect.state]
    when: [grouped]

  - id: kueue-11293
    title: The pod slots that one pod set takes are not gone for the next
    link: https://github.com/kubernetes-sigs/kueue/pull/11293
    fixedIn: [v0.16.9, v0.17.4, v0.18.0]
    confirmedOn: [v0.15.2]
    reproducer: [pod-slots-carry-between-pod-sets]
    breaks: [capacity, expect.state]
    when: [several-pod-sets, scarce-pod-slots]

  - id: kueue-8865
    title: A resource that is excluded from quota is ignored in placement
    link: https://github.com/kubernetes-sigs/kueue/pull/8865
    fixedIn: [v0.15.4, v0.16.1, v0.17.0]
    confirmedOn: [v0.15.2]
    reproducer: [excluded-resource-limits-a-job]
    breaks: [capacity, expect.state]
    scenario: [excluded-resource-limits-a-job]

  - id: kueue-12006
    title: What a job uses of a node is counted after exclusions and transformations
    link: https://github.com/kubernetes-sigs/kueue/pull/12006
    fixedIn: [v0.17.5, v0.18.1, v0.19.0]
    confirmedOn: [v0.15.2]
    reproducer: [excluded-resource-limits-the-next-job, transformed-resource-keeps-its-room]
    breaks: [capacity, needless-refusal, expect.state, expect.because]
    scenario:
      - excluded-resource-limits-the-next-job
      - transformed-resource-keeps-its-room
      - plain-flavor-beside-a-topology

  - id: kueue-8945
    title: A pod set with two topology flavors is admitted without a place
    link: https://github.com/kubernetes-sigs/kueue/pull/8945
    fixedIn: [v0.17.5, v0.18.1, v0.19.0]
    confirmedOn: [v0.15.2]
    reproducer: [two-topology-flavors-for-one-pod-set]
    breaks: [whole-gang, expect.state, expect.because]
    when: [resources-of-two-groups]

  - id: kueue-12055
    title: A pod set that requests nothing is admitted without a place
    link: https://github.com/kubernetes-sigs/kueue/pull/12055
    fixedIn: [v0.17.5, v0.18.1, v0.19.0]
    confirmedOn: [v0.15.2]
    reproducer: [launcher-without-requests]
    breaks: [whole-gang, expect.placed, expect.within]
    when: [requests-nothing]

  - id: kueue-10478
    title: A pod set of no pods keeps its workload from ever being answered
    link: https://github.com/kubernetes-sigs/kueue/pull/10478
    fixedIn: [v0.16.6, v0.17.1, v0.18.0]
    confirmedOn: [v0.15.2]
    reproducer: [pod-set-of-no-pods]
    breaks: [no-verdict, expect.state]
    when: [no-pods]

  - id: kueue-14292
    title: A replacement takes rack r10 for a part of rack r1
    link: https://github.com/kubernetes-sigs/kueue/pull/14292
    fixedIn: [v0.18.6, v0.19.2]
    confirmedOn: [v0.15.2]
    reproducer: [replacement-tells-r1-from-r10]
    breaks: [required-domain, slices, expect.state, expect.evicted]
    when: [lost-node, names-with-a-prefix]

  - id: kueue-13223
    title: No pod is ungated if the slice size does not divide the count
    link: https://github.com/kubernetes-sigs/kueue/pull/13223
    fixedIn: [v0.17.8, v0.18.4, v0.19.0]
    confirmedOn: [v0.15.2]
    reproducer: [whole-slices-are-ungated]
    breaks: [pods-match]
    when: [slice-remainder]

  - id: kueue-8709
    title: A waiting workload is not tried again when an unmanaged pod ends
    link: https://github.com/kubernetes-sigs/kueue/issues/8709
    fixedIn: [v0.18.5, v0.19.1]
    confirmedOn: [v0.15.2]
    reproducer: [retry-when-an-unmanaged-pod-leaves]
    breaks: [needless-refusal, expect.state]
    when: [unmanaged-pod-left]

  - id: kueue-14233
    title: A node that is named like a domain of the top level is never used
    link: https://github.com/kubernetes-sigs/kueue/pull/14233
    fixedIn: [v0.18.5, v0.19.1]
    confirmedOn: [v0.15.2]
    reproducer: [host-named-like-its-rack]
    breaks: [needless-refusal, preferred-level, expect.state]
    when: [host-named-like-a-domain]

  - id: kueue-10949
    title: An overfilled node takes away from the room of its domain
    link: https://github.com/kubernetes-sigs/kueue/pull/10949
    fixedIn: [v0.16.8, v0.17.3, v0.18.0]
    confirmedOn: [v0.15.2]
    reproducer: [overfilled-node-is-not-negative]
    breaks: [needless-refusal, preferred-level, no-verdict, expect.state]
    when: [overfilled-node]

  - id: kueue-13528
    title: A node with room for more than 2³¹ pods has its room overflow
    link: https://github.com/kubernetes-sigs/kueue/pull/13528
    fixedIn: [v0.18.5, v0.19.1]
    confirmedOn: [v0.15.2]
    reproducer: [huge-node-does-not-overflow]
    breaks: [needless-refusal, preferred-level, no-verdict, expect.state]
    when: [huge-node]

  - id: kueue-11210
    title: Two flavors that select one node both fill it
    link: https://github.com/kubernetes-sigs/kueue/pull/11210
    fixedIn: [v0.18.0]
    confirmedOn: [v0.15.2]
    reproducer: [flavors-see-each-others-pods]
    breaks: [capacity, expect.state]
    when: [shared-nodes]

  - id: kueue-10193
    title: A workload that is short of quota for one resource does not preempt for room of another
    link: https://github.com/kubernetes-sigs/kueue/pull/10193
    fixedIn: [v0.15.8, v0.16.5, v0.17.0]
    confirmedOn: [v0.15.2]
    reproducer: [preemption-for-room-of-another-resource]
    breaks: [expect.state]
    when: [several-resources]
    scenario: [preemption-for-room-of-another-resource]

  - id: kueue-11005
    title: The second pass counts the usage of one resource twice against quota
    link: https://github.com/kubernetes-sigs/kueue/pull/11005
    fixedIn: [v0.16.8, v0.17.3, v0.18.0]
    confirmedOn: [v0.15.2]
    reproducer: [second-pass-with-two-resources]
    breaks: [expect.state]
    when: [several-resources]
    scenario: [second-pass-with-two-resources]

  - id: kueue-9615
    title: A pod that is sent to a failed node just before its replacement stays pending. This is a race
    link: https://github.com/kubernetes-sigs/kueue/pull/9615
    fixedIn: [v0.15.7, v0.16.4, v0.17.0]
    breaks: [expect.bound]
    when: [lost-node]

  # In v0.19.2, and reported upstream.
  - id: kueue-15373
    title: A group's leader is placed by its workers' node selector, affinity and tolerations
    link: https://github.com/kubernetes-sigs/kueue/issues/15373
    confirmedOn: [v0.15.2, v0.19.2]
    reproducer: [leader-follows-its-own-selector, leader-may-use-nodes-that-workers-cannot]
    breaks: [eligible-node, needless-refusal, preferred-level, expect.state, expect.nodes]
    when: [group-of-unlike-filters]

  - id: kueue-15277
    title: Pods beyond the last whole slice get no place, and fewer pods than one slice get no answer
    link: https://github.com/kubernetes-sigs/kueue/issues/15277
    confirmedOn: [v0.15.2, v0.19.2]
    reproducer: [slice-remainder-is-placed-or-refused, fewer-pods-than-a-slice]
    # A rank beyond the last place also makes Kueue give up on the order of the others.
    breaks: [whole-gang, no-verdict, rank-order, expect.state, expect.gated]
    when: [slice-remainder]

  - id: kueue-14304
    title: A node whose name is not its hostname label is taken for failed, and its failure is missed
    link: https://github.com/kubernetes-sigs/kueue/issues/14304
    confirmedOn: [v0.15.2, v0.19.2]
    reproducer: [failure-of-a-node-with-another-hostname]
    breaks: [rank-order, pods-match, survivors-stay, host-ports, expect.nodes]
    when: [renamed-node]

  - id: kueue-15262
    title: A job with `unconstrained` set to false is accepted, and never admitted
    link: https://github.com/kubernetes-sigs/kueue/issues/15262
    confirmedOn: [v0.15.2, v0.19.2]
    reproducer: [unconstrained-false-is-rejected]
    breaks: [expect.state]
    scenario: [unconstrained-false-is-rejected]

  - id: kueue-15219
    title: A pod set that has finished keeps its room
    link: https://github.com/kubernetes-sigs/kueue/issues/15219
    confirmedOn: [v0.15.2, v0.19.2]
    reproducer: [finished-pod-set-frees-its-room]
    breaks: [expect.state]
    when: [beside-a-finished-pod-set]

  - id: kueue-14438
    title: Preferred affinity is ignored when a workload is searched for twice in one cycle, as for partial admission
    link: https://github.com/kubernetes-sigs/kueue/issues/14438
    since: v0.19.0
    confirmedOn: [v0.19.2]
    reproducer: [partial-admission-keeps-its-preference]
    breaks: [expect.nodes]
    when: [preferred-affinity, partial-admission]

  - id: kueue-10824
    title: A flavor with quota but no room hides one in which the workload could preempt
    link: https://github.com/kubernetes-sigs/kueue/issues/10824
    confirmedOn: [v0.15.2, v0.19.2]
    reproducer: [preemptable-flavor-is-not-hidden]
    breaks: [expect.state]
    when: [several-flavors]
    scenario: [preemptable-flavor-is-not-hidden]

  - id: kueue-6957
    title: A replacement splits a group
    link: https://github.com/kubernetes-sigs/kueue/issues/6957
    confirmedOn: [v0.15.2, v0.19.2]
    reproducer: [replacement-keeps-a-group-together]
    breaks: [group-together, expect.nodes]
    when: [grouped, lost-node]

  - id: kueue-6868
    title: Without a host level, the sizes of nodes are ignored
    link: https://github.com/kubernetes-sigs/kueue/issues/6868
    confirmedOn: [v0.15.2, v0.19.2]
    reproducer: [pod-must-fit-one-node-of-a-rack]
    breaks: [expect.state]
    when: [no-host-level]
    scenario: [pod-must-fit-one-node-of-a-rack]

  - id: kueue-3658
    title: Without a host level, taints are ignored
    link: https://github.com/kubernetes-sigs/kueue/issues/3658
    confirmedOn: [v0.15.2, v0.19.2]
    reproducer: [taints-count-without-a-host-level]
    breaks: [expect.state]
    when: [no-host-level]
    scenario: [taints-count-without-a-host-level]

  - id: kueue-10076
    title: Terminating pods take no room
    link: https://github.com/kubernetes-sigs/kueue/issues/10076
    confirmedOn: [v0.15.2, v0.19.2]
    reproducer: [terminating-pods-take-room]
    breaks: [expect.state]
    when: [beside-terminating-pods]

  - id: kueue-15020
    title: A LimitRange's default request counts in place of the container's own limit
    link: https://github.com/kubernetes-sigs/kueue/issues/15020
    confirmedOn: [v0.15.2, v0.19.2]
    reproducer: [own-limit-comes-before-a-default-request]
    breaks: [capacity, expect.bound]
    when: [limit-beside-a-default-request]

  - id: kueue-8471-trainjob
    title: Under runLauncherAsNode, a TrainJob's launcher and nodes are not one run of ranks
    link: https://github.com/kubernetes-sigs/kueue/issues/8471
    confirmedOn: [v0.15.2, v0.19.2]
    reproducer: [trainjob-launcher-as-node-ranks]
    breaks: [expect.ranks]
    kind: [TrainJob]
    scenario: [trainjob-launcher-as-node-ranks]

  # With the gate SchedulerLibraryIntegration. Those about host ports need a feature that v0.19.2 lacks.
  - id: kueue-15455
    title: The simulator ignores a flavor's tolerations and an admission check's node selector
    link: https://github.com/kubernetes-sigs/kueue/issues/15455
    since: v0.19.0
    confirmedOn: [v0.19.2]
    reproducer: [simulator-heeds-flavor-tolerations, simulator-heeds-a-checks-selector]
    breaks: [needless-refusal, preferred-level, eligible-node, expect.state, expect.nodes, expect.bound]
    when: [simulated-without-additions]

  - id: kueue-15630
    title: The simulator fails on a pod for any scheduler but the default one
    link: https://github.com/kubernetes-sigs/kueue/issues/15630
    since: v0.19.0
    confirmedOn: [v0.19.2]
    reproducer: [simulator-takes-any-scheduler-name]
    breaks: [needless-refusal, expect.state]
    when: [simulated-for-another-scheduler]

  # This is intended, and no rule minds. It excuses scenarios that count on the Ready condition alone.
  - id: kueue-14203
    title: The simulator uses a host that is not ready, until that host gets its taint
    link: https://github.com/kubernetes-sigs/kueue/pull/14203
    since: v0.19.2
    breaks: [expect.state, expect.nodes, expect.in, expect.notIn]
    when: [simulated-on-an-untainted-failure]

  - id: kueue-15436
    title: A workload does not preempt a victim that holds its host port
    link: https://github.com/kubernetes-sigs/kueue/pull/15436
    reproducer: [bound-port-of-a-victim]
    breaks: [expect.state, expect.nodes]
    when: [waits-for-a-port]
    scenario: [bound-port-of-a-victim, virtual-pod-of-a-victim]

  - id: kueue-13709
    title: The simulator is asked about one pod, so two pods of a workload with the same host port share a host
    link: https://github.com/kubernetes-sigs/kueue/issues/13709
    reproducer: [own-pods-do-not-share-a-port]
    breaks: [host-ports, expect.spans, expect.bound]
    when: [shares-a-port-with-its-own]

  - id: kueue-15373-ports
    title: A group's leader is placed by its workers' host ports
    link: https://github.com/kubernetes-sigs/kueue/issues/15373
    reproducer: [bound-port-of-a-leader]
    breaks: [host-ports, needless-refusal, preferred-level, expect.nodes]
    when: [leader-with-other-ports]

  - id: kueue-host-network
    title: The simulator overlooks the ports of a template on the host's network
    link: docs/kueue-faults.md#host-network
    reproducer: [bound-port-and-host-network]
    breaks: [host-ports, expect.nodes]
    when: [ports-from-host-network]

  # Left for later by the change that brought virtual pods. These two were seen only on the reference.
  - id: kueue-15720-mixed
    title: A workload's virtual pods hide the real pods of its pod sets that are not placed on hosts
    link: https://github.com/kubernetes-sigs/kueue/pull/15720
    reproducer: [virtual-pods-of-a-mixed-workload]
    breaks: [host-ports, expect.state]
    when: [port-of-a-mixed-workload]

  - id: kueue-15720-reclaimable
    title: A pod that has succeeded keeps its virtual pod, and so its host port
    link: https://github.com/kubernetes-sigs/kueue/pull/15720
    reproducer: [virtual-pod-of-a-finished-pod]
    breaks: [expect.state]
    when: [port-of-a-finished-pod]

  # In v0.19.2, with no upstream report that we know of. `since: v0.15.3` says only that v0.15.2 does not have it.
  - id: kueue-grouped-ranks
    title: In a group, workers that count from 0 lose rank order
    link: docs/kueue-faults.md#grouped-ranks
    confirmedOn: [v0.15.2, v0.19.2]
    reproducer: [mpijob-grouped-ranks, pytorchjob-grouped-ranks, trainjob-grouped-ranks]
    breaks: [rank-order, expect.ranks]
    when: [group-counts-from-zero]

  - id: kueue-requests-nothing
    title: A placed pod set that requests nothing never passes the last check
    link: docs/kueue-faults.md#requests-nothing
    since: v0.15.3
    confirmedOn: [v0.19.2]
    reproducer: [group-leader-without-requests, quota-of-pods]
    breaks: [needless-refusal, expect.state]
    when: [requests-nothing]

  - id: kueue-stuck-head
    title: A workload that is tried for ever holds up its BestEffortFIFO queue
    link: docs/kueue-faults.md#stuck-head
    since: v0.15.3
    confirmedOn: [v0.19.2]
    reproducer: [quota-of-pods, refused-group-lets-others-pass]
    breaks: [no-verdict, expect.state, expect.because]
    when: [behind-a-stuck-workload]

  - id: kueue-no-retry-across-queues
    title: Room that one ClusterQueue frees does not wake another outside its cohort
    link: docs/kueue-faults.md#no-retry-across-queues
    confirmedOn: [v0.15.2, v0.19.2]
    reproducer: [retry-in-a-queue-that-shares-the-nodes]
    breaks: [needless-refusal, expect.state]
    when: [room-freed-by-another-queue]

  - id: kueue-room-held-in-vain
    title: A workload that fits is set aside for one of another queue that cannot use the room
    link: docs/kueue-faults.md#room-held-in-vain
    since: v0.15.3
    confirmedOn: [v0.19.2]
    reproducer: [retry-beside-a-job-that-cannot-fit]
    # A retry that falls due just as the job arrives has the same effect, which the reference cannot foresee.
    breaks: [needless-refusal, agreement, expect.state]
    when: [waits-beside-a-sibling-queue]

  - id: kueue-slices-alone
    title: A lost pod of a job that asks only for slices is not replaced
    link: docs/kueue-faults.md#slices-alone
    since: v0.15.3
    confirmedOn: [v0.19.2]
    reproducer: [replacement-of-slices-alone]
    breaks: [expect.evicted]
    when: [slices-alone, lost-node]

  - id: kueue-annotated-pod
    title: A foreign pod with a topology annotation takes no room
    link: docs/kueue-faults.md#annotated-pod
    confirmedOn: [v0.15.2, v0.19.2]
    reproducer: [annotated-pod-of-another-takes-room]
    breaks: [capacity, expect.state]
    when: [beside-an-annotated-pod]

  - id: kueue-partial-slice
    title: Partial admission chooses fewer pods than one slice, and then gives no answer
    link: docs/kueue-faults.md#partial-slice
    confirmedOn: [v0.15.2, v0.19.2]
    reproducer: [partial-admission-keeps-whole-slices]
    breaks: [no-verdict, expect.state]
    when: [partial-admission, sliced]

  - id: kueue-several-leaders
    title: Of a group whose smaller pod set has several pods, only one is placed
    link: docs/kueue-faults.md#several-leaders
    confirmedOn: [v0.15.2, v0.19.2]
    reproducer: [every-leader-of-a-group-is-placed]
    breaks: [whole-gang]
    when: [group-without-a-single-leader]

  - id: kueue-balanced-layers
    title: Balanced placement overlooks inner layers, and then leaves pods without a place
    link: docs/kueue-faults.md#balanced-layers
    confirmedOn: [v0.19.2]
    reproducer: [balanced-layers-place-every-pod, balanced-layers-get-an-answer]
    breaks: [whole-gang, no-verdict, expect.state, expect.nodes]
    when: [balanced, layered]

  - id: kueue-pod-group-ranks
    title: In a pod group with several roles, all roles but the first lose rank order
    link: docs/kueue-faults.md#pod-group-ranks
    confirmedOn: [v0.15.2, v0.19.2]
    reproducer: [podgroup-of-two-roles-ranks]
    breaks: [rank-order, expect.ranks]
    when: [several-pod-sets]
    kind: [Pod]

  - id: kueue-replaced-by-itself
    title: Under the simulator, a failed node is its own replacement for a pod that tolerates its taint
    link: docs/kueue-faults.md#replaced-by-itself
    since: v0.19.2
    confirmedOn: [v0.19.2]
    reproducer: [simulator-leaves-a-failed-host]
    breaks: [expect.nodes]
    when: [simulated-on-a-tolerated-failure, lost-node]

  - id: kueue-late-elastic-pod
    title: A pod that an elastic job makes after its growth was admitted stays gated
    link: docs/kueue-faults.md#late-elastic-pod
    breaks: [pods-match, agreement, expect.bound, expect.ranks, expect.gated]
    when: [grown, gated-pods]
