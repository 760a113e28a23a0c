name: Whatever layer a gang prefers, and even with an empty spec, it gathers as tightly as it can
system: koordinator
covers: [prefer-gather]
cluster:
  levels: {block: 1, rack: 2, host: 2}
  node: {cpu: 2}
steps:
  - submit: {job: a, pods: 2, preferred: block}
    heuristic: {a: {within: host}}
  - submit: {job: b, pods: 2, unconstrained: true}
    heuristic: {b: {within: host}}
