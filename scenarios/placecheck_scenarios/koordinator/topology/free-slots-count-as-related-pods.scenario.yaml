name: A gang with a selector takes the rack with the most free slots, although its related pod is in another
description: The selector is not documented, so this promises nothing.
system: koordinator
covers: [related-pods, candidate-order]
cluster:
  levels: {rack: 2, host: 4}
  node: {cpu: 1}
  nodes: {r2-h4: {cordoned: true}}
steps:
  - submit: {pod: a, hint: {nodeNames: [r2-h1]}, annotations: &near {scheduling.koordinator.sh/network-topology-selector: app}}
  - submit: {job: b, pods: 2, required: rack, annotations: *near}
    expect: {b: {within: rack}}
    heuristic: {b: {in: {rack: r1}}}
