name: A finished job gives its pod slots back
system: kueue
covers: [leaf-room, placed-usage, job]
cluster:
  levels: {rack: 1, host: 1}
  node: {pods: 2}
steps:
  - submit: {job: first, pods: 2, required: host}
    expect: {first: {bound: 2}}
  - finish: first
  - submit: {job: second, pods: 2, required: host}
    expect: {second: {bound: 2}}
