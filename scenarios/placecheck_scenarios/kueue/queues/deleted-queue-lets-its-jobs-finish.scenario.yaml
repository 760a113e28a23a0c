name: A ClusterQueue that is being deleted keeps its running job, and admits no other
source: https://github.com/kubernetes-sigs/kueue/blob/v0.19.2/pkg/controller/core/clusterqueue_controller.go
system: kueue
covers: [queue-deletion, job]
pods: false
cluster: {levels: {host: 2}, node: {cpu: 1}}
steps:
  - submit: {job: running}
  - remove: ClusterQueue/main
  - submit: {job: late}
    expect: {running: {state: admitted, evicted: false}, late: pending}
  - finish: running
    expect: {late: pending}
