name: Where both keys are given, nothing of the deprecated one counts
system: koordinator
covers: [hint-keys]
cluster:
  levels: {host: 3}
  nodes: {h3: {used: {cpu: 32}}}
steps:
  - submit:
      pod: a
      hint: {preferredNodeNames: [h3]}
      annotations: {scheduling.koordinator.sh/scheduling-hint: '{"nodeNames": ["h1"]}'}
    expect: {a: {nodes: {h3: 1}}}
