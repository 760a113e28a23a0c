name: Two groups of one JobSet each get a rack
system: kueue
covers: [groups, several-pod-sets, jobset]
pods: false
cluster:
  levels: {rack: 2, host: 3}
  node: {cpu: 1}
steps:
  - submit:
      jobset: serve
      required: rack
      jobs: {head-a: {group: a}, head-b: {group: b}, rest-a: {pods: 2, group: a}, rest-b: {pods: 2, group: b}}
    expect: {serve: {shares: {rack: [3, 3]}}}
    heuristic: {serve/head-b: {in: {rack: r2}}, serve/rest-b: {in: {rack: r2}}}
