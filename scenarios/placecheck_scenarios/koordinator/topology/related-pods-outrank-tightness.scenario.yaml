name: A gang joins the rack of its related pods, although another is tighter
system: koordinator
covers: [related-pods, candidate-order]
cluster:
  levels: {rack: 2, host: 4}
  node: {cpu: 1}
  nodes: {"r1-h[12]": {used: {cpu: 1}}}
steps:
  - submit: {pod: a, hint: {nodeNames: [r2-h1]}, annotations: &near {scheduling.koordinator.sh/network-topology-selector: app}}
  - submit: {job: b, pods: 2, required: rack, annotations: *near}
    expect: {b: {within: rack}}
    heuristic: {b: {in: {rack: r2}}}
