name: A node takes fewer pods once its allocatable shrinks, and more once it grows
system: kueue
covers: [leaf-room, job]
cluster:
  levels: [rack, host]
  nodes: {r1/a: {cpu: 3}}
steps:
  - submit: {job: first, required: host}
    expect: {first: {nodes: {a: 1}}}
  - editNode: {a: {cpu: 2}}
  - submit: {job: second, pods: 2, required: host}
    expect: {second: {state: pending, because: room}}
  - editNode: {a: {cpu: 4}}
    expect: {first: {unchanged: true}, second: {nodes: {a: 2}, bound: 2}}
