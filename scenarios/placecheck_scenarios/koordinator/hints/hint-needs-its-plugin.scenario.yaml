name: Without the plugin SchedulingHint a hint means nothing, not even its nodeNames
system: koordinator
covers: [switches]
koordinator: {hints: false}
cluster:
  levels: {host: 2}
  node: {cpu: 1}
  nodes: {h2: {used: {cpu: 1}}}
steps:
  - submit: {pod: a, hint: {nodeNames: [h2]}}
    expect: {a: {nodes: {h1: 1}}}
