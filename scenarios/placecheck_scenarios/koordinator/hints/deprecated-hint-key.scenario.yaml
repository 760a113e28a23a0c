name: The deprecated key is read if the new one is absent or empty
system: koordinator
covers: [hint-keys]
cluster:
  levels: {host: 3}
  nodes: {h2: {used: {cpu: 32}}}
steps:
  - submit: {pod: a, annotations: {scheduling.koordinator.sh/scheduling-hint: &old '{"preferredNodeNames": ["h2"]}'}}
    expect: {a: {nodes: {h2: 1}}}
  - submit:
      pod: b
      annotations: {scheduling.koordinator.sh/scheduling-hint: *old, internal.scheduling.koordinator.sh/scheduling-hint: ""}
    expect: {b: {nodes: {h2: 1}}}
