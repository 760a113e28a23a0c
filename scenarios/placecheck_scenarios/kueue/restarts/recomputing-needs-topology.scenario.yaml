name: Kueue does not start with recomputation on and topology-aware scheduling off
source: https://github.com/kubernetes-sigs/kueue/pull/14237
system: kueue
needs: [{since: v0.18.6}]
covers: [gate-dependencies]
cluster: {levels: {rack: 1, host: 1}}
steps:
  - restart:
      gates:
        TopologyAwareScheduling: false
        TASRecomputeAssignmentWithinSchedulingCycle: true
        TASFailedNodeReplacement: false
        TASFailedNodeReplacementFailFast: false
        TASReplaceNodeOnPodTermination: false
        TASReplaceNodeDueToNotReadyOverFixedTime: false
        TASReplaceNodeOnNodeTaints: false
        TASMultiLayerTopology: false
        TASHandleOverlappingFlavors: false
        TASProfileMixed: false
    refused: TASRecomputeAssignmentWithinSchedulingCycle
