name: A node without the flavor's labels is not used
system: kueue
covers: [flavor-membership, job]
cluster:
  levels: [rack, host]
  nodes: {r1/a: {cpu: 2}, r1/b: {cpu: 4, labels: {pool: gpu}}}
kueue: {flavors: {gpu: {nodes: {pool: gpu}}}}
steps:
  - submit: {job: train, pods: 2, required: rack}
    expect: {train: {nodes: {b: 2}}}
