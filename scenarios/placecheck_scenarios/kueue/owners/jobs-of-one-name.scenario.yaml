name: Jobs of one name in two namespaces, or of two kinds, are counted and sent apart
system: kueue
covers: [namesakes, placed-usage, job, jobset]
cluster:
  levels: [rack, host]
  node: {cpu: 1}
  nodes: {r1/a: {}, r1/b: {}, r2/c: {}, r2/d: {}, r2/e: {}}
steps:
  - submit: {job: train, pods: 2, required: rack, nodeSelector: {rack: r1}}
    expect: {train: {nodes: {a: 1, b: 1}}}
  - submit: {job: train, namespace: other, pods: 3, required: rack}
    expect:
      train@other: {in: {rack: r2}, ranks: ordered}
      train@default: {in: {rack: r1}, ranks: ordered}
      ClusterQueue/main: {usage: {cpu: 5}}
  - submit: {jobset: train, jobs: {main: {pods: 2}}, required: rack}
    expect: {train@JobSet: {state: pending, because: room}}
  - finish: train@default@Job
    expect: {train@JobSet: {in: {rack: r1}, ranks: ordered}, train@other: {unchanged: true, bound: 3}}
  - delete: train@other
    expect: {train@JobSet: {unchanged: true, bound: 2}, ClusterQueue/main: {usage: {cpu: 2}}}
