name: The deprecated labels declare a gang too
system: koordinator
covers: [membership]
cluster:
  levels: {host: 1}
  node: {cpu: 1}
steps:
  - submit:
      podgroup: a
      pods: 2
      gang: false
      manifest: {metadata: {labels: {pod-group.scheduling.sigs.k8s.io/name: a, pod-group.scheduling.sigs.k8s.io/min-available: "2"}}}
    expect: {a: {state: pending, bound: 0}}
  - addNode: h2
    expect: {a: {bound: 2}}
