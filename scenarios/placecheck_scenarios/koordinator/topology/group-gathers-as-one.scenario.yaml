name: The gangs of a group gather in one domain together
system: koordinator
covers: [must-gather, gang-groups]
cluster:
  levels: {rack: 2, host: 4}
  node: {cpu: 1}
  nodes: {r1-h1: {used: {cpu: 1}}}
steps:
  - submit: {job: a, pods: 2, required: rack, gang: {with: b}}
  - submit: {job: b, pods: 2, required: rack, gang: {with: a}}
    expect: {a: {in: {rack: r2}}, b: {in: {rack: r2}}}
