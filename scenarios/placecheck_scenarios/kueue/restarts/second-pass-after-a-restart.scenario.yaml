name: A second pass that a restart interrupts still counts a limit as a request
source: https://github.com/kubernetes-sigs/kueue/pull/10158
system: kueue
covers: [restart, second-pass, pod-request]
pods: false
cluster:
  levels: [rack, host]
  nodes: {r1/a: {cpu: 1}}
kueue:
  checks: {autoscaler: provisioning}
  queues: {main: {checks: autoscaler}}
steps:
  - submit:
      job: train
      required: rack
      spec: {containers: [{name: main, image: pause, resources: {limits: {cpu: 2}, requests: {memory: 1Gi}}}]}
  - answerCheck: train
    expect: {train: {state: reserved, placed: false}}
  - stop: scheduler
  - addNode: {r1/b: {cpu: 2}}
  - start: scheduler
    expect: {train: {nodes: {b: 1}}}
