name: Consecutive ranks share a rack even where hostnames interleave
system: kueue
covers: [rank-order, mpijob]
cluster:
  levels: [rack, host]
  node: {nvidia.com/gpu: 1}
  nodes: {r1/a: {}, r2/b: {}, r1/c: {}, r2/d: {}, r1/e: {}, r2/f: {}}
steps:
  - submit: {mpijob: pi, workers: 6, resources: {nvidia.com/gpu: 1}, preferred: rack}
    expect: {pi/worker: {ranks: ordered}}
    heuristic: {pi/worker: {ranks: [a, c, e, b, d, f]}}
