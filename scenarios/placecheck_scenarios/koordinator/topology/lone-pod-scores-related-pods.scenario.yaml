name: A pod without a gang is drawn to the rack of its related pods
system: koordinator
covers: [related-pods]
cluster:
  levels: {rack: 3, host: 2}
  node: {cpu: 1}
steps:
  - submit: {pod: a, hint: {nodeNames: [r2-h1]}, annotations: &near {scheduling.koordinator.sh/network-topology-selector: app}}
  - submit: {pod: b, annotations: *near}
    heuristic: {b: {nodes: {r2-h2: 1}}}
