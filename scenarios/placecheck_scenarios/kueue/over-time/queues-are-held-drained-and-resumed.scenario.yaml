name: Holding a queue stops only new jobs, draining it also evicts, and either can be undone
system: kueue
covers: [placed-usage, retries, quota, job]
pods: false
cluster: {levels: {host: 1}}
manifests:
  - &side {apiVersion: kueue.x-k8s.io/v1beta2, kind: LocalQueue, metadata: {name: side}, spec: {clusterQueue: main}}
steps:
  - submit: {job: first, queue: side}
  - submit: {job: neighbour, queue: main}
  - apply: {<<: *side, spec: {clusterQueue: main, stopPolicy: Hold}}
    expect: {first: &runs {state: admitted, evicted: false}}
  - submit: {job: second, queue: side}
    expect: {second: pending}
  - apply: {<<: *side, spec: {clusterQueue: main, stopPolicy: HoldAndDrain}}
    expect: {first: {state: pending, conditions: {Evicted: LocalQueueStopped}}, neighbour: *runs}
  - apply: *side
    expect: {first: admitted, second: admitted}
  - editQueue: {main: {stop: Hold}}
    expect: {first: *runs, second: *runs, neighbour: *runs}
  - editQueue: {main: {stop: HoldAndDrain}}
    expect: {first: &drained {state: pending, conditions: {Evicted: ClusterQueueStopped}}, second: *drained, neighbour: *drained}
  - editWorkload: {job: second, active: false}
  - editQueue: {main: {stop: null}}
    expect: {first: admitted, second: pending, neighbour: admitted, ClusterQueue/main: {usage: {cpu: 2}}}
  - editWorkload: {job: second, active: true}
    expect: {second: admitted, ClusterQueue/main: {usage: {cpu: 3}}}
