name: A pod that names a job as its owner, with the UID of another, is queued like any other
source: https://github.com/kubernetes-sigs/kueue/pull/13802
system: kueue
needs: [{since: v0.18.6}]
covers: [stale-owner, podgroup]
cluster:
  levels: {rack: 1, host: 2}
  node: {cpu: 1}
kueue: {queues: {main: {quota: {cpu: 1}}}}
steps:
  - submit: {job: train, required: rack}
  - submit:
      pod: child
      required: rack
      manifest: {metadata: {ownerReferences: [{apiVersion: batch/v1, kind: Job, name: train, uid: stale, controller: true}]}}
    expect: {child: {state: pending, because: quota}}
  - finish: train
    expect: {child: {bound: 1}}
