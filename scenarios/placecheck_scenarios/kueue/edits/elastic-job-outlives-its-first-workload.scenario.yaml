name: An elastic job takes a new priority class, and still grows once its first Workload is deleted
system: kueue
source: https://github.com/kubernetes-sigs/kueue/pull/14139
description: The priority class is from https://github.com/kubernetes-sigs/kueue/pull/13780.
covers: [edited-job, elastic, job]
cluster:
  levels: {rack: 1, host: 3}
  node: {cpu: 1}
kueue:
  gates: {ElasticJobsViaWorkloadSlices: true, ElasticJobsViaWorkloadSlicesWithTAS: true}
steps:
  - submit: {job: train, elastic: true, unconstrained: true, priority: 1}
  - editJob: {job: train, priority: 5}
    expect: {train: {unchanged: true, priority: 5}}
  - resize: {job: train, to: 2}
    expect: {train: {bound: 2, priority: 5}}
  - deleteWorkload: {job: train, finished: true}
  - resize: {job: train, to: 3}
    expect: {train: {bound: 3, gated: 0}}
