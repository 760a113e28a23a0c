name: Pods whose ungating conflicts are ungated although their job has grown meanwhile
source: https://github.com/kubernetes-sigs/kueue/pull/14261
system: kueue
covers: [failed-write, elastic, job]
cluster: {levels: {rack: 1, host: 3}, node: {cpu: 1}}
kueue:
  gates: {ElasticJobsViaWorkloadSlices: true}
  flavors: {plain: {topology: false}}
steps:
  - conflictWrites: {kind: Pod, makes: {spec: {schedulingGates: null}}}
  - submit: {job: train, pods: 2, elastic: true}
  - resize: {job: train, to: 3}
  - allowWrites: Pod
    expect: {train: {count: 3, gated: 0}}
