name: Without failed node replacement, a job keeps its place on a node that is gone
system: kueue
covers: [node-failure, replacement, job]
# v0.18 starts with these gates only if TASReplaceNodeDueToNotReadyOverFixedTime is off too.
needs: [{since: v0.19.0}]
pods: false
cluster:
  levels: {rack: 1, host: 2}
  node: {cpu: 1}
kueue:
  gates:
    TASFailedNodeReplacement: false
    TASFailedNodeReplacementFailFast: false
    TASReplaceNodeOnPodTermination: false
    TASReplaceNodeOnNodeTaints: false
steps:
  - submit: {job: train, pods: 2, required: rack}
  - addNode: r1/r1-h3
  - removeNode: r1-h2
    expect: {train: {evicted: false, unchanged: true}}
