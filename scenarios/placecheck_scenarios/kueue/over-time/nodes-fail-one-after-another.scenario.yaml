name: A job outlives one failed node after another within its rack, and its room moves along
description: >-
  Older releases may leave pods waiting for the failed node (https://github.com/kubernetes-sigs/kueue/pull/9615), send
  them to a host that is taken (https://github.com/kubernetes-sigs/kueue/issues/9210), or panic while the job waits
  (https://github.com/kubernetes-sigs/kueue/pull/10036).
system: kueue
needs: [{since: v0.16.5}]
covers: [replacement, node-failure, placed-usage, required, job]
cluster:
  levels: [block, rack, host]
  nodes: {b1/r1/a: {cpu: 2}, b1/r1/b: {cpu: 2}}
steps:
  - submit: {job: train, pods: 4, required: rack}
  # The other rack always has the tighter fit.
  - addNode: {b1/r1/c: {cpu: 3}, b1/r2/other: {cpu: 2}}
  - failNode: b
  - drain: b
    expect: {train: {nodes: {a: 2, c: 2}, bound: 4, evicted: false}}
  - recoverNode: b
    expect: {train: {unchanged: true}}
  - submit: {job: gauge, pods: 9, minPods: 1, required: rack, nodeSelector: {rack: r1}}
    expect: {gauge: {nodes: {b: 2, c: 1}}}
  - delete: gauge
  - removeNode: c
    expect: {train: {nodes: {a: 2, b: 2}, bound: 4, evicted: false}}
  - addNode: {b1/r1/d: {cpu: 1}, b1/r1/e: {cpu: 1}}
  - removeNode: a
    expect: {train: {nodes: {b: 2, d: 1, e: 1}, bound: 4, evicted: false}}
  - removeNode: d
    expect: {train: {state: pending, evicted: NodeFailures}}
  - addNode: {b1/r2/more: {cpu: 2}}
    expect: {train: {nodes: {other: 2, more: 2}, bound: 4, ranks: ordered}}
  - addNode: {b1/r2/last: {cpu: 2}}
  - removeNode: more
    expect: {train: {nodes: {other: 2, last: 2}, bound: 4, evicted: false}}
