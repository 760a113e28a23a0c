name: A gate without the one that it needs is refused, and other gates apply only to new jobs
system: kueue
needs: [{since: v0.18.6}]
covers: [restart, gate-dependencies, balanced]
pods: false
cluster:
  levels: {block: 1, rack: 4, host: 1}
  node: {cpu: 3}
steps:
  - submit: {job: old, pods: 4, resources: {cpu: 1}, preferred: rack}
    heuristic: {old: {shares: {rack: [3, 1]}}}
  - restart: {gates: {TASFailedNodeReplacement: false, TASFailedNodeReplacementFailFast: true}}
    refused: TASFailedNodeReplacement
  - start: {gates: {TASBalancedPlacement: true}}
    expect: {old: {unchanged: true}}
  - submit: {job: new, pods: 4, resources: {cpu: 1}, preferred: rack}
    expect: {new: {shares: {rack: [2, 2]}}}
