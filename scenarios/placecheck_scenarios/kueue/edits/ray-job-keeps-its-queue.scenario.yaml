name: The queue's label cannot be taken off a Ray job that runs
source: https://github.com/kubernetes-sigs/kueue/pull/13293
system: kueue
covers: [edited-job, immutable-fields, rayjob, raycluster]
pods: false
cluster:
  levels: {rack: 1, host: 2}
steps:
  - submit: {rayjob: tune}
  - submit: {raycluster: lab}
  - editJob: {job: tune, labels: {kueue.x-k8s.io/queue-name: null}}
    refused: queue-name
  - editJob: {job: lab, labels: {kueue.x-k8s.io/queue-name: null}}
    refused: queue-name
    expect: {tune: admitted, lab: admitted}
