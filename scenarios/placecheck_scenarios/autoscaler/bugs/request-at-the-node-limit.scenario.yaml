name: A request that fits is Provisioned although the cluster may not grow
source: https://github.com/kubernetes/autoscaler/pull/7688
system: autoscaler
covers: [verdict]
cluster: {levels: {host: 2}, node: {cpu: 1}}
autoscaler: {maxNodesTotal: 2}
steps:
  - submit: {request: a, pods: 2}
    expect: {a: admitted}
