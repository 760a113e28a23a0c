name: Each pod takes one of a node's pod slots, and a node without any holds nothing
system: kueue
covers: [leaf-room, job]
cluster:
  levels: [rack, host]
  nodes: {r1/a: {pods: 2}, r1/b: {pods: 1}, r1/c: {pods: null}}
steps:
  - submit: {job: big, pods: 4, required: rack}
    expect: {big: {state: pending, because: room}}
  - submit: {job: fits, pods: 3, required: rack}
    expect: {fits: {nodes: {a: 2, b: 1}}}
