name: Of two equally tight blocks, the one in the tighter spine is taken
source: https://github.com/koordinator-sh/koordinator/issues/2748
system: koordinator
covers: [candidate-order]
cluster:
  levels: [spine, block, host]
  node: {cpu: 1}
  nodes: {s1/a/a1: {}, s1/a/a2: {}, s1/a/a3: {}, s1/b/b1: {}, s1/b/b2: {}, s1/b/b3: {}, s1/b/b4: {},
          s2/c/c1: {}, s2/c/c2: {}, s2/c/c3: {}}
steps:
  - submit: {job: g, pods: 3, preferred: block}
    expect: {g: {within: block}}
    heuristic: {g: {in: {block: c}}}
