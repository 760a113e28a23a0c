name: Under the simulator the second pass still keeps to the nodes that the check selects
source: https://github.com/kubernetes-sigs/kueue/issues/15455
system: kueue
covers: [simulator-filters, second-pass, job]
pods: false
cluster:
  levels: [rack, host]
  nodes: {r1/old: {cpu: 2}, r2/new: {labels: {request: train}}}
kueue:
  gates: {SchedulerLibraryIntegration: true}
  checks: {autoscaler: provisioning}
  queues: {main: {checks: autoscaler}}
steps:
  - submit: {job: train, pods: 2, required: rack}
  - answerCheck: {job: train, nodeSelector: {request: train}}
    expect: {train: {nodes: {new: 2}}}
