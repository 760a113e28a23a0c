name: The first preferred node wins, although scores favour the empty ones
source: https://github.com/koordinator-sh/koordinator/pull/2787
system: koordinator
covers: [hint-order]
cluster:
  levels: {host: 4}
  node: {cpu: 4}
  nodes: {h3: {used: {cpu: 3}}}
steps:
  - submit: {pod: a, hint: {preferredNodeNames: [h3, h1]}}
    expect: {a: {nodes: {h3: 1}}}
