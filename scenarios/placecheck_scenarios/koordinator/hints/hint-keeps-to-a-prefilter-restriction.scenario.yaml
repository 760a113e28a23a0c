name: A preferred node outside the names of a node affinity is dropped
system: koordinator
covers: [hint-restrictions]
cluster:
  levels: {host: 3}
steps:
  - submit:
      pod: a
      hint: {preferredNodeNames: [h1, h3]}
      spec: {affinity: {nodeAffinity: {requiredDuringSchedulingIgnoredDuringExecution: {nodeSelectorTerms: [
        {matchFields: [{key: metadata.name, operator: In, values: [h2]}]}]}}}}
    expect: {a: {nodes: {h2: 1}}}
