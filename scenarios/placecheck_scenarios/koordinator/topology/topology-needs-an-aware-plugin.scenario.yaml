name: Without awareNetworkTopology a gang with a spec is never bound
system: koordinator
covers: [switches]
koordinator: {awareNetworkTopology: false}
cluster:
  levels: {rack: 1, host: 2}
steps:
  - submit: {job: a, pods: 2, required: rack}
    heuristic: {a: {state: pending, bound: 0}}
