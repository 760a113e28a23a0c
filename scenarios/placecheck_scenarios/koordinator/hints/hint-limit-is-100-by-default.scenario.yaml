name: By default the 100th preferred name is tried, and the 101st is not
system: koordinator
covers: [hint-limit]
cluster:
  levels: {host: 2}
  nodes: {h2: {used: {cpu: 32}}}
steps:
  - submit: {pod: a, hint: {preferredNodeNames: [
      x, x, x, x, x, x, x, x, x, x, x, x, x, x, x, x, x, x, x, x, x, x, x, x, x, x, x, x, x, x, x, x, x, x, x,
      x, x, x, x, x, x, x, x, x, x, x, x, x, x, x, x, x, x, x, x, x, x, x, x, x, x, x, x, x, x, x, x, x, x, x,
      x, x, x, x, x, x, x, x, x, x, x, x, x, x, x, x, x, x, x, x, x, x, x, x, x, x, x, x, x, h2]}}
    expect: {a: {nodes: {h2: 1}}}
  - submit: {pod: b, hint: {preferredNodeNames: [
      x, x, x, x, x, x, x, x, x, x, x, x, x, x, x, x, x, x, x, x, x, x, x, x, x, x, x, x, x, x, x, x, x, x, x,
      x, x, x, x, x, x, x, x, x, x, x, x, x, x, x, x, x, x, x, x, x, x, x, x, x, x, x, x, x, x, x, x, x, x, x,
      x, x, x, x, x, x, x, x, x, x, x, x, x, x, x, x, x, x, x, x, x, x, x, x, x, x, x, x, x, x, h2]}}
    heuristic: {b: {nodes: {h1: 1}}}
