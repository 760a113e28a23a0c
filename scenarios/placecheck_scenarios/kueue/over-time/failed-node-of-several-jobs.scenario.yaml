name: Every job and pod set on a failed node gets its own replacement, even on a node that it has already
system: kueue
covers: [replacement, several-pod-sets, node-filters, placed-usage, job, mpijob]
pods: false
cluster:
  levels: [block, rack, host]
  nodes: {b1/r1/a: {cpu: 4, labels: {pool: good}}, b1/r2/b: {cpu: 1, labels: {pool: good}}}
steps:
  - submit:
      mpijob: pi
      workers: 2
      required: rack
      nodeSelector: {pool: good}
      launcher: {resources: {cpu: 1}, nodeSelector: {host: b}}
    expect: {pi/worker: {nodes: {a: 2}}}
  - submit: {job: train, pods: 2, required: block, nodeSelector: {pool: good}}
  - editNode: {b: {cpu: 10}}
  - addNode: {b1/r1/unfit: {cpu: 2}, b2/r1/far: {cpu: 1, labels: {pool: far}}}
  - removeNode: a
    expect: {pi: {nodes: {b: 3}, evicted: false}, train: {nodes: {b: 2}, evicted: false}}
  - submit: {job: gauge, pods: 20, minPods: 1, required: host, nodeSelector: {pool: good}}
    expect: {gauge: {count: 5}}
