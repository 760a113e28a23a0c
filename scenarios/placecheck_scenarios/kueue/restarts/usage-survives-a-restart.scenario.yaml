name: After a restart, placed jobs and unmanaged pods still take their room and their quota
system: kueue
covers: [restart, placed-usage, unmanaged-usage]
cluster:
  levels: {rack: 1, host: 4}
  node: {cpu: 2}
kueue:
  queues: {main: {quota: {cpu: 100}}, small: {quota: {cpu: 4}}}
steps:
  - startPod: {pod: other, node: r1-h1, resources: {cpu: 2}}
  - submit: {job: old, queue: small, pods: 2, resources: {cpu: 2}, required: rack}
  - restart: scheduler
    expect: {old: {unchanged: true, evicted: false}}
  - submit: {job: over-quota, queue: small, pods: 1, resources: {cpu: 1}, required: rack}
    expect: {over-quota: {state: pending, because: quota}}
  - submit: {job: too-large, queue: main, pods: 2, resources: {cpu: 2}, required: rack}
    expect: {too-large: {state: pending, because: room}}
