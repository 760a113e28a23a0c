name: A pod group does not take over a Workload that only has its name
source: https://github.com/kubernetes-sigs/kueue/pull/13960
system: kueue
needs: [{since: v0.18.6}]
covers: [namesakes, podgroup, workload]
cluster:
  levels: {rack: 1, host: 3}
  node: {cpu: 1}
steps:
  - submit: {workload: train, podSets: {own: {pods: 1}}, required: rack}
  - submit: {podgroup: train, pods: 2, required: rack}
    expect: {train@Workload: {unchanged: true, bound: 1}, train@Pod: pending}
  - delete: train@Workload
    expect: {train: {bound: 2}}
