name: Unknown fields and an empty nodeNames leave the rest of a hint in force
system: koordinator
covers: [hint-syntax]
cluster:
  levels: {host: 2}
  nodes: {h2: {used: {cpu: 32}}}
steps:
  - submit:
      pod: a
      annotations:
        internal.scheduling.koordinator.sh/scheduling-hint: '{"later": 1, "nodeNames": [], "preferredNodeNames": ["h2"]}'
    expect: {a: {nodes: {h2: 1}}}
