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
    every-leader-of-a-group-is-placed:
      knownIssues:
        - kueue-several-leaders
    failure-of-a-node-with-another-hostname:
      knownIssues:
        - kueue-14304
    fewer-pods-than-a-slice:
      knownIssues:
        - kueue-15277
    finished-pod-set-frees-its-room:
      knownIssues:
        - kueue-15219
    group-leader-without-requests:
      knownIssues:
        - kueue-requests-nothing
    healthy-node-with-another-hostname:
      knownIssues:
        - kueue-14304
    leader-follows-its-own-selector:
      knownIssues:
        - kueue-15373
    leader-may-use-nodes-that-workers-cannot:
      knownIssues:
        - kueue-15373
    mpijob-grouped-ranks:
      knownIssues:
        - kueue-grouped-ranks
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
    pod-must-fit-one-node-of-a-rack:
      knownIssues:
        - kueue-6868
    podgroup-of-two-roles-ranks:
      knownIssues:
        - kueue-pod-group-ranks
    preemptable-flavor-is-not-hidden:
      knownIssues:
        - kueue-10824
    pytorchjob-grouped-ranks:
      knownIssues:
        - kueue-grouped-ranks
    quota-of-pods:
      knownIssues:
        - kueue-requests-nothing
        - kueue-stuck-head
    refused-group-lets-others-pass:
      knownIssues:
        - kueue-stuck-head
    replacement-keeps-a-group-together:
      knownIssues:
        - kueue-6957
    replacement-of-slices-alone:
      knownIssues:
        - kueue-slices-alone
    retry-beside-a-job-that-cannot-fit:
      knownIssues:
        - kueue-room-held-in-vain
    retry-in-a-queue-that-shares-the-nodes:
      knownIssues:
        - kueue-no-retry-across-queues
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
    slice-remainder-is-placed-or-refused:
      knownIssues:
        - kueue-15277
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
