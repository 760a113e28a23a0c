name: A JobSet preempts for quota although another child lies between the members of its group
source: https://github.com/kubernetes-sigs/kueue/pull/16273
system: kueue
covers: [preemption, jobset]
pods: false
cluster:
  levels: {rack: 1, host: 1}
  node: {cpu: 16}
kueue: {queues: {main: {quota: {cpu: 8}, preempt: LowerPriority}}}
steps:
  - submit: {job: low, pods: 4, required: rack}
  - submit:
      jobset: high
      priority: 1
      required: rack
      jobs: {head: {group: serve}, cache: {resources: {cpu: 3}}, shards: {pods: 3, group: serve}}
    expect: {high: admitted}
