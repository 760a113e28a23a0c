name: After Ray's autoscaler has added a worker, one that is deleted gets a successor that starts
source: https://github.com/kubernetes-sigs/kueue/issues/9986
system: kueue
covers: [elastic, rayjob, late-pod]
cluster:
  levels: {rack: 1, host: 2}
  node: {cpu: 4}
kueue:
  gates: {ElasticJobsViaWorkloadSlices: true}
  flavors: {plain: {topology: false}}
  queues: {main: {quota: {cpu: 4, memory: 4Gi}}}
steps:
  - submit: {rayjob: tune, elastic: true, autoscaling: true}
    expect: {tune/worker: {count: 1, bound: 1}}
  - resize: {job: tune, to: 2}
    expect: {tune/worker: {count: 2, bound: 2}, tune: {evicted: false}}
  - kill: tune/worker/0
    expect: {tune/worker: {bound: 2}}
  - resize: {job: tune, to: 4}
    expect: {tune/worker: {count: 2, bound: 2, gated: 2}}
