name: A node that is relabelled brings its room, and what it holds, to its new rack
system: kueue
covers: [topology-tree, placed-usage, job]
cluster:
  levels: [rack, host]
  nodes: {r1/a: {cpu: 2}, r2/b: {cpu: 2}}
steps:
  - submit: {job: first, required: host, nodeSelector: {kubernetes.io/hostname: b}}
  - editNode: {b: {labels: {rack: r1}}}
  - submit: {job: large, pods: 4, required: rack}
    expect: {large: {state: pending, because: room}}
  - submit: {job: fitting, pods: 3, required: rack}
    expect: {first: {unchanged: true}, fitting: {nodes: {a: 2, b: 1}, bound: 3}}
