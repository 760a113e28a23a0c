# Faults of Kueue that placecheck has seen on a real build. docs/reference/known-issues.md explains the fields.
# The first entry that matches a finding names it.
version: 2
issues:
  # Fixed by v0.19.2.
  - id: kueue-8471
    title: An MPIJob with runLauncherAsWorker loses rank order
    link: https://github.com/kubernetes-sigs/kueue/issues/8471
    fixedIn: [v0.14.8, v0.15.3, v0.16.0]
    confirmedOn: [v0.15.2]
    reproducer: [mpijob-launcher-as-worker-ranks]
    when: [counts-from-one]
    kind: [MPIJob]
    shows:
      - {symptoms: [ranks-shuffled], breaks: [rank-order, expect.ranks]}

  - id: kueue-8769
    title: The extra replica of a rolling update gets no Workload
    link: https://github.com/kubernetes-sigs/kueue/issues/8769
    fixedIn: [v0.15.4, v0.16.1, v0.17.0]
    confirmedOn: [v0.15.2]
    reproducer: [surge-replica-is-admitted]
    when: [surge-replica]
    kind: [LeaderWorkerSet]
    shows:
      - {symptoms: [unanswered], breaks: [no-verdict]}

  - id: kueue-8685
    title: A LeaderWorkerSet with a leader template loses rank order
    link: https://github.com/kubernetes-sigs/kueue/pull/8685
    fixedIn: [v0.15.5, v0.16.2, v0.17.0]
    confirmedOn: [v0.15.2]
    reproducer: [lws-with-leader-template-ranks]
    when: [counts-from-one]
    kind: [LeaderWorkerSet]
    shows:
      - {symptoms: [ranks-shuffled], breaks: [rank-order, expect.ranks]}

  - id: kueue-9210
    title: After a replacement, a pod is sent to a node that another pod occupies
    link: https://github.com/kubernetes-sigs/kueue/issues/9210
    fixedIn: [v0.15.5, v0.16.2, v0.17.0]
    confirmedOn: [v0.15.2]
    reproducer: [replaced-pod-gets-the-free-node]
    when: [lost-node]
    shows:
      - {symptoms: [replacement-left-empty], breaks: [pods-match, expect.ranks]}

  - id: kueue-7446
    title: A group's leader takes the node that its workers need
    link: https://github.com/kubernetes-sigs/kueue/issues/7446
    fixedIn: [v0.18.5, v0.19.1]
    confirmedOn: [v0.15.2]
    reproducer: [leader-leaves-workers-their-node]
    when: [group-of-unlike-sizes]
    shows:
      - {symptoms: [unanswered, has-room], breaks: [no-verdict, expect.state]}
      - {symptoms: [refused-for-room, has-room], breaks: [needless-refusal, expect.state]}

  - id: kueue-10783
    title: A node without room makes a domain look big enough for a group
    link: https://github.com/kubernetes-sigs/kueue/pull/10783
    fixedIn: [v0.16.7, v0.17.2, v0.18.0]
    confirmedOn: [v0.15.2]
    reproducer: [full-node-does-not-flatter-a-rack]
    when: [node-without-room-for-the-leader]
    shows:
      - {symptoms: [unanswered], breaks: [no-verdict, expect.state]}

  - id: kueue-11293
    title: The pod slots that one pod set takes are not gone for the next
    link: https://github.com/kubernetes-sigs/kueue/pull/11293
    fixedIn: [v0.16.9, v0.17.4, v0.18.0]
    confirmedOn: [v0.15.2]
    reproducer: [pod-slots-carry-between-pod-sets]
    when: [several-pod-sets, scarce-pod-slots]
    shows:
      - {symptoms: [as-if-own-pod-sets-took-no-slots], breaks: [capacity, expect.state]}

  - id: kueue-8865
    title: A resource that is excluded from quota is ignored in placement
    link: https://github.com/kubernetes-sigs/kueue/pull/8865
    fixedIn: [v0.15.4, v0.16.1, v0.17.0]
    confirmedOn: [v0.15.2]
    reproducer: [excluded-resource-limits-a-job]
    when: [uncharged-resource]
    shows:
      - {symptoms: [as-if-uncharged-resources-were-free, overfills-alone], breaks: [capacity, expect.state]}

  - id: kueue-12006
    title: What a job uses of a node is counted after exclusions and transformations
    link: https://github.com/kubernetes-sigs/kueue/pull/12006
    fixedIn: [v0.17.5, v0.18.1, v0.19.0]
    confirmedOn: [v0.15.2]
    reproducer: [excluded-resource-limits-the-next-job, transformed-resource-keeps-its-room]
    when: [uncharged-resource]
    shows:
      - {symptoms: [as-if-uncharged-resources-were-free, overfills-with-others], breaks: [capacity, expect.state]}
      - when: [generated-resource]
        symptoms: [refused-for-room, has-room]
        breaks: [needless-refusal, expect.state, expect.because]

  - id: kueue-8963
    title: A resource that only counts for quota, in a flavor without a topology, keeps a job out
    link: https://github.com/kubernetes-sigs/kueue/pull/8963
    fixedIn: [v0.15.6, v0.16.3, v0.17.0]
    confirmedOn: [v0.15.2]
    reproducer: [plain-flavor-beside-a-topology]
    when: [group-of-plain-flavors, generated-resource]
    shows:
      - {symptoms: [refused-for-flavor, has-room], breaks: [expect.state]}

  - id: kueue-8945
    title: A pod set with two topology flavors is admitted without a place
    link: https://github.com/kubernetes-sigs/kueue/pull/8945
    fixedIn: [v0.17.5, v0.18.1, v0.19.0]
    confirmedOn: [v0.15.2]
    reproducer: [two-topology-flavors-for-one-pod-set]
    when: [resources-of-two-groups]
    shows:
      - {symptoms: [unplaced], breaks: [whole-gang, expect.state, expect.because]}

  - id: kueue-12055
    title: A pod set that requests nothing is admitted without a place
    link: https://github.com/kubernetes-sigs/kueue/pull/12055
    fixedIn: [v0.17.5, v0.18.1, v0.19.0]
    confirmedOn: [v0.15.2]
    reproducer: [launcher-without-requests]
    when: [empty-request]
    shows:
      - {symptoms: [unplaced], breaks: [whole-gang, expect.placed, expect.within]}

  - id: kueue-10478
    title: A pod set of no pods keeps its workload from ever being answered
    link: https://github.com/kubernetes-sigs/kueue/pull/10478
    fixedIn: [v0.16.6, v0.17.1, v0.18.0]
    confirmedOn: [v0.15.2]
    reproducer: [pod-set-of-no-pods]
    when: [no-pods]
    shows:
      - {symptoms: [unanswered], breaks: [no-verdict, expect.state]}

  - id: kueue-14292
    title: A replacement takes rack r10 for a part of rack r1
    link: https://github.com/kubernetes-sigs/kueue/pull/14292
    fixedIn: [v0.18.6, v0.19.2]
    confirmedOn: [v0.15.2]
    reproducer: [replacement-tells-r1-from-r10]
    when: [lost-node, names-with-a-prefix]
    shows:
      - {symptoms: [replaced-under-a-longer-name], breaks: [required-domain, slices, expect.state, expect.evicted]}

  - id: kueue-13223
    title: No pod is ungated if the slice size does not divide the count
    link: https://github.com/kubernetes-sigs/kueue/pull/13223
    fixedIn: [v0.17.8, v0.18.4, v0.19.0]
    confirmedOn: [v0.15.2]
    reproducer: [whole-slices-are-ungated]
    panicsIn: [assignGatedPodsToDomainsByRanks]
    when: [slice-remainder]
    shows:
      - {symptoms: [remainder-unplaced, nothing-ungated], breaks: [pods-match, expect.gated]}

  - id: kueue-14437
    title: Within a cycle, each pod set is checked against a host's room as if the workload's others were not there
    link: https://github.com/kubernetes-sigs/kueue/issues/14437
    confirmedOn: [v0.18.6, v0.19.2]
    reproducer: [pod-sets-add-up-in-one-cycle]
    when: [placed-with-another-queue]
    shows:
      - {symptoms: [overfills-with-others, each-pod-set-fits-alone], breaks: [capacity, expect.state]}

  - id: kueue-14572
    title: A replacement and another workload are given the same node in one cycle
    link: https://github.com/kubernetes-sigs/kueue/pull/14572
    fixedIn: [v0.18.6, v0.19.2, v0.20.0]
    confirmedOn: [v0.19.0]
    reproducer: [replacement-meets-an-arrival]
    when: [raced]
    shows:
      - {symptoms: [shares-a-replacement, overfills-with-others], breaks: [capacity, expect.exactly]}

  - id: kueue-13956
    title: A workload that is passed over in every cycle starts again at its first flavor, and never reaches the next
    link: https://github.com/kubernetes-sigs/kueue/pull/13956
    fixedIn: [v0.18.5, v0.19.1, v0.20.0]
    confirmedOn: [v0.19.0]
    reproducer: [skipped-job-reaches-its-next-flavor]
    when: [several-flavors]
    shows:
      - {symptoms: [passed-over, has-room], breaks: [expect.state]}

  - id: kueue-15504
    title: A workload that changes while its replacement is failing loses its quota, and is admitted again with no place
    link: https://github.com/kubernetes-sigs/kueue/issues/15504
    since: v0.18.5
    gates: {TASFailedNodeReplacementFailFast: false}
    confirmedOn: [v0.18.6, v0.19.2]
    reproducer: [second-pass-meets-an-edit]
    when: [raced, lost-node]
    shows:
      - {symptoms: [unplaced], breaks: [whole-gang, agreement]}

  - id: kueue-8709
    title: A waiting workload is not tried again when an unmanaged pod ends
    link: https://github.com/kubernetes-sigs/kueue/issues/8709
    fixedIn: [v0.18.5, v0.19.1]
    confirmedOn: [v0.15.2]
    reproducer: [retry-when-an-unmanaged-pod-leaves]
    when: [unmanaged-pod-left]
    shows:
      - {symptoms: [refused-for-room, has-room, not-woken], breaks: [needless-refusal, expect.state]}

  - id: kueue-13764
    title: A waiting workload is not tried again when an unmanaged pod shrinks
    link: https://github.com/kubernetes-sigs/kueue/pull/13764
    fixedIn: [v0.18.5, v0.19.1]
    confirmedOn: [v0.15.2]
    reproducer: [retry-when-an-unmanaged-pod-shrinks]
    when: [unmanaged-pod-shrank]
    shows:
      - {symptoms: [refused-for-room, has-room, not-woken], breaks: [needless-refusal, expect.state]}

  - id: kueue-13734
    title: A waiting workload is not tried again when the taints, tolerations or labels of its flavor change
    link: https://github.com/kubernetes-sigs/kueue/pull/13734
    fixedIn: [v0.18.5, v0.19.1]
    confirmedOn: [v0.15.2]
    reproducer: [retry-when-a-flavor-is-edited]
    when: [flavor-edited]
    shows:
      - {symptoms: [refused-for-flavor, not-woken], breaks: [expect.state]}

  - id: kueue-8442
    title: A new value of a WorkloadPriorityClass does not reach its Workloads
    link: https://github.com/kubernetes-sigs/kueue/pull/8442
    fixedIn: [v0.15.3, v0.16.0]
    confirmedOn: [v0.15.2]
    reproducer: [priority-class-changes-its-value]
    when: [priority-class-edited]
    shows:
      - {symptoms: [stands-by-an-old-priority], breaks: [expect.priority, expect.state, expect.evicted]}

  - id: kueue-11136
    title: A job that balanced placement cannot share out waits, although it fits
    link: https://github.com/kubernetes-sigs/kueue/pull/11136
    fixedIn: [v0.18.0]
    confirmedOn: [v0.15.2]
    reproducer: [balanced-on-uneven-hosts]
    when: [balanced]
    shows:
      - {symptoms: [refused-by-balancing, has-room], breaks: [needless-refusal, expect.state]}

  - id: kueue-12449
    title: A flavor is passed over for a label that only another flavor mentions
    link: https://github.com/kubernetes-sigs/kueue/pull/12449
    fixedIn: [v0.17.6, v0.18.2, v0.19.0]
    confirmedOn: [v0.15.2]
    reproducer: [flavor-by-labels-and-taints]
    when: [selects-a-label-of-another-flavor]
    shows:
      - {symptoms: [refused-for-flavor], breaks: [expect.state]}

  - id: kueue-13914
    title: A pod is ungated although its elastic job is being evicted
    link: https://github.com/kubernetes-sigs/kueue/pull/13914
    fixedIn: [v0.18.5, v0.19.1]
    confirmedOn: [v0.19.0]
    reproducer: [evicted-elastic-job-starts-no-pod]
    when: [elastic-and-evicted]
    shows:
      - {symptoms: [late-pod-has-gone], breaks: [expect.gated]}

  - id: kueue-13921
    title: A LeaderWorkerSet's new replica gets no Workload while the update of another fails
    link: https://github.com/kubernetes-sigs/kueue/pull/13921
    fixedIn: [v0.18.5, v0.19.1]
    confirmedOn: [v0.19.0]
    reproducer: [lws-grows-beside-a-failing-update]
    when: [writes-refused]
    kind: LeaderWorkerSet
    shows:
      - {symptoms: [unanswered], breaks: [expect.state]}

  - id: kueue-14143
    title: The Workload of a LeaderWorkerSet changes its queue and its admission gate in two writes
    link: https://github.com/kubernetes-sigs/kueue/pull/14143
    fixedIn: [v0.18.5, v0.19.1]
    confirmedOn: [v0.19.0]
    reproducer: [lws-queue-and-gate-change-together]
    when: [writes-refused]
    kind: LeaderWorkerSet
    shows:
      - {symptoms: [follows-its-queue-but-not-its-gate], breaks: [expect.queue]}

  - id: kueue-13857
    title: The garbage collector cannot remove its finalizer from an object whose owner has gone
    link: https://github.com/kubernetes-sigs/kueue/pull/13857
    fixedIn: [v0.18.5, v0.19.1]
    confirmedOn: [v0.19.0]
    reproducer: [collector-outlasts-the-owner]
    kind: [LeaderWorkerSet, RayJob, RayService]
    shows:
      - {symptoms: [owner-is-not-found], breaks: [expect.refused]}

  - id: kueue-admitted-without-replicas
    title: A StatefulSet that is scaled to zero while it waits is still admitted, and keeps that quota
    confirmedOn: [v0.18.6, v0.19.2]
    reproducer: [statefulset-scaled-down-while-it-waits]
    kind: StatefulSet
    explanation: |
      Kueue puts the Workload of a StatefulSet without replicas on hold only if it holds quota when the StatefulSet
      changes (`reconcileWorkload` in pkg/controller/jobs/statefulset). One that waits stays in its queue. When it is
      admitted later nothing looks at the StatefulSet again, so the quota and the room stay taken, without any pod.
      It was seen only with placecheck's stand-in for the controller of StatefulSets.
    shows:
      - {symptoms: [holds-quota-without-replicas], breaks: [can-run, expect.state]}

  - id: kueue-13785
    title: A request that exists already leaves an error in its admission check
    link: https://github.com/kubernetes-sigs/kueue/pull/13785
    fixedIn: [v0.18.5, v0.19.1]
    confirmedOn: [v0.19.0]
    reproducer: [chain-passing-error-leaves-no-message]
    when: [writes-refused]
    shows:
      - {symptoms: [check-tells-of-a-failed-creation], breaks: [expect.checks]}

  - id: kueue-14233
    title: A node that is named like a domain of the top level is never used
    link: https://github.com/kubernetes-sigs/kueue/pull/14233
    fixedIn: [v0.18.5, v0.19.1]
    confirmedOn: [v0.15.2]
    reproducer: [host-named-like-its-rack]
    when: [host-named-like-a-domain]
    shows:
      - {symptoms: [as-if-namesake-hosts-were-gone], breaks: [needless-refusal, preferred-level, expect.state]}

  - id: kueue-10949
    title: An overfilled node takes away from the room of its domain
    link: https://github.com/kubernetes-sigs/kueue/pull/10949
    fixedIn: [v0.16.8, v0.17.3, v0.18.0]
    confirmedOn: [v0.15.2]
    reproducer: [overfilled-node-is-not-negative]
    when: [overfilled-node]
    shows:
      - {symptoms: [refused-for-room, has-room], breaks: [needless-refusal, expect.state]}
      - {symptoms: [unanswered], breaks: [no-verdict, expect.state]}
      - {symptoms: [wholly-placed], breaks: [preferred-level]}

  - id: kueue-13528
    title: A node with room for more than 2³¹ pods has its room overflow
    link: https://github.com/kubernetes-sigs/kueue/pull/13528
    fixedIn: [v0.18.5, v0.19.1]
    confirmedOn: [v0.15.2]
    reproducer: [huge-node-does-not-overflow]
    when: [huge-node]
    shows:
      - {symptoms: [refused-for-room, has-room], breaks: [needless-refusal, expect.state]}
      - {symptoms: [unanswered], breaks: [no-verdict, expect.state]}
      - {symptoms: [wholly-placed], breaks: [preferred-level]}

  - id: kueue-11210
    title: Two flavors that select one node both fill it
    link: https://github.com/kubernetes-sigs/kueue/pull/11210
    fixedIn: [v0.18.0]
    confirmedOn: [v0.15.2]
    reproducer: [flavors-see-each-others-pods]
    when: [shared-nodes]
    shows:
      - {symptoms: [as-if-pools-shared-no-node], breaks: [capacity, expect.state]}

  - id: kueue-10193
    title: A workload that is short of quota for one resource does not preempt for room of another
    link: https://github.com/kubernetes-sigs/kueue/pull/10193
    fixedIn: [v0.15.8, v0.16.5, v0.17.0]
    confirmedOn: [v0.15.2]
    reproducer: [preemption-for-room-of-another-resource]
    when: [several-resources, victim-of-another-resource]
    shows:
      - {symptoms: [spares-its-victims], breaks: [preemption-due, expect.state]}

  - id: kueue-10158
    title: A second pass that a restart has interrupted counts no limit as a request
    link: https://github.com/kubernetes-sigs/kueue/pull/10158
    since: v0.15.6
    fixedIn: [v0.15.8, v0.16.5, v0.17.0]
    confirmedOn: [v0.15.7]
    reproducer: [second-pass-after-a-restart, check-answered-unheard, replacement-counts-limits]
    when: [limits-alone, restarted]
    shows:
      - {symptoms: [second-pass-withheld], breaks: [second-pass-due, expect.state]}
      - {symptoms: [overfills-alone], breaks: [capacity, expect.nodes]}

  - id: kueue-11005
    title: The second pass counts the usage of one resource twice against quota
    link: https://github.com/kubernetes-sigs/kueue/pull/11005
    fixedIn: [v0.16.8, v0.17.3, v0.18.0]
    confirmedOn: [v0.15.2]
    reproducer: [second-pass-with-two-resources]
    when: [several-resources, over-half-the-quota]
    shows:
      - {symptoms: [second-pass-withheld, has-room], breaks: [second-pass-due, expect.state]}

  # The pod has to come before the replacement does. Our stand-in operator's did in 32 runs of 32.
  - id: kueue-9615
    title: A pod that is sent to a failed node just before its replacement stays pending
    link: https://github.com/kubernetes-sigs/kueue/pull/9615
    fixedIn: [v0.15.7, v0.16.4, v0.17.0]
    confirmedOn: [v0.15.2]
    reproducer: [not-ready-node-waits-for-its-pods]
    when: [lost-node]
    shows:
      - {symptoms: [pod-left-on-a-lost-node], breaks: [can-run, expect.bound]}

  # The fix of each is behind a gate, whose default changed in v0.19.0. Upstream says that v0.17 has them too.
  - id: kueue-13043
    title: A node that has long been not ready is replaced, although the job's pods still run on it
    link: https://github.com/kubernetes-sigs/kueue/pull/13043
    since: v0.17.0
    fixedIn: [v0.19.0]
    confirmedOn: [v0.18.6]
    reproducer: [not-ready-node-waits-for-its-pods]
    when: [lost-node]
    shows:
      - {symptoms: [left-a-pod-on-an-unready-node, wholly-placed], breaks: [expect.unchanged]}

  - id: kueue-12980
    title: A lone pod is assigned another node, to which it cannot move
    link: https://github.com/kubernetes-sigs/kueue/pull/12980
    since: v0.17.0
    fixedIn: [v0.19.0]
    confirmedOn: [v0.18.6]
    reproducer: [lone-pod-keeps-its-assignment]
    when: [lost-node]
    kind: [Pod]
    shows:
      - {symptoms: [left-its-only-pod, wholly-placed], breaks: [expect.unchanged]}

  # In v0.19.2, and reported upstream.
  - id: kueue-14393
    title: A device for which a container states only a limit escapes the quota of its DeviceClass
    link: https://github.com/kubernetes-sigs/kueue/issues/14393
    confirmedOn: [v0.18.6, v0.19.2]
    reproducer: [device-limit-counts-as-a-request]
    when: [resource-of-a-device-class]
    shows:
      - {symptoms: [charged-as-no-device], breaks: [devices-charged, needless-refusal, expect.state]}

  - id: kueue-14154
    title: The devices of a sidecar are not charged beside those of the other containers
    link: https://github.com/kubernetes-sigs/kueue/pull/14154
    confirmedOn: [v0.18.6, v0.19.2]
    reproducer: [devices-of-a-sidecar-add-up]
    when: [resource-of-a-device-class]
    shows:
      - {symptoms: [sidecars-devices-uncharged], breaks: [devices-charged, pods-charged, expect.state]}

  - id: kueue-15373
    title: A group's leader is placed by its workers' node selector, affinity and tolerations
    link: https://github.com/kubernetes-sigs/kueue/issues/15373
    confirmedOn: [v0.15.2, v0.18.6, v0.19.2]
    reproducer: [leader-follows-its-own-selector, leader-may-use-nodes-that-workers-cannot]
    when: [group-of-unlike-filters]
    shows:
      - symptoms: [as-if-leader-had-workers-filters]
        breaks: [eligible-node, needless-refusal, preemption-due, preferred-level, expect.state, expect.nodes]
      - {symptoms: [as-if-leader-had-workers-filters], breaks: [reclaim-due, second-pass-due]}

  - id: kueue-15277
    title: Pods beyond the last whole slice get no place, and fewer pods than one slice get no answer
    link: https://github.com/kubernetes-sigs/kueue/issues/15277
    confirmedOn: [v0.15.2, v0.18.6, v0.19.2]
    reproducer: [slice-remainder-is-placed-or-refused, fewer-pods-than-a-slice]
    when: [slice-remainder]
    shows:
      - {symptoms: [remainder-unplaced], breaks: [whole-gang, expect.state]}
      - {symptoms: [remainder-unplaced, every-place-is-used], breaks: [expect.gated]}
      # A rank beyond the last place also makes Kueue give up on the order of the others.
      - {symptoms: [remainder-unplaced, ranks-shuffled], breaks: [rank-order]}
      - when: [less-than-a-slice]
        symptoms: [unanswered]
        breaks: [no-verdict, expect.state]

  - id: kueue-15277-rest
    title: An evicted job that has less than a slice of pods left is never admitted again, and holds up its queue
    link: https://github.com/kubernetes-sigs/kueue/issues/15277
    confirmedOn: [v0.18.6, v0.19.2]
    reproducer: [rest-of-a-slice-comes-back]
    when: [queued-with-the-rest-of-a-slice]
    shows:
      - {when: [rest-of-a-slice], symptoms: [has-room], breaks: [needless-refusal, expect.state]}
      - {when: [rest-of-a-slice], symptoms: [spares-its-victims], breaks: [preemption-due]}
      - {symptoms: [unanswered], breaks: [no-verdict, expect.state]}
      - {symptoms: [refused-for-room, has-room, not-woken], breaks: [needless-refusal]}

  - id: kueue-15277-victim
    title: A workload with less than a slice preempts a job, is never admitted, and keeps that job from coming back
    link: https://github.com/kubernetes-sigs/kueue/issues/15277
    when: [victim-of-less-than-a-slice]
    shows:
      - {symptoms: [has-room], breaks: [needless-refusal]}

  - id: kueue-14304
    title: A node whose name is not its hostname label is taken for failed, and its failure is missed
    link: https://github.com/kubernetes-sigs/kueue/issues/14304
    confirmedOn: [v0.15.2, v0.18.6, v0.19.2]
    reproducer: [failure-of-a-node-with-another-hostname]
    when: [renamed-node]
    shows:
      - {symptoms: [on-a-lost-node], breaks: [replacement-due, expect.nodes]}
      - symptoms: [moved-off-a-renamed-node]
        breaks: [rank-order, pods-match, survivors-stay, host-ports, expect.nodes]

  - id: kueue-15262
    title: A job with `unconstrained` set to false is accepted, and never admitted
    link: https://github.com/kubernetes-sigs/kueue/issues/15262
    confirmedOn: [v0.15.2, v0.18.6, v0.19.2]
    reproducer: [unconstrained-false-is-rejected]
    when: [unconstrained-false]
    shows:
      - {symptoms: [refused-for-flavor], breaks: [expect.state]}

  - id: kueue-15219
    title: A pod set that has finished keeps its room
    link: https://github.com/kubernetes-sigs/kueue/issues/15219
    confirmedOn: [v0.15.2, v0.18.6, v0.19.2]
    reproducer: [finished-pod-set-frees-its-room]
    when: [beside-a-finished-pod-set]
    shows:
      - {symptoms: [as-if-finished-pods-still-ran], breaks: [expect.state]}

  - id: kueue-14438
    title: Preferred affinity is ignored when a workload is searched for twice in one cycle, as for partial admission
    link: https://github.com/kubernetes-sigs/kueue/issues/14438
    since: v0.19.0
    confirmedOn: [v0.19.2]
    reproducer: [partial-admission-keeps-its-preference]
    when: [preferred-affinity, partial-admission]
    shows:
      - {symptoms: [preference-passed-over], breaks: [expect.nodes]}

  - id: kueue-10824
    title: A flavor with quota but no room hides one in which the workload could preempt
    link: https://github.com/kubernetes-sigs/kueue/issues/10824
    confirmedOn: [v0.15.2, v0.18.6, v0.19.2]
    reproducer: [preemptable-flavor-is-not-hidden]
    when: [several-flavors, flavor-with-quota-and-no-room]
    shows:
      - {symptoms: [spares-its-victims], breaks: [expect.state]}

  - id: kueue-6957
    title: A replacement splits a group
    link: https://github.com/kubernetes-sigs/kueue/issues/6957
    confirmedOn: [v0.15.2, v0.18.6, v0.19.2]
    reproducer: [replacement-keeps-a-group-together]
    when: [grouped, lost-node]
    shows:
      - {symptoms: [replaced-without-its-group], breaks: [group-together, expect.nodes]}

  - id: kueue-6957-one-host
    title: A group that has lost its only host is replaced pod set by pod set, and so is split
    link: https://github.com/kubernetes-sigs/kueue/issues/6957
    confirmedOn: [v0.18.6, v0.19.2]
    reproducer: [group-leaves-its-host-together]
    when: [grouped, lost-node]
    shows:
      - {symptoms: [replaced-one-by-one], breaks: [group-together, expect.within]}

  - id: kueue-6868
    title: Without a host level, the sizes of nodes are ignored
    link: https://github.com/kubernetes-sigs/kueue/issues/6868
    confirmedOn: [v0.15.2, v0.18.6, v0.19.2]
    reproducer: [pod-must-fit-one-node-of-a-rack]
    when: [no-host-level]
    shows:
      - {symptoms: [fits-only-in-sum], breaks: [can-run, expect.state]}

  - id: kueue-3658
    title: Without a host level, taints are ignored
    link: https://github.com/kubernetes-sigs/kueue/issues/3658
    confirmedOn: [v0.15.2, v0.18.6, v0.19.2]
    reproducer: [taints-count-without-a-host-level]
    when: [no-host-level]
    shows:
      - {symptoms: [fits-only-on-tainted-nodes], breaks: [can-run, expect.state]}

  - id: kueue-10076
    title: Terminating pods take no room
    link: https://github.com/kubernetes-sigs/kueue/issues/10076
    confirmedOn: [v0.15.2, v0.18.6, v0.19.2]
    reproducer: [terminating-pods-take-room]
    when: [beside-terminating-pods]
    shows:
      - {symptoms: [as-if-terminating-pods-had-gone], breaks: [expect.state]}

  - id: kueue-15020
    title: A LimitRange's default request counts in place of the container's own limit
    link: https://github.com/kubernetes-sigs/kueue/issues/15020
    confirmedOn: [v0.15.2, v0.18.6, v0.19.2]
    reproducer: [own-limit-comes-before-a-default-request]
    when: [limit-beside-a-default-request]
    shows:
      - {symptoms: [as-if-default-requests-came-first], breaks: [capacity, pods-charged, expect.bound]}

  - id: kueue-8471-trainjob
    title: Under runLauncherAsNode, a TrainJob's launcher and nodes are not one run of ranks
    link: https://github.com/kubernetes-sigs/kueue/issues/8471
    confirmedOn: [v0.15.2, v0.18.6, v0.19.2]
    reproducer: [trainjob-launcher-as-node-ranks]
    kind: [TrainJob]
    when: [launcher-as-node]
    shows:
      - {symptoms: [pod-sets-out-of-line], breaks: [expect.ranks]}

  - id: kueue-14609
    title: A restarted JobSet is not charged again for the Jobs that had succeeded
    link: https://github.com/kubernetes-sigs/kueue/issues/14609
    confirmedOn: [v0.18.6, v0.19.2]
    reproducer: [restarted-jobset-is-charged-again]
    kind: [JobSet]
    when: [started-all-over]
    shows:
      - {symptoms: [gave-back-no-more-than-before], breaks: [pods-charged]}
      # Kueue's webhook refuses to take the quota again, and the job's reconciler stops at that.
      - {symptoms: [runs-on-what-it-gave-back], breaks: [eviction-due]}

  - id: kueue-9529
    title: The extra replica of a rolling update loses its Workload before the update has ended
    link: https://github.com/kubernetes-sigs/kueue/pull/9529
    confirmedOn: [v0.18.6, v0.19.2]
    reproducer: [surge-replica-outlasts-the-old-ones]
    kind: [LeaderWorkerSet]
    when: [surge-replica, mostly-updated]
    shows:
      - {symptoms: [unanswered], breaks: [no-verdict]}

  - id: kueue-16132
    title: A Job with more parallelism than completions gives back the quota of pods that still run
    link: https://github.com/kubernetes-sigs/kueue/pull/16132
    confirmedOn: [v0.18.6, v0.19.2]
    reproducer: [running-pods-keep-their-quota]
    kind: [Job]
    when: [more-parallelism-than-completions]
    shows:
      - {symptoms: [gave-back-unused-parallelism], breaks: [pods-charged]}

  - id: kueue-16132-next
    title: A job is admitted on the quota that a Job with more parallelism than completions has given back too early
    link: https://github.com/kubernetes-sigs/kueue/pull/16132
    when: [beside-surplus-parallelism]
    shows:
      - {symptoms: [took-quota-of-running-pods], breaks: [expect.state, expect.because]}

  # This and the next came with the fix of kueue-9615.
  - id: kueue-14917
    title: New pods are sent to a tainted or unready host and failed there, for as long as a sibling runs on it
    link: https://github.com/kubernetes-sigs/kueue/issues/14917
    since: v0.15.7
    confirmedOn: [v0.18.6, v0.19.2]
    reproducer: [new-pod-avoids-a-tainted-host]
    when: [on-a-troubled-host]
    shows:
      - {symptoms: [failed-beside-a-sibling], breaks: [can-run, expect.bound]}

  - id: kueue-15365
    title: A failed host is not replaced while any pod of the namespace runs on it
    link: https://github.com/kubernetes-sigs/kueue/pull/15365
    since: v0.15.7
    confirmedOn: [v0.18.6, v0.19.2]
    reproducer: [neighbour-does-not-delay-a-replacement]
    when: [on-a-troubled-host]
    shows:
      - {symptoms: [kept-for-a-neighbour], breaks: [replacement-due, expect.nodes, expect.bound]}

  - id: kueue-15579
    title: An elastic job's own pods take their room twice when it grows
    link: https://github.com/kubernetes-sigs/kueue/pull/15579
    since: v0.17.0
    confirmedOn: [v0.18.6, v0.19.2]
    reproducer: [elastic-job-fills-its-node]
    when: [waits-to-grow]
    shows:
      - {symptoms: [as-if-own-pods-counted-twice], breaks: [growth-due, expect.count]}

  - id: kueue-16273
    title: A workload does not preempt if another pod set stands between the members of a group
    link: https://github.com/kubernetes-sigs/kueue/pull/16273
    confirmedOn: [v0.18.6, v0.19.2]
    reproducer: [split-group-preempts-for-quota]
    when: [split-group]
    shows:
      - {symptoms: [spares-its-victims], breaks: [preemption-due, expect.state]}

  - id: kueue-16273-victim
    title: A job goes on running, because the workload that should preempt it has a split group
    link: https://github.com/kubernetes-sigs/kueue/pull/16273
    when: [victim-of-a-split-group]
    shows:
      - {symptoms: [left-as-it-was], breaks: [expect.state, expect.evicted]}

  - id: kueue-swapped-pod-sets
    title: If a pod set stands between the members of a group, pods are sent to the places of another pod set
    confirmedOn: [v0.19.2]
    reproducer: [ray-group-beside-another-keeps-its-pods]
    when: [beside-a-split-group]
    shows:
      - {symptoms: [has-anothers-pods], breaks: [pods-charged, can-run, expect.bound]}
    explanation: >
      Trigger: a RayCluster's head shares a `podset-group-name` with its second worker group, and not with its first.

      What happens: the two worker groups get each other's pod set label, flavors and places. Their pods run where
      nothing was reserved for their size, or are never bound, or stay gated.

      What should: each template gets the marks of the pod set of its own name.

      Cause: the admission lists the members of a group together, as in kueue-16273. `getPodSetsInfoFromStatus` in
      `controller/jobframework/reconciler.go` keeps that order, and `RunWithPodSetsInfo` takes it for the job's.

      Fuzzing met it on v0.19.2. It was not confirmed with `kubectl`. Upstream: none found.

  - id: kueue-16321
    title: Once a survivor's labels have split a slice, a replacement goes anywhere and leaves pods without a place
    link: https://github.com/kubernetes-sigs/kueue/pull/16321
    confirmedOn: [v0.18.6, v0.19.2]
    reproducer: [replacement-stays-in-its-block]
    when: [sliced, lost-node]
    shows:
      - symptoms: [replaced-without-a-home]
        breaks: [whole-gang, required-domain, slices, expect.state, expect.within]

  # With the gate SchedulerLibraryIntegration. Those about host ports need a feature that v0.19.2 lacks.
  - id: kueue-15455
    title: The simulator ignores a flavor's tolerations and an admission check's node selector
    link: https://github.com/kubernetes-sigs/kueue/issues/15455
    since: v0.19.0
    confirmedOn: [v0.19.2]
    reproducer: [simulator-heeds-flavor-tolerations, simulator-heeds-a-checks-selector]
    when: [simulated-without-additions]
    shows:
      - symptoms: [as-if-templates-were-bare]
        breaks: [needless-refusal, preemption-due, preferred-level, eligible-node, expect.state, expect.nodes, expect.bound]
      - {symptoms: [as-if-templates-were-bare], breaks: [reclaim-due, second-pass-due]}

  - id: kueue-15630
    title: The simulator fails on a pod for any scheduler but the default one
    link: https://github.com/kubernetes-sigs/kueue/issues/15630
    since: v0.19.0
    confirmedOn: [v0.19.2]
    reproducer: [simulator-takes-any-scheduler-name]
    when: [simulated-for-another-scheduler]
    shows:
      - {symptoms: [refused-for-its-scheduler], breaks: [needless-refusal, expect.state]}
      - {symptoms: [spares-its-victims], breaks: [preemption-due]}
      - {symptoms: [spares-its-borrowers], breaks: [reclaim-due]}

  # This is intended, and no rule minds. It excuses scenarios that count on the Ready condition alone.
  - id: kueue-14203
    title: The simulator uses a host that is not ready, until that host gets its taint
    link: https://github.com/kubernetes-sigs/kueue/pull/14203
    since: v0.19.2
    when: [simulated-on-an-untainted-failure]
    shows:
      - {symptoms: [on-a-lost-node, wholly-placed], breaks: [expect.state, expect.nodes, expect.in, expect.notIn]}

  - id: kueue-15436
    title: A workload does not preempt a victim that holds its host port
    link: https://github.com/kubernetes-sigs/kueue/pull/15436
    reproducer: [bound-port-of-a-victim]
    when: [port-of-a-victim]
    shows:
      - {symptoms: [spares-its-victims], breaks: [preemption-due, expect.state]}

  - id: kueue-13709
    title: The simulator is asked about one pod, so two pods of a workload with the same host port share a host
    link: https://github.com/kubernetes-sigs/kueue/issues/13709
    reproducer: [own-pods-do-not-share-a-port]
    when: [shares-a-port-with-its-own]
    shows:
      - {symptoms: [one-pod-runs-on-each-host], breaks: [host-ports, expect.spans, expect.bound]}

  - id: kueue-15373-ports
    title: A group's leader is placed by its workers' host ports
    link: https://github.com/kubernetes-sigs/kueue/issues/15373
    reproducer: [bound-port-of-a-leader]
    when: [leader-with-other-ports]
    shows:
      - symptoms: [as-if-leader-had-workers-ports]
        breaks: [host-ports, needless-refusal, preemption-due, preferred-level, expect.nodes]

  - id: kueue-host-network
    title: The simulator overlooks the ports of a template on the host's network
    reproducer: [bound-port-and-host-network]
    when: [ports-from-host-network]
    shows:
      - {symptoms: [as-if-host-network-took-no-ports], breaks: [host-ports, expect.nodes]}
    explanation: >
      Trigger: a build whose simulator checks host ports, which v0.19.2 does not; a template with `hostNetwork` and a
      `containerPort` but no `hostPort`; and a host on which that port is taken.

      What happens: the job is placed on that host, and its pod is never bound.

      What should: it goes to another host, as it does if the template states the `hostPort`.

      Cause: the API server makes such ports host ports only in a pod. `FindFeasibleNodes` in
      `cache/scheduler/was/scheduling_simulator.go` makes its pod from the template, without that default.

      Upstream: none found.

      It was seen in runs of placecheck, and not confirmed with `kubectl`.

  # Left for later by the change that brought virtual pods. These two were seen only on the reference.
  - id: kueue-15720-mixed
    title: A workload's virtual pods hide the real pods of its pod sets that are not placed on hosts
    link: https://github.com/kubernetes-sigs/kueue/pull/15720
    reproducer: [virtual-pods-of-a-mixed-workload]
    when: [port-of-a-mixed-workload]
    shows:
      - {symptoms: [as-if-unplaced-pods-took-no-ports], breaks: [host-ports, expect.state]}

  - id: kueue-15720-reclaimable
    title: A pod that has succeeded keeps its virtual pod, and so its host port
    link: https://github.com/kubernetes-sigs/kueue/pull/15720
    reproducer: [virtual-pod-of-a-finished-pod]
    when: [port-of-a-finished-pod]
    shows:
      - {symptoms: [as-if-finished-pods-still-ran], breaks: [expect.state]}

  # In v0.19.2, with no upstream report that we know of. `since: v0.15.3` says only that v0.15.2 does not have it.
  - id: kueue-grouped-ranks
    title: In a group, workers that count from 0 lose rank order
    confirmedOn: [v0.15.2, v0.18.6, v0.19.2]
    reproducer: [mpijob-grouped-ranks, pytorchjob-grouped-ranks, trainjob-grouped-ranks]
    when: [group-counts-from-zero]
    shows:
      - {symptoms: [ranks-shuffled], breaks: [rank-order, expect.ranks]}
    explanation: >
      Trigger: a leader and its workers share a `podset-group-name`, and the workers' indexes start at 0. Run with an
      MPIJob without `runLauncherAsWorker`, a PyTorchJob and a TrainJob, each with 12 workers on 12 hosts.

      What happens: the job is admitted, Kueue logs an error about a negative rank, and the workers go to their hosts
      out of order. The MPIJob keeps its order without the group, or with `runLauncherAsWorker` and indexes from 1.

      What should: the workers follow their indexes, as they do without the group.

      Cause: `Reconcile` in `controller/tas/topology_ungater.go` takes the leader count off every worker's index,
      which suits only kinds that number the whole group in one run. `readRanksForLabels` then gives up on the pod
      set.

      Upstream: none found. A closed report on grouped MPIJobs (https://github.com/kubernetes-sigs/kueue/issues/8635)
      concerns `runLauncherAsWorker`, which works.

  - id: kueue-requests-nothing
    title: A placed pod set that requests nothing never passes the last check
    since: v0.15.3
    confirmedOn: [v0.18.6, v0.19.2]
    reproducer: [group-leader-without-requests, quota-of-pods]
    when: [requests-nothing]
    shows:
      - {symptoms: [refused-for-room, has-room], breaks: [needless-refusal, expect.state]}
      - {symptoms: [spares-its-victims], breaks: [preemption-due]}
      - {symptoms: [spares-its-borrowers], breaks: [reclaim-due]}
      - {symptoms: [second-pass-withheld, has-room], breaks: [second-pass-due]}
    explanation: >
      Trigger: a pod set with no requests gets a topology flavor, through its group or because the queue covers
      `pods`. Both were run with an MPIJob's launcher.

      What happens: on an empty node the workload stays pending, with a message that blames another workload. Kueue
      tried it over 300 times in a few seconds. The grouped job is admitted if its launcher requests `1m` of CPU.

      What should: it is admitted. Kueue gives such a pod set a flavor on purpose.

      Cause: `Fits` in `cache/scheduler/tas_flavor_snapshot.go`, the last check before admission, asks `CountIn` (in
      `resources/`) how many such pods a node holds, and for an empty request the answer is 0. The placement before it
      adds a pod slot to the request, and so succeeds every time.

      Upstream: none found for an empty request. A closed report on a request of zero
      (https://github.com/kubernetes-sigs/kueue/issues/13932) describes the same loop in v0.19.0. An open report that
      `Fits` ignores pod slots (https://github.com/kubernetes-sigs/kueue/issues/14437) names the same omission, but
      for the opposite effect.

  - id: kueue-limits-forgotten
    title: After a restart, a job that states only limits takes no room, and others are placed on top of it
    since: v0.15.6
    confirmedOn: [v0.18.6, v0.19.2]
    reproducer: [limits-take-room-after-a-restart]
    when: [restarted]
    shows:
      - {symptoms: [as-if-others-took-only-stated-requests], breaks: [capacity, expect.state, expect.nodes]}
    explanation: >
      Trigger: Kueue restarts while a job is placed whose containers state a limit without a request, as is usual for
      GPUs.

      What happens: the job keeps its quota, but no longer takes that resource on its nodes. Later jobs are placed
      there and overfill them. It showed after 8 restarts of 8 on each of v0.18.6, v0.19.2 and main, and was seen only
      in placecheck's own runs.

      Cause: `AddClusterQueue` in `cache/scheduler/cache.go` adds the queue's admitted Workloads as they are stored,
      without `AdjustResources`. That replaces the adjusted ones, whose events came first. A placement's usage is taken
      from the pod template.

  - id: kueue-failed-replacement
    title: When the write of a replacement fails, Kueue forgets the job, and puts the moved pods on top of its others
    confirmedOn: [v0.18.6, v0.19.2]
    reproducer: [failed-replacement-is-tried-again]
    when: [lost-node, writes-refused]
    shows:
      - {symptoms: [overfills-alone], breaks: [capacity, expect.nodes, agreement]}
    explanation: >
      Trigger: a node of a running job fails, and the API server answers the write of the new assignment with an error.

      What happens: the next try counts the job's surviving hosts as empty, and may send the moved pods to one of them,
      where they never fit. It was seen only in placecheck's own runs.

      Cause: after a failed write, `admit` in `scheduler/scheduler.go` deletes the workload from the cache. That undoes a
      first admission, but in a second pass it also drops what the running job held before.

  - id: kueue-node-deleted-while-stopped
    title: A node that is deleted while Kueue is stopped is replaced only once a pod has been sent to it
    when: [node-deleted-while-stopped]
    shows:
      - {symptoms: [on-a-lost-node, wholly-placed], breaks: [can-run, replacement-due, expect.nodes, expect.bound]}
    explanation: >
      Trigger: a node of an admitted job is deleted while Kueue is stopped, and its pods go with it.

      What happens: after the start the assignment still names that node. The job's new pod is sent there, and only
      that makes Kueue replace the node. The pod is then left waiting, which is kueue-pod-of-a-removed-node. If no new
      pod comes, the node is never replaced. This was seen on v0.19.2, and only in placecheck's own runs.

      Cause: `controller/tas/node_controller.go` hears of nodes that exist and of pods, and never compares assignments
      with the nodes as it starts.

  - id: kueue-stuck-head
    title: A workload that is tried for ever holds up its BestEffortFIFO queue
    since: v0.15.3
    confirmedOn: [v0.18.6, v0.19.2]
    reproducer: [quota-of-pods, refused-group-lets-others-pass]
    when: [behind-a-stuck-workload]
    shows:
      - {symptoms: [unanswered], breaks: [no-verdict, expect.state, expect.because]}
    explanation: >
      Trigger: either the workload of kueue-requests-nothing, or a group that is too large for both flavors of its
      queue and whose members request different resources (CPU for the launcher, GPUs for the workers).

      What happens: Kueue tries that workload hundreds of times in a few seconds. A small job behind it in the
      `BestEffortFIFO` queue gets no condition, and is admitted once the first is deleted. If the launcher requests a
      GPU too, the group is set aside and the small job passes it.

      What should: the workload is set aside, as that queueing strategy promises.

      Cause, first trigger: `RequeueIfNotPresent` in `cache/queue/cluster_queue.go` puts a workload that fails the
      last check straight back at the head.

      Cause, second trigger: in `scheduler/flavorassigner/flavorassigner.go`, `findFlavorForPodSets` looks up where to
      resume its scan under the group's first pod set, but `resolvePodSetFlavors` keeps for that pod set only the
      resources that it requests. A scan for a resource of the workers therefore starts at the first flavor each time,
      and the queue retries at once while flavors remain untried.

      Upstream: none found. A closed report of an endless scan of flavors
      (https://github.com/kubernetes-sigs/kueue/issues/3710) has the same symptom, but predates groups.

  - id: kueue-skipped-head
    title: A workload that another queue's strict head keeps out holds up its own BestEffortFIFO queue
    confirmedOn: [v0.18.6, v0.19.2]
    reproducer: [skipped-borrower-lets-others-pass]
    when: [behind-a-skipped-workload]
    shows:
      - {symptoms: [unanswered], breaks: [no-verdict, expect.state]}
    explanation: >
      Trigger: the head of a `StrictFIFO` queue waits for quota, and has nobody to preempt. The head of a
      `BestEffortFIFO` queue of its cohort would fit by borrowing what the first one is waiting for.

      What happens: the borrower is skipped in every cycle, and stays the head. A job behind it gets no condition,
      although it needs only quota of its own queue. It was not confirmed with `kubectl`.

      What should: that job is admitted, as that queueing strategy promises.

      Cause: in `scheduler/scheduler.go`, `reserveCapacityForUnreclaimablePreempt` holds the quota in each cycle, and
      `RequeueIfNotPresent` in `cache/queue/cluster_queue.go` puts a skipped workload straight back at the head.

      Upstream: an open report (https://github.com/kubernetes-sigs/kueue/issues/4809) is about the borrower. The part
      of it that was read does not mention the jobs behind it.

  - id: kueue-silent-twin
    title: A workload that was set aside as the twin of another is left without a reason once that one is edited
    when: [lost-its-twin]
    shows:
      - {symptoms: [unanswered], breaks: [no-verdict]}
    explanation: >
      Trigger: two jobs of one shape wait in a BestEffortFIFO queue, and the priority of the first is changed. Run on
      v0.19.2.

      What happens: Kueue has set the second aside without trying it, and has written no condition. After the edit no
      workload of its shape says why it waits.

      What should: it is told why it waits.

      Cause: `handleInadmissibleHash` in `cache/queue/cluster_queue.go` sets a shape aside until the queue is woken,
      and an edit to a workload that waits does not wake it.

      Fuzzing found it. It was seen in runs of placecheck, and not looked for upstream.

  - id: kueue-scans-out-of-step
    title: Two pod sets that take turns in two flavors hold up their BestEffortFIFO queue
    confirmedOn: [v0.15.2, v0.18.6, v0.19.2]
    reproducer: [refused-pod-sets-let-others-pass]
    when: [several-flavors, behind-separate-pod-sets]
    shows:
      - {symptoms: [unanswered], breaks: [no-verdict, expect.state, expect.because]}
    explanation: >
      Trigger: a workload has two ungrouped pod sets, and neither of its queue's two flavors has room for them. The
      first flavor has quota for either pod set, but not for both.

      What happens: Kueue tries that workload without end, and the pod sets swap flavors each time. A small job behind
      it in the `BestEffortFIFO` queue gets no condition. It was not confirmed with `kubectl`.

      What should: the workload is set aside, as that queueing strategy promises.

      Cause: `findFlavorForPodSets` in `scheduler/flavorassigner/flavorassigner.go` keeps a position for each pod set,
      and one that has reached the last flavor starts over. `PendingFlavors` in `workload/workload.go` has the workload
      tried again until all are at the end together, which these two never are.

      Upstream: none found. A closed report (https://github.com/kubernetes-sigs/kueue/issues/3710) has the same symptom
      for a pod set that lacks quota.

  - id: kueue-no-retry-across-queues
    title: Room that one ClusterQueue frees does not wake another outside its cohort
    confirmedOn: [v0.15.2, v0.18.6, v0.19.2]
    reproducer: [retry-in-a-queue-that-shares-the-nodes]
    when: [room-freed-by-another-queue]
    shows:
      - {symptoms: [refused-for-room, has-room, not-woken], breaks: [needless-refusal, expect.state]}
      - {symptoms: [spares-its-victims, not-woken], breaks: [preemption-due]}
      - {symptoms: [spares-its-borrowers, not-woken], breaks: [reclaim-due]}
    explanation: >
      Trigger: two ClusterQueues with no cohort in common use one topology flavor. A job of the second waits for room
      that a job of the first holds, and that job finishes.

      What happens: the waiting job was not tried again in the 20 seconds that followed. A new label on the node got
      it admitted. With both queues in one cohort, it is admitted without that.

      What should: freed room wakes every queue that uses those nodes.

      Cause: `QueueAssociatedInadmissibleWorkloadsAfter` in `cache/queue/manager.go` wakes only the finished
      workload's queue or cohort. That is enough for quota, but nodes are shared more widely.

      Upstream: none found. A report on room freed by pods outside topology-aware scheduling
      (https://github.com/kubernetes-sigs/kueue/issues/8653) is the analogous case.

  - id: kueue-no-retry-from-stopped-queue
    title: Room that a job of a stopped LocalQueue frees does not wake the other workloads of its ClusterQueue
    confirmedOn: [v0.15.2, v0.18.6, v0.19.2]
    reproducer: [retry-when-a-local-queue-is-drained]
    when: [room-freed-in-a-stopped-queue]
    shows:
      - {symptoms: [refused-for-room, has-room, not-woken], breaks: [needless-refusal, expect.state]}
    explanation: >
      Trigger: two LocalQueues lead to one ClusterQueue. A job of the second waits for room that a job of the first
      holds. The first LocalQueue is drained, or is put on hold and its job then finishes.

      What happens: the waiting job is not tried again, although the room is free. This was seen in scenarios, and not
      with plain manifests.

      What should: freed room wakes the ClusterQueue that it was held in.

      Cause: a stopped LocalQueue is taken out of the queue manager. `QueueAssociatedInadmissibleWorkloadsAfter` in
      `cache/queue/manager.go` finds the ClusterQueue through the workload's LocalQueue, and so finds none.

      Upstream: no fix found in its history.

  - id: kueue-no-retry-after-priority
    title: Lowering the priority of a Workload that has no class does not wake those who may now preempt it
    confirmedOn: [v0.18.6, v0.19.2]
    reproducer: [retry-when-a-priority-is-lowered]
    when: [priority-lowered-without-a-class]
    shows:
      - {symptoms: [spares-its-victims, not-woken], breaks: [preemption-due, expect.state]}
      - {symptoms: [spares-its-borrowers, not-woken], breaks: [reclaim-due]}
    explanation: >
      Trigger: a job waits in a queue that preempts lower priorities. `spec.priority` is lowered on a Workload that
      holds the room or quota, and that names no WorkloadPriorityClass.

      What happens: the waiting job is not tried again until something else wakes its queue. This was seen in
      scenarios, and not with plain manifests.

      What should: it preempts at once, as it does if the Workload has a class. Kueue documents that a Workload's
      priority can always be changed.

      Cause: `PriorityChanged` in `workload/workload.go` looks only at Workloads with a WorkloadPriorityClass. It leaves
      out those with a pod's PriorityClass on purpose.

      Upstream: no fix found in its history.

  - id: kueue-never-reactivated
    title: A workload that Kueue has deactivated is never queued again once it is reactivated
    confirmedOn: [v0.18.6, v0.19.2]
    reproducer: [rejected-job-is-reactivated]
    when: [reactivated-after-kueue]
    shows:
      - {symptoms: [never-requeued], breaks: [expect.state]}
    explanation: >
      Trigger: an admission check rejects a job, or its retries under `waitForPodsReady` run out. Somebody then sets
      `spec.active` of its Workload to true.

      What happens: the job waits for ever, with `Requeued` false. This was seen in scenarios, and not with plain
      manifests.

      What should: it is queued again, as it is after a user has deactivated it.

      Cause: the job's reconciler copies the reason of the eviction, such as `DeactivatedDueToAdmissionCheck`, into the
      `Requeued` condition. `Reconcile` in `controller/core/workload_controller.go` lifts that only for the plain reason
      `Deactivated`.

      Upstream: no fix found in its history.

  - id: kueue-replacement-after-reclaim
    title: A job that has given back the quota of a pod gets no replacement for a failed node, and is not evicted
    confirmedOn: [v0.18.6, v0.19.2]
    reproducer: [replacement-after-a-pod-has-succeeded]
    when: [has-reclaimed]
    shows:
      - {symptoms: [waits-for-a-replacement], breaks: [replacement-due, expect.notIn]}
    explanation: >
      Trigger: a pod of a job succeeds, and so becomes reclaimable. A node of the job then fails, and another has room.

      What happens: the job keeps the failed node and its quota, and Kueue tries again without end. This was seen in
      scenarios, and not with plain manifests.

      What should: the node is replaced, or the job is evicted.

      Cause: the second pass writes an admission with the count and the usage of the pods that are left. Kueue's own
      webhook refuses that, because only the topology assignment of an admission may change.

      Upstream: no fix found in its history.

  - id: kueue-replacement-splits-a-layer
    title: A replacement keeps only the finest of three layers of slices, and splits the middle one
    confirmedOn: [v0.18.6, v0.19.2]
    reproducer: [replacement-keeps-the-middle-layer]
    when: [layered, lost-node]
    shows:
      - {symptoms: [replaced-by-the-finest-layer], breaks: [slices, expect.state]}
    explanation: >
      Trigger: a pod set has three layers of slices, such as 4 pods in a block, 2 in a rack and 1 on a host. A node
      fails that held a whole slice of the middle layer, which is only part of a slice of the outer one.

      What happens: the lost pods stay in their block, but are spread over several racks. This was seen in scenarios,
      and not with plain manifests.

      What should: they go to one rack, or the job is evicted.

      Cause: `findReplacementAssignment` in `cache/scheduler/tas_flavor_snapshot.go` asks for one layer alone, the
      innermost whose size divides the number of lost pods.

      Upstream: not looked for.

  - id: kueue-room-held-in-vain
    title: A workload that fits is set aside for one of another queue that cannot use the room
    since: v0.15.3
    confirmedOn: [v0.18.6, v0.19.2]
    reproducer: [retry-beside-a-job-that-cannot-fit]
    when: [waits-beside-a-sibling-queue]
    shows:
      - {symptoms: [refused-for-room, has-room], breaks: [needless-refusal, expect.state]}
      - {symptoms: [spares-its-victims], breaks: [preemption-due]}
    explanation: >
      Trigger: two `BestEffortFIFO` queues of one cohort each have a job waiting for the same nodes. Room comes free
      that is enough for the younger job, and not for the older.

      What happens: the younger job is refused, with a message that there is no room, and was not tried again in the
      20 seconds that followed. A retry ends the same way for as long as the older job waits.

      What should: it is admitted, as it would be behind that job in one such queue.

      Cause: in `scheduler/scheduler.go`, `reserveCapacityForUnreclaimablePreempt` holds room for the older job until
      the cycle ends, although it has nobody to preempt. The younger job is placed again against what is left, and
      that refusal sets it aside like any other.

      Upstream: none found. An open report on that reservation (https://github.com/kubernetes-sigs/kueue/issues/14998)
      is about workloads that choose the same victims.

  - id: kueue-room-held-on-arrival
    title: A workload that fits is set aside if it arrives just as one of another queue is tried again
    since: v0.15.3
    when: [waits-beside-a-sibling-queue]
    race: {seenOn: [v0.19.2]}
    shows:
      - {symptoms: [refused-for-room, has-room], breaks: [agreement]}
    explanation: >
      This is kueue-room-held-in-vain, brought about by a retry that falls due in the very cycle in which a job
      arrives. The reference cannot foresee that, and admits the job. Fuzzing met it in one of four runs of a scenario.
      It was not confirmed with `kubectl`.

  - id: kueue-13662
    title: Under fair sharing, victims get back in before their preemptor, and are preempted without end
    link: https://github.com/kubernetes-sigs/kueue/issues/13662
    confirmedOn: [v0.18.6, v0.19.2]
    reproducer: [victims-do-not-overtake]
    when: [admitted-by-shares-alone]
    shows:
      - {symptoms: [overtakes-another-queues-preemptor], breaks: [no-endless-eviction]}
      - {symptoms: [overtaken-by-its-victim], breaks: [expect.state]}

  - id: kueue-preemption-ring
    title: Under fair sharing, preemptions by share and by priority undo each other without end
    confirmedOn: [v0.18.6, v0.19.2]
    reproducer: [priorities-and-shares-come-to-rest]
    when: [shared-fairly]
    shows:
      - {symptoms: [in-a-ring-of-queues-and-priorities], breaks: [no-endless-eviction]}
    explanation: >
      Trigger: two queues of a cohort reclaim from each other under both preemption strategies, and also preempt lower
      priorities of their own. Each has a small job and a large one that it cannot run together.

      What happens: a large job takes the other queue's large one by its share. That queue's small job then takes the
      first queue's small one. Each victim outranks what its own queue has just admitted, and takes that, which is
      where it all began. It was seen only in placecheck's own runs.

      What should: it comes to rest. Kueue's documentation proves that of two workloads, and this takes four.

      Cause: `runFirstFsStrategy` in `scheduler/preemption/preemption.go` asks no strategy about a victim of the
      preemptor's own queue. So such a preemption may restore the shares that the others have just evened out.

      Upstream: no fix found in its history.

  - id: kueue-overtaken-by-usage
    title: Under admission fair sharing, a victim gets back in before its preemptor, and is preempted again
    confirmedOn: [v0.18.6, v0.19.2]
    reproducer: [victim-of-less-usage-stays-out]
    when: [queued-by-usage]
    shows:
      - {symptoms: [overtakes-another-users-preemptor], breaks: [no-endless-eviction]}
    explanation: >
      Trigger: a ClusterQueue goes by usage and preempts lower priorities. A job preempts one whose LocalQueue has used
      less than its own.

      What happens: the victim is admitted again at once, and preempted again. Each admission adds an entry penalty, so
      this ends when its LocalQueue has caught up, and never if the preemptor's has a weight of 0. It was seen only in
      placecheck's own runs.

      What should: the preemptor gets the quota, as in any other queue.

      Cause: `queueOrderingFunc` in `cache/queue/cluster_queue.go` compares usage before it asks whether a workload is
      the sticky one, which has preempted.

      Upstream: no fix found in its history.

  - id: kueue-13476
    title: Under admission fair sharing, a long line keeps its old order when a LocalQueue's weight changes
    link: https://github.com/kubernetes-sigs/kueue/pull/13570
    fixedIn: [v0.20.0]
    confirmedOn: [v0.18.6, v0.19.2]
    reproducer: [order-follows-a-weight]
    when: [queued-by-usage, reweighed-in-a-long-line]
    shows:
      - {symptoms: [never-at-the-head], breaks: [expect.state]}

  - id: kueue-slices-alone
    title: A lost pod of a job that asks only for slices is not replaced
    since: v0.15.3
    confirmedOn: [v0.18.6, v0.19.2]
    reproducer: [replacement-of-slices-alone]
    when: [slices-alone, lost-node]
    shows:
      - {symptoms: [evicted-beside-a-spare-host], breaks: [expect.evicted]}
    explanation: >
      Trigger: a job asks for slices, with no required or preferred level, and loses a node that holds part of a
      slice. Run with one slice of two pods in a rack of three hosts.

      What happens: the workload is evicted for want of a replacement, and then admitted anew on the surviving host
      and the spare one. If the job also requires the rack, the node is replaced with no eviction.

      What should: the spare host replaces the lost one.

      Cause: to place part of a slice, `findReplacementAssignment` in `cache/scheduler/tas_flavor_snapshot.go` drops
      the slice level from a copy of the request. That copy then names no level, and `findTopologyAssignment` refuses
      it.

      Upstream: none found. An earlier change that added replacement within a slice
      (https://github.com/kubernetes-sigs/kueue/pull/6942) shows that it is meant to work.

  - id: kueue-pod-of-a-removed-node
    title: A pod that waits for a node is left waiting when that node is deleted
    confirmedOn: [v0.18.6, v0.19.2]
    reproducer: [pod-follows-a-removed-host, node-is-lost-while-stopped]
    when: [pod-sent-to-a-removed-node]
    shows:
      - {symptoms: [pod-left-on-a-lost-node], breaks: [can-run, expect.bound]}
    explanation: >
      Trigger: a pod has been sent to a node and is not bound yet, as when the node is cordoned. Then the node is
      deleted. Run with a Job of one pod, and a spare host.

      What happens: the assignment moves to the spare host, but the pod keeps the selector of the deleted node and
      stays pending. Its operator makes no other, so the job holds quota and room and cannot run.

      What should: the pod is failed, as it is when its node is not ready or is tainted, and the next one goes to the
      spare host.

      Cause: for a node that does not exist, `Reconcile` in `controller/tas/node_controller.go` returns once it has
      marked the workloads, before it comes to the pods that have been sent there.

      It was seen in runs of placecheck. It was not confirmed with `kubectl`, nor looked for upstream.

  - id: kueue-sent-by-the-first-slice
    title: A new pod of an elastic job that has grown is sent to a node that has been replaced
    when: [grown, pod-sent-to-a-removed-node]
    shows:
      - {symptoms: [pod-left-on-a-lost-node], breaks: [can-run, agreement, expect.bound]}
    explanation: >
      Trigger: an elastic Job grows from one pod to two, and the node of its first pod is then deleted. Run on v0.19.2,
      with a spare host.

      What happens: the latest Workload gets the spare host, but the pod that the job makes next is sent to the
      deleted node, and stays pending.

      What should: it is sent to the spare host.

      Likely cause: that of kueue-later-elastic-pod. The topology ungater reads the assignment of the job's first
      Workload, which has finished and so gets no replacement.

      Fuzzing found it. It was not confirmed with `kubectl`, nor looked for upstream.

  - id: kueue-annotated-pod
    title: A foreign pod with a topology annotation takes no room
    confirmedOn: [v0.15.2, v0.18.6, v0.19.2]
    reproducer: [annotated-pod-of-another-takes-room]
    when: [beside-an-annotated-pod]
    shows:
      - {symptoms: [as-if-annotated-pods-took-no-room], breaks: [capacity, expect.state]}
    explanation: >
      Trigger: a pod that Kueue does not manage is bound to a node, and has a topology annotation such as
      `podset-required-topology`.

      What happens: a job is admitted to the node that this pod fills, and kube-scheduler cannot bind the job's pod.
      Without the annotation, the job waits.

      What should: the pod takes room. Kueue documents free capacity as what admitted workloads and other pods leave.

      Cause: `belongsToNonTASCache` in `controller/tas/non_tas_usage_controller.go` leaves out every pod that `IsTAS`
      (in `util/tas/tas.go`) accepts, and that function looks only at annotations. No Workload accounts for this pod
      either.

      Upstream: none found.

  - id: kueue-partial-slice
    title: Partial admission chooses fewer pods than one slice, and then gives no answer
    confirmedOn: [v0.15.2, v0.18.6, v0.19.2]
    reproducer: [partial-admission-keeps-whole-slices]
    when: [partial-admission, less-than-a-slice]
    shows:
      - {symptoms: [unanswered, cannot-start-in-full], breaks: [no-verdict, expect.state]}
    explanation: >
      Trigger: a job with slices may be admitted in part, down to fewer pods than one slice, and no whole slice has
      room. Run with four pods, a minimum of one, slices of two, and room for one pod.

      What happens: Kueue tries again and again to write an admission with an empty topology assignment, which the API
      server refuses. The Workload gets no condition.

      What should: the job waits, and is told why.

      Cause: `getInitialAssignments` in `scheduler/scheduler.go` tries smaller counts without regard to the slice
      size. `findLevelWithFitDomains` in `cache/scheduler/tas_flavor_snapshot.go` rounds such a count down to no
      slices, which always fit.

      Upstream: an open report on counts that slices do not divide
      (https://github.com/kubernetes-sigs/kueue/issues/15277) describes this loop. The part of it that was read does
      not mention partial admission, which reaches the loop from a job whose own count is valid.

  - id: kueue-several-leaders
    title: Of a group whose smaller pod set has several pods, only one is placed
    confirmedOn: [v0.15.2, v0.18.6, v0.19.2]
    reproducer: [every-leader-of-a-group-is-placed]
    when: [group-without-a-single-leader]
    shows:
      - {symptoms: [one-leader-placed], breaks: [whole-gang]}
    explanation: >
      Trigger: a Workload, created directly, groups two pod sets that both have several pods. Run with two and three.

      What happens: it is admitted with a count of two for the smaller pod set, but with a place for only one of them.

      What should: it is rejected, as an MPIJob of that shape is, or both pods get a place. Kueue does not support
      such groups, so the fault is a missing check.

      Cause: `findTopologyAssignment` in `cache/scheduler/tas_flavor_snapshot.go` places one leader and relies on
      validation for the rest. The webhooks of job kinds have that check (`ValidatePodSetGroupingTopology` in
      `controller/jobframework/tas_validation.go`), but `ValidateWorkload` in `webhooks/workload_webhook.go` does not.

      Upstream: none found. An open request to allow such groups
      (https://github.com/kubernetes-sigs/kueue/issues/11953) concerns the check on jobs.

  - id: kueue-balanced-layers
    title: Balanced placement overlooks inner layers, and then leaves pods without a place
    confirmedOn: [v0.18.6, v0.19.2]
    reproducer: [balanced-layers-place-every-pod, balanced-layers-get-an-answer]
    when: [balanced, layered]
    shows:
      - {symptoms: [partly-placed], breaks: [whole-gang, expect.nodes]}
      - {symptoms: [unanswered, has-room], breaks: [no-verdict, expect.state]}
      # The search has no answer for a count that the slices do not divide.
      - {when: [slice-remainder], symptoms: [unanswered], breaks: [no-verdict, expect.state]}
    explanation: >
      Trigger: `TASBalancedPlacement` is on, a job prefers a level and has slices within slices, and some hosts have
      room that the inner slices cannot use. Run with pairs on each host, and two hosts that have room for one pod, or
      for three.

      What happens: a Job of four pods is admitted with a place for two. If no pod gets a place, the Workload gets no
      condition, and is tried hundreds of times in a few seconds. Kueue logs `code assumptions violated`. With the
      gate off, both jobs are placed whole.

      What should: every pod gets a place.

      Cause: `pruneDomainsBelowThreshold` in `cache/scheduler/tas_balanced_placement.go` counts room again without the
      sizes of the inner layers, so a domain can get a share that its hosts cannot take.
      `updateCountsToMinimumGeneric` in `tas_flavor_snapshot.go` then drops that share, and its caller goes on.

      Upstream: none found.

  - id: kueue-pod-group-ranks
    title: In a pod group with several roles, all roles but the first lose rank order
    confirmedOn: [v0.15.2, v0.18.6, v0.19.2]
    reproducer: [podgroup-of-two-roles-ranks]
    when: [several-pod-sets, ranks-start-above-zero]
    kind: [Pod]
    shows:
      - {symptoms: [ranks-shuffled], breaks: [rank-order, expect.ranks]}
    explanation: >
      Trigger: a group of plain pods has several roles and no `podset-group-name`, and `pod-group-pod-index` runs on
      from one role to the next. Run with a leader at index 0 and workers at 1 to 12.

      What happens: Kueue logs that index 12 is out of range, and the workers go to their hosts out of order. With the
      workers at 0 to 11 and the leader at 12, the workers keep their order.

      What should: every role keeps its order, since Kueue defines the label as an index into the whole group.

      Cause: each role becomes a pod set, and `Reconcile` and `readRanksForLabels` in
      `controller/tas/topology_ungater.go` expect its indexes to start at 0. The `pod-index-offset` annotation exists
      to shift them, but Kueue sets it only for MPIJobs and LeaderWorkerSets.

      Upstream: none found. A closed report on `runLauncherAsWorker`
      (https://github.com/kubernetes-sigs/kueue/issues/8471) is the same fault for MPIJobs.

  - id: kueue-replaced-by-itself
    title: Under the simulator, a failed node is its own replacement for a pod that tolerates its taint
    since: v0.19.2
    confirmedOn: [v0.19.2]
    reproducer: [simulator-leaves-a-failed-host]
    when: [simulated-on-a-tolerated-failure, lost-node]
    shows:
      - {symptoms: [on-a-lost-node, wholly-placed], breaks: [expect.nodes]}
    explanation: >
      Trigger: `SchedulerLibraryIntegration` is on, a job tolerates the `not-ready` taint, as one that tolerates every
      taint does, and its node stops being ready.

      What happens: Kueue marks the node as failed, and then picks that very node as its replacement. With the gate
      off, the job moves.

      What should: the job moves to a healthy node.

      Cause: with the gate on, `sync` in `cache/scheduler/tas_nodes_cache.go` keeps unready hosts and leaves them to
      the simulator, which looks only at taints. The node controller still goes by the Ready condition, and the search
      for a replacement does not leave out the failed node.

      Upstream: none found.

      It was seen in runs of placecheck, and not confirmed with `kubectl`.

  - id: kueue-gated-elastic-job
    title: An elastic job waits for ever behind an admission gate that has been removed
    confirmedOn: [v0.18.6, v0.19.2]
    reproducer: [elastic-job-loses-its-admission-gate]
    when: [elastic-and-still-gated]
    shows:
      - {symptoms: [held-by-a-gate], breaks: [expect.state]}
    explanation: >
      Trigger: an elastic job is submitted with the annotation `kueue.x-k8s.io/admission-gated-by`, which is then
      removed from the job.

      What happens: its Workload keeps the annotation, and is never queued. It was not confirmed with `kubectl`.

      What should: the Workload loses the gate and is admitted, as that of any other job is.

      Cause: for a job with workload slices, `ensureOneWorkload` in `controller/jobframework/reconciler.go` returns
      before it calls `UpdateAdmissionGatedBy`.

      Upstream: not looked for.

  - id: kueue-late-elastic-pod
    title: A pod that comes just after its elastic job's growth was admitted stays gated
    when: [grew-in-this-step]
    race: {seenOn: [v0.19.2]}
    shows:
      - {symptoms: [late-pod-gated], breaks: [pods-match, agreement, expect.bound, expect.ranks, expect.gated]}
    explanation: >
      This is kueue-later-elastic-pod, in the step in which the job grows. The operator makes the new pods while Kueue
      admits the new Workload, and chance decides which comes first. It was seen once, on an overloaded machine,
      in a run of placecheck.

  - id: kueue-contested-elastic-pod
    title: Of the pods that waited for an elastic job to grow, some stay gated
    when: [grew-in-this-step]
    race: {seenOn: [v0.19.2]}
    shows:
      - {symptoms: [added-pod-gated], breaks: [pods-match, agreement, expect.bound, expect.ranks, expect.gated]}
    explanation: >
      Trigger: an elastic Job grows by several pods, which exist already and have two gates each. Two controllers then
      patch those pods at once.

      What happens: some pods are sent to their places, and the others keep their topology gate.

      What should: all are sent.

      Likely cause: a patch of the topology ungater meets a conflict. Before it tries again, it waits to see the pods
      that it did patch. It expects them under the new Workload's name, but the pod handler in
      `controller/tas/topology_ungater.go` reports them under the first Workload's.

      Fuzzing met it once, on an overloaded machine. The cause was read from the code, and not looked for upstream.

  - id: kueue-evicted-while-growing
    title: An elastic job that is evicted while it waits to grow loses its quota, and its pods run on
    confirmedOn: [v0.19.2]
    reproducer: [ray-cluster-preempted-while-it-waits-to-grow]
    when: [waited-to-grow]
    shows:
      - {symptoms: [never-suspended], breaks: [pods-charged]}
    explanation: >
      Trigger: an elastic job runs, its larger Workload is pending, and the running one is preempted or loses a node.

      What happens: the quota is given back, but the Job is never suspended, so its pods go on running.

      What should: the Job is stopped first.

      Likely cause: of the two Workloads, `EnsureWorkloadSlices` in `workloadslicing/workloadslicing.go` hands the job's
      reconciler only the pending one, which has no eviction to act on.

      Fuzzing met it on v0.19.2, and it shows on main. It was not confirmed with `kubectl`, nor looked for upstream.

  - id: kueue-growth-from-scratch
    title: An elastic job that grows while one of its hosts is out of use loses the places of its running pods
    when: [grew-in-this-step]
    shows:
      - {symptoms: [regrown-from-scratch], breaks: [survivors-stay, pods-match]}
    explanation: >
      Trigger: an elastic Job runs on two hosts, one of them is cordoned, and the job grows. Run on v0.19.2, and on
      main at ff69552e79.

      What happens: all its pods get new places. Those that run stay where they are, on hosts that Kueue now counts as
      free, and the new places stay empty.

      What should: by KEP-77 the job does not grow until the node has recovered.

      Cause: `handleElasticWorkload` in `cache/scheduler/tas_elastic_workloads.go` drops an assignment that names a
      node which is not in its snapshot, and places the whole pod set anew.

      Fuzzing found it. It was seen in runs of placecheck, and not looked for upstream.

  - id: kueue-later-elastic-pod
    title: A pod that an elastic job makes after it has grown stays gated
    when: [grew-earlier]
    shows:
      - {symptoms: [late-pod-gated], breaks: [pods-match, agreement, expect.bound, expect.ranks, expect.gated]}
    explanation: >
      Trigger: an elastic Job has grown, and one of its pods is created after the new Workload was admitted. Run on
      v0.19.2 with a job that grows from one pod to two, and whose second pod is then killed and made again.

      What happens: the pod keeps its topology gate, although its place is free.

      What should: it is sent to that place.

      Cause: the pod's annotation names the job's first Workload. The pod handler in
      `controller/tas/topology_ungater.go` queues that one, whose assignment is the old and smaller one.

      It was seen in runs of placecheck. It was not confirmed with `kubectl`, nor looked for upstream.

  # With the gate UnadmittedWorkloadsObservability, which is off in v0.18.6 and v0.19.2, and on by default on main.
  - id: kueue-empty-reason
    title: A pod set with two topology flavors gets no answer, because its condition has no reason
    since: v0.18.6
    gates: {UnadmittedWorkloadsObservability: true}
    confirmedOn: [v0.18.6, v0.19.2]
    reproducer: [two-topology-flavors-for-one-pod-set]
    when: [two-topology-flavors]
    shows:
      - {symptoms: [unanswered], breaks: [no-verdict, agreement, expect.state, expect.because]}
    explanation: >
      Trigger: `UnadmittedWorkloadsObservability` is on, and a pod set takes its resources from two flavors that both
      have a topology. Run on main at ff69552e79, where the gate is on by default, and with the gate set on
      v0.18.6 and v0.19.2.

      What happens: the Workload gets no QuotaReserved condition. Kueue logs that the API server refuses its status,
      because the `reason` of a condition is empty.

      What should: it waits and says why, as it does with the gate off.

      Cause: `resolveNoFitReason` in `scheduler/flavorassigner/flavorassigner.go` takes the reason from the flavors
      that did not fit. Here each flavor fits, and the pod set fails only afterwards, in `onlyTASFlavor`. So the
      reason stays empty, and with the gate on `requeueAndUpdate` in `scheduler/scheduler.go` no longer writes
      `Pending` in its place.

      It was seen in runs of placecheck and in Kueue's log. It was not looked for upstream.

  - id: kueue-refusal-overwritten
    title: A workload that exceeds a LimitRange's default limit is said to await evaluation for ever
    since: v0.18.6
    gates: {UnadmittedWorkloadsObservability: true}
    confirmedOn: [v0.19.2]
    reproducer: [defaults-and-bounds-of-every-container]
    when: [request-over-a-default-limit]
    shows:
      - {symptoms: [unanswered], breaks: [no-verdict, agreement, expect.state, expect.because]}
    explanation: >
      Trigger: `UnadmittedWorkloadsObservability` is on, and a container requests more than the default limit that a
      LimitRange gives it. Run on main at ff69552e79, where the gate is on by default, and with the gate set on v0.19.2.

      What happens: the scheduler refuses the Workload as `Misconfigured`, and its condition then turns back to
      `PendingEvaluation`. Only an event says why it waits. It was not confirmed with `kubectl`.

      What should: the condition keeps the refusal, as it does with the gate off.

      Cause: `controller/core/workload_controller.go` validates the Workload again, but without the LimitRange's
      defaults. It finds nothing wrong, and `Misconfigured` is not among the scheduler's reasons that it keeps.

      Upstream: not looked for.

  - id: kueue-empty-reason-elastic
    title: An elastic Ray job that names a level gets no answer, because its condition has no reason
    since: v0.18.6
    gates: {UnadmittedWorkloadsObservability: true}
    when: [elastic-with-a-level]
    shows:
      - {symptoms: [unanswered], breaks: [no-verdict, agreement, expect.state]}
    explanation: >
      Trigger: `UnadmittedWorkloadsObservability` and `ElasticJobsViaWorkloadSlicesWithTAS` are on, and an elastic
      RayCluster requires a level. Its webhook lets that through. Run on main at ff69552e79.

      What happens: as in kueue-empty-reason, the API server refuses the Workload's status, and it gets no condition.

      What should: it waits and says why, as it does with the first gate off.

      Likely cause: `WorkloadsTopologyRequests` in `scheduler/flavorassigner/tas_flavorassigner.go` fails the pod set
      after its flavor has fitted, so `resolveNoFitReason` has no flavor to take a reason from.

      It was seen in a run of placecheck and in Kueue's log, and not looked for upstream.

  - id: kueue-empty-reason-pod-sets
    title: A workload whose later pod set could never fit gets no answer, because its condition has no reason
    since: v0.18.6
    gates: {UnadmittedWorkloadsObservability: true}
    when: [later-pod-set-never-fits]
    shows:
      - {symptoms: [unanswered], breaks: [no-verdict, agreement, expect.state, expect.because]}
    explanation: >
      Trigger: `UnadmittedWorkloadsObservability` is on. One pod set of a workload has no room beside the running
      workloads, and a later one would have none even without them. Run on main at ff69552e79, and on v0.18.6 with the
      gate set, with pod sets of 4 CPUs and of 1 on a node of 4, of which 1 is taken.

      What happens: as in kueue-empty-reason, the API server refuses the Workload's status, and it gets no condition.

      What should: it waits and says why.

      Cause: `assignFlavors` in `scheduler/flavorassigner/flavorassigner.go` gives a message only to the pod set that
      fails first. The later one, which fails in the search of an empty cluster, has none and so still counts as
      fitting. `resolveNoFitReason` then finds no pod set to take a reason from.

      Fuzzing found it. It was seen in runs of placecheck and in Kueue's log, and not looked for upstream.
