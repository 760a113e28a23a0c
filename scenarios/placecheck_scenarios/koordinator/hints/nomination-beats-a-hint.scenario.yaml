name: A pod goes to its nominated node if that has room, although its preferred node has room too
system: koordinator
covers: [hint-preemption]
cluster:
  levels: {host: 2}
steps:
  - submit: {pod: a, gang: {with: b}, hint: {preferredNodeNames: [h2]}, manifest: {status: {nominatedNodeName: h1}}}
  - submit: {pod: b, gang: {with: a}}
    heuristic: {a: {nodes: {h1: 1}}}
