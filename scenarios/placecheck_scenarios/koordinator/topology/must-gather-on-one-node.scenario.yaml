name: A gang may have to gather on one node
system: koordinator
covers: [must-gather]
cluster:
  levels: {rack: 1, host: 3}
  node: {cpu: 2}
  nodes: {r1-h3: {cpu: 3}}
steps:
  - submit: {job: a, pods: 3, required: host}
    expect: {a: {nodes: {r1-h3: 3}}}
  - submit: {job: b, pods: 3, required: host}
    expect: {b: {state: pending, because: room}}
