name: A job needs all its checks each time, and keeps nothing of what they said before
system: kueue
covers: [second-pass, deactivation, placed-usage, job]
cluster:
  levels: [rack, host]
  nodes: {r1/a: {cpu: 2}, r2/b: {cpu: 2, labels: {request: second}}, r3/c: {cpu: 2, labels: {request: third}}}
kueue:
  checks: {autoscaler: provisioning, budget: plain}
  queues: {main: {checks: [autoscaler, budget], quota: {cpu: 4}}}
steps:
  - submit: {job: train, pods: 2, required: rack}
  - answerCheck: {job: train, check: autoscaler, nodeSelector: {request: second}}
    expect: {train: {state: reserved, placed: false}}
  - answerCheck: {job: train, check: budget}
    expect: {train: {nodes: {b: 2}, bound: 2}, ClusterQueue/main: {usage: {cpu: 2}}}
  - answerCheck: {job: train, check: budget, state: Retry}
    expect: {train: {state: reserved, placed: false, evicted: AdmissionCheck}}
  - answerCheck: {job: train, check: budget}
    expect: {train: {state: reserved, placed: false}}
  - answerCheck: {job: train, check: autoscaler, nodeSelector: {request: third}}
    expect: {train: {nodes: {c: 2}, bound: 2}}
  - submit: {job: next, pods: 2, required: rack}
  - answerCheck: {job: next, nodeSelector: {request: third}}
    expect: {next: {state: reserved, placed: false}}
  - answerCheck: {job: train, check: autoscaler, state: Rejected}
    expect: {train: {state: pending}, next: {nodes: {c: 2}, bound: 2}}
