name: A job that waits is admitted when a node is labelled into its flavor
system: kueue
covers: [retries, flavor-membership, job]
cluster: {levels: [host], node: {cpu: 1}, nodes: {a: {labels: {pool: gpu}}, b: {}}}
kueue: {flavors: {gpu: {nodes: {pool: gpu}}}}
steps:
  - submit: {job: train, pods: 2}
    expect: {train: pending}
  - editNode: {b: {labels: {pool: gpu}}}
    expect: {train: {bound: 2}}
