name: Pods that fail, and one whose owner is stale
cluster: {levels: {rack: 1, host: 3}, node: {cpu: 2}}
steps:
  - submit: {job: train, pods: 3, required: rack}
  - readyPods: train
  - failPods: train/main/2
    expect: {train: {unchanged: true, bound: 3, ranks: ordered}}
  - submit: {podgroup: group, pods: 2, required: rack}
  - failPods: group/main/0
    expect: {group: {unchanged: true, bound: 2}}
  - submit:
      pod: child
      required: rack
      manifest: {metadata: {ownerReferences: [{apiVersion: batch/v1, kind: Job, name: train, uid: stale, controller: true}]}}
    expect: {child: {bound: 1}, train: {bound: 3}}
  - failPods: child
    expect: {child: {state: finished, conditions: {Finished: Failed}}, ClusterQueue/main: {usage: {cpu: 5}}}
