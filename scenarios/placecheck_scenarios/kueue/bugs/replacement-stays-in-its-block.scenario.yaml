name: A replacement keeps to the required block although a survivor has changed racks
source: https://github.com/kubernetes-sigs/kueue/pull/16321
system: kueue
covers: [replacement, slices, job]
pods: false
cluster:
  levels: [block, rack, host]
  nodes: {b1/r1/a: {cpu: 4}, b1/r1/b: {cpu: 1}, b1/r1/c: {cpu: 1}}
steps:
  - submit: {job: train, pods: 6, required: block, slices: {rack: 3}}
  - addNode: {b2/r9/far: {cpu: 4}}
  - editNode: {c: {labels: {rack: r2}}}
  # Neither block has room for the whole job.
  - removeNode: a
    expect: {train: pending}
