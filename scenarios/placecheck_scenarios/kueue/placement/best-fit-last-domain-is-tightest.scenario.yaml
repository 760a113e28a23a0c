name: BestFit fills the roomiest racks, and puts the rest in the tightest that can take it
system: kueue
covers: [best-fit, job]
cluster:
  levels: [block, rack, host]
  nodes: {b1/r1/a: {cpu: 3}, b1/r2/b: {cpu: 3}, b1/r3/c: {cpu: 2}, b1/r4/d: {cpu: 1}}
steps:
  - submit: {job: train, pods: 7, required: block}
    heuristic: {train: {nodes: {a: 3, b: 3, d: 1}}}
