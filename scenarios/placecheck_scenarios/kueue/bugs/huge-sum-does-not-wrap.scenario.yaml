name: Pod sets whose requests add up to more than 64 bits hold do not fit a quota
source: https://github.com/kubernetes-sigs/kueue/pull/14100
system: kueue
needs: [{since: v0.18.6}]
covers: [pod-request, quota, workload]
pods: false
cluster: {levels: {rack: 1, host: 2}, node: {memory: 5E}}
kueue: {queues: {main: {quota: {cpu: 8, memory: 1Ti}}}}
steps:
  - submit: {workload: huge, group: true, required: rack, resources: {cpu: 1, memory: 5E}, podSets: {a: {pods: 1}, b: {pods: 1}}}
    expect: {huge: {state: pending, because: quota}}
