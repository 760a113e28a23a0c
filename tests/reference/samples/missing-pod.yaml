name: A job that lacks a pod is evicted although all others are ready, and a job that is whole stays
cluster:
  levels: {rack: 1, host: 4}
  node: {cpu: 1}
kueue: {config: {waitForPodsReady: {timeout: 10s, blockAdmission: false}}}
steps:
  - submit: {job: whole, pods: 2}
  - readyPods: whole
  - submit: {job: short, pods: 2, unmade: [main/1]}
  - readyPods: short
  - wait: 11
    expect: {short: {state: pending, evicted: PodsReadyTimeout}, whole: {evicted: false, bound: 2}}
