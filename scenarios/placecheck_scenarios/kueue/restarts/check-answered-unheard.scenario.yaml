name: A second pass that only a restarted Kueue hears of still counts a limit as a request
source: https://github.com/kubernetes-sigs/kueue/pull/10158
system: kueue
covers: [restart, second-pass, pod-request, late-watch]
pods: false
cluster:
  levels: [rack, host]
  nodes: {r1/a: {cpu: 1}, r1/b: {cpu: 2}}
kueue:
  checks: {autoscaler: provisioning}
  queues: {main: {checks: autoscaler}}
steps:
  - submit:
      job: train
      required: rack
      spec: {containers: [{name: main, image: pause, resources: {limits: {cpu: 2}, requests: {memory: 1Gi}}}]}
  - holdWatch: Workload
  - answerCheck: train
  - stop: scheduler
  - releaseWatch: Workload
  - start: scheduler
    expect: {train: {nodes: {b: 1}}}
