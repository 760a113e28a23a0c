# What this project accepts of its build. `placecheck run --update-baseline` writes it.
format: placecheck-baseline
version: 1
scenarios:
  kueue:
    annotated-pod-of-another-takes-room:
      knownIssues:
      - kueue-annotated-pod
    balanced-layers-get-an-answer:
      knownIssues:
      - kueue-balanced-layers
    balanced-layers-place-every-pod:
      knownIssues:
      - kueue-balanced-layers
    bound-port-and-host-network:
      knownIssues:
      - kueue-host-network
    bound-port-of-a-leader:
      knownIssues:
      - kueue-15373-ports
    bound-port-of-a-victim:
      knownIssues:
      - kueue-15436
    defaults-and-bounds-of-every-container:
      knownIssues:
      - kueue-refusal-overwritten
      answers:
        step 6, Job main-over-its-limit: unanswered
        step 6, Job over-its-limit: unanswered
    device-limit-counts-as-a-request:
      knownIssues:
      - kueue-14393
    devices-of-a-sidecar-add-up:
      knownIssues:
      - kueue-14154
    elastic-job-fills-its-node:
      knownIssues:
      - kueue-15579
    elastic-job-loses-its-admission-gate:
      knownIssues:
      - kueue-gated-elastic-job
    elastic-ungating-outlasts-its-slice:
      answers:
        step 2, Job train: admitted, 2 pods in plain
    every-leader-of-a-group-is-placed:
      knownIssues:
      - kueue-several-leaders
    failed-admission-is-tried-again:
      answers:
        step 6, Job second: unanswered
    failed-replacement-is-tried-again:
      knownIssues:
      - kueue-failed-replacement
      answers:
        step 5, Job train: admitted, 2 pods in tas on r1/a=2
    failure-of-a-node-with-another-hostname:
      knownIssues:
      - kueue-14304
    fewer-pods-than-a-slice:
      knownIssues:
      - kueue-15277
    finished-pod-set-frees-its-room:
      knownIssues:
      - kueue-15219
    flavor-and-levels-are-frozen:
      unsupported: the scenario is for builds without the feature mutable-flavors, mutable-levels
    group-leader-without-requests:
      knownIssues:
      - kueue-requests-nothing
    group-leaves-its-host-together:
      knownIssues:
      - kueue-6957-one-host
    healthy-node-with-another-hostname:
      knownIssues:
      - kueue-14304
    late-news-of-pods:
      answers:
        step 3, Job train: admitted, 3 pods in tas on r1/r1-h1=1 r1/r1-h2=1 r1/r1-h3=1 (1 gated)
    leader-follows-its-own-selector:
      knownIssues:
      - kueue-15373
    leader-may-use-nodes-that-workers-cannot:
      knownIssues:
      - kueue-15373
    limits-take-room-after-a-restart:
      knownIssues:
      - kueue-limits-forgotten
    mpijob-grouped-ranks:
      knownIssues:
      - kueue-grouped-ranks
    neighbour-does-not-delay-a-replacement:
      knownIssues:
      - kueue-15365
    new-pod-avoids-a-tainted-host:
      knownIssues:
      - kueue-14917
    node-is-lost-while-stopped:
      knownIssues:
      - kueue-pod-of-a-removed-node
      answers:
        step 4, Job train: admitted, 2 pods in tas on r1/r1-h1=1 r1-h2=1
    own-limit-comes-before-a-default-request:
      knownIssues:
      - kueue-15020
    own-pods-do-not-share-a-port:
      knownIssues:
      - kueue-13709
    partial-admission-keeps-its-preference:
      knownIssues:
      - kueue-14438
    partial-admission-keeps-whole-slices:
      knownIssues:
      - kueue-partial-slice
    pod-follows-a-removed-host:
      knownIssues:
      - kueue-pod-of-a-removed-node
    pod-must-fit-one-node-of-a-rack:
      knownIssues:
      - kueue-6868
    pod-sets-add-up-in-one-cycle:
      knownIssues:
      - kueue-14437
    podgroup-of-two-roles-ranks:
      knownIssues:
      - kueue-pod-group-ranks
    preemptable-flavor-is-not-hidden:
      knownIssues:
      - kueue-10824
    priorities-and-shares-come-to-rest:
      knownIssues:
      - kueue-preemption-ring
      answers:
        step 5, Job four: admitted, Preempted 15 times, 4 pods in tas on h1=4
        step 5, Job one: admitted, Preempted 14 times, 1 pod in tas on h1=1
        step 5, Job three: pending, Preempted 14 times
        step 5, Job two: pending, Preempted 14 times
    pytorchjob-grouped-ranks:
      knownIssues:
      - kueue-grouped-ranks
    quota-of-pods:
      knownIssues:
      - kueue-requests-nothing
      - kueue-stuck-head
    ray-cluster-preempted-while-it-waits-to-grow:
      knownIssues:
      - kueue-evicted-while-growing
    ray-group-beside-another-keeps-its-pods:
      knownIssues:
      - kueue-swapped-pod-sets
      answers:
        step 1, RayCluster lab: admitted, big has 1 pod in tas on r2/large=1, head has 1 pod in tas on r1/small=1, near has 1 pod in tas on r1/small=1 (1 unbound)
    raycluster-grows-one-group:
      knownIssues:
      - kueue-empty-reason-elastic
      answers:
        step 4, RayCluster close: unanswered
    refused-group-lets-others-pass:
      knownIssues:
      - kueue-stuck-head
    refused-pod-sets-let-others-pass:
      knownIssues:
      - kueue-scans-out-of-step
    rejected-job-is-reactivated:
      knownIssues:
      - kueue-never-reactivated
    replacement-after-a-pod-has-succeeded:
      knownIssues:
      - kueue-replacement-after-reclaim
    replacement-keeps-a-group-together:
      knownIssues:
      - kueue-6957
    replacement-keeps-the-middle-layer:
      knownIssues:
      - kueue-replacement-splits-a-layer
    replacement-of-slices-alone:
      knownIssues:
      - kueue-slices-alone
    replacement-stays-in-its-block:
      knownIssues:
      - kueue-16321
    rest-of-a-slice-comes-back:
      knownIssues:
      - kueue-15277-rest
    restarted-jobset-is-charged-again:
      knownIssues:
      - kueue-14609
    retry-beside-a-job-that-cannot-fit:
      knownIssues:
      - kueue-room-held-in-vain
    retry-in-a-queue-that-shares-the-nodes:
      knownIssues:
      - kueue-no-retry-across-queues
    retry-when-a-local-queue-is-drained:
      knownIssues:
      - kueue-no-retry-from-stopped-queue
    retry-when-a-priority-is-lowered:
      knownIssues:
      - kueue-no-retry-after-priority
    running-pods-keep-their-quota:
      knownIssues:
      - kueue-16132
    simulator-checks-the-leader:
      knownIssues:
      - kueue-15373
    simulator-heeds-a-checks-selector:
      knownIssues:
      - kueue-15455
    simulator-heeds-flavor-tolerations:
      knownIssues:
      - kueue-15455
    simulator-leaves-a-failed-host:
      knownIssues:
      - kueue-replaced-by-itself
    simulator-takes-any-scheduler-name:
      knownIssues:
      - kueue-15630
    skipped-borrower-lets-others-pass:
      knownIssues:
      - kueue-skipped-head
    slice-remainder-is-placed-or-refused:
      knownIssues:
      - kueue-15277
    split-group-preempts-for-quota:
      knownIssues:
      - kueue-16273
    statefulset-scaled-down-while-it-waits:
      knownIssues:
      - kueue-admitted-without-replicas
    surge-replica-outlasts-the-old-ones:
      knownIssues:
      - kueue-9529
    taints-count-without-a-host-level:
      knownIssues:
      - kueue-3658
    terminating-pods-take-room:
      knownIssues:
      - kueue-10076
    trainjob-grouped-ranks:
      knownIssues:
      - kueue-grouped-ranks
    trainjob-launcher-as-node:
      answers:
        step 1, TrainJob train: admitted, launcher has 1 pod in tas on r1/r1-h1=1, node has 3 pods in tas on r1/r1-h2=1 r1/r1-h3=1 r1/r1-h4=1
    trainjob-launcher-as-node-ranks:
      knownIssues:
      - kueue-8471-trainjob
    trainjob-resources-per-node:
      answers:
        step 1, TrainJob train: admitted, 3 pods in tas on r1/r1-h1=1 r1/r1-h2=1 r1/r1-h3=1
    two-topology-flavors-for-one-pod-set:
      knownIssues:
      - kueue-empty-reason
      answers:
        step 1, Job train: unanswered
    unconstrained-false-is-rejected:
      knownIssues:
      - kueue-15262
    victim-of-less-usage-stays-out:
      knownIssues:
      - kueue-overtaken-by-usage
      variesFromStep: 2
    victims-do-not-overtake:
      knownIssues:
      - kueue-13662
      variesFromStep: 3
    virtual-pod-follows-a-replacement:
      unsupported: the build lacks the feature virtual-pods
    virtual-pod-keeps-a-job-waiting:
      unsupported: the build lacks the feature virtual-pods
    virtual-pod-needs-a-host-level:
      unsupported: the build lacks the feature virtual-pods
    virtual-pod-of-a-finished-pod:
      unsupported: the build lacks the feature virtual-pods
    virtual-pod-of-a-reserved-job:
      unsupported: the build lacks the feature virtual-pods
    virtual-pod-of-a-victim:
      unsupported: the build lacks the feature virtual-pods
    virtual-pod-on-each-host:
      unsupported: the build lacks the feature virtual-pods
    virtual-pods-of-a-mixed-workload:
      unsupported: the build lacks the feature virtual-pods
    whole-slices-are-ungated:
      knownIssues:
      - kueue-15277
