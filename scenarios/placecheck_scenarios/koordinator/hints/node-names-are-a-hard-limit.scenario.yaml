name: A pod waits for a node of its nodeNames, however much room the others have
system: koordinator
covers: [hint-restrictions]
cluster:
  levels: {host: 2}
  node: {cpu: 1}
  nodes: {h2: {used: {cpu: 1}}}
steps:
  - submit: {pod: a, hint: {nodeNames: [h2, gone], preferredNodeNames: [h1]}}
    expect: {a: {state: pending, because: room}}
  - stopPod: used-h2
    expect: {a: {nodes: {h2: 1}}}
