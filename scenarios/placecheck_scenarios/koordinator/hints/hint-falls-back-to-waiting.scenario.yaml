name: A hinted pod that fits nowhere waits, and takes a node outside its hint when one comes free
system: koordinator
covers: [hint-fallback]
cluster:
  levels: {host: 2}
  node: {cpu: 1, used: {cpu: 1}}
steps:
  - submit: {pod: a, hint: {preferredNodeNames: [h1]}}
    expect: {a: {state: pending, because: room}}
  - stopPod: used-h2
    expect: {a: {nodes: {h2: 1}}}
