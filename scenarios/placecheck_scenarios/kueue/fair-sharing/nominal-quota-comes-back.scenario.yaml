name: A queue takes back its nominal quota of one resource, although another gives it the highest share
source: https://github.com/kubernetes-sigs/kueue/blob/v0.19.2/keps/1714-fair-sharing/README.md#preemption-algorithm
system: kueue
covers: [fair-preemption, job]
pods: false
cluster: {levels: {host: 1}, node: {nvidia.com/gpu: 4}}
kueue:
  config: {fairSharing: {preemptionStrategies: [LessThanOrEqualToFinalShare, LessThanInitialShare]}}
  cohorts: {lab: {quota: {cpu: 6, nvidia.com/gpu: 4}}}
  queues:
    owner: {cohort: lab, quota: {cpu: 2, nvidia.com/gpu: 0}, reclaim: Any}
    guest: {cohort: lab, quota: {cpu: 0, nvidia.com/gpu: 0}, weight: 4}
steps:
  - submit: {job: gpus, queue: owner, resources: {nvidia.com/gpu: 4}}
  - submit: {job: visit, pods: 8, queue: guest}
  - submit: {job: beyond, pods: 3, queue: owner}
    expect: {beyond: pending, visit: {evicted: false}}
  - submit: {job: within, pods: 2, queue: owner}
    expect: {within: admitted, visit: {evicted: Preempted}}
