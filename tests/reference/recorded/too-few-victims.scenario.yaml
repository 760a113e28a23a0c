name: A preemptor with a split group asks for more than its queue has
cluster: {levels: {rack: 1, host: 1}, node: {cpu: 32}}
kueue: {queues: {main: {quota: {cpu: 10}, preempt: LowerPriority}}}
pods: false
steps:
  - submit: {job: low1, pods: 2, required: rack}
  - submit: {job: low2, pods: 4, required: rack}
  - submit: {workload: high, priority: 1, required: rack, podSets: {head: {group: serve}, cache: {pods: 3}, shards: {pods: 1, resources: {cpu: 3}, group: serve}}}
