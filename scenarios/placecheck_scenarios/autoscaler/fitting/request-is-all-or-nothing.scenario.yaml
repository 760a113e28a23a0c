name: A request of which one pod set does not fit books none of the other
system: autoscaler
covers: [rollback]
cluster: {levels: {host: 2}, node: {cpu: 4}}
steps:
  - submit: {request: a, podSets: {workers: {pods: 8}, gpu: {resources: {nvidia.com/gpu: 1}}}}
    expect: {a: pending}
  - submit: {request: b, pods: 8}
    expect: {b: admitted}
