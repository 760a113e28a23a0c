name: When a Ray replica loses one of its hosts, only that host's place moves
system: kueue
covers: [raycluster, replacement]
cluster:
  levels: [rack, host]
  nodes: {r1/a: {cpu: 1}, r1/b: {cpu: 1}, r2/d: {cpu: 500m}}
steps:
  - submit: {raycluster: lab, numOfHosts: 2, required: rack, head: {nodeSelector: {rack: r2}}}
    expect: {lab: {bound: 3}, lab/worker: {nodes: {a: 1, b: 1}}}
  - addNode: {r1/c: {cpu: 1}}
  - removeNode: a
    expect: {lab: {bound: 3, evicted: false}, lab/worker: {nodes: {b: 1, c: 1}}, lab/head: {unchanged: true}}
