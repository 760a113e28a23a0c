name: A job that waits gets the room of a job whose LocalQueue is drained
system: kueue
covers: [retries, placed-usage, job]
pods: false
cluster: {levels: {host: 1}, node: {cpu: 1}}
manifests:
  - {apiVersion: kueue.x-k8s.io/v1beta2, kind: LocalQueue, metadata: {name: side}, spec: {clusterQueue: main}}
steps:
  - submit: {job: first, queue: side}
  - submit: {job: second, queue: main}
    expect: {second: pending}
  - apply: {apiVersion: kueue.x-k8s.io/v1beta2, kind: LocalQueue, metadata: {name: side}, spec: {clusterQueue: main, stopPolicy: HoldAndDrain}}
    expect: {first: {state: pending, evicted: true}, second: admitted}
