name: A node that lacks the label just above it is a domain of its own, and one that lacks a higher label is left out
system: koordinator
covers: [tree]
cluster:
  levels: [block, rack, host]
  node: {cpu: 1}
  nodes: {b/r/a: {labels: {rack: null}}, b/r/c: {labels: {rack: null}}, b/s/d: {cpu: 8, labels: {block: null}}}
steps:
  - submit: {job: one-rack, pods: 2, required: rack}
    heuristic: {one-rack: pending}
  - submit: {job: one-block, pods: 2, required: block}
    heuristic: {one-block: {nodes: {a: 1, c: 1}}}
