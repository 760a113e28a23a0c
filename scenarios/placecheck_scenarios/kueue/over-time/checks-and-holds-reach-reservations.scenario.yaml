name: A job that waits for checks follows its queue's list of them, and gives its quota back when the queue is held
system: kueue
covers: [second-pass, quota, job]
pods: false
cluster: {levels: {host: 1}}
manifests:
  - &side {apiVersion: kueue.x-k8s.io/v1beta2, kind: LocalQueue, metadata: {name: side}, spec: {clusterQueue: main}}
kueue:
  checks: {budget: plain, audit: plain}
  queues: {main: {checks: [budget]}}
steps:
  - submit: {job: first, queue: main}
  - editQueue: {main: {checks: [budget, audit]}}
  - answerCheck: {job: first, check: budget}
    expect: {first: reserved}
  - editQueue: {main: {checks: [budget]}}
    expect: {first: admitted}
  - submit: {job: second, queue: side}
  - editQueue: {main: {stop: Hold}}
    expect: &held
      first: admitted
      second: {state: pending, evicted: false}
      ClusterQueue/main: {usage: {cpu: 1}}
  - editQueue: {main: {stop: null}}
    expect: {second: reserved}
  - apply: {<<: *side, spec: {clusterQueue: main, stopPolicy: HoldAndDrain}}
    expect: *held
  - apply: *side
    expect: {second: reserved}
  - editQueue: {main: {checks: []}}
    expect: {first: {state: admitted, evicted: false}, second: admitted}
