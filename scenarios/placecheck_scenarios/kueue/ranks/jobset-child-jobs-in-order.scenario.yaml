name: The child Jobs of a JobSet follow each other, each with its pods in order
system: kueue
covers: [sub-groups, rank-order, jobset]
cluster:
  levels: {rack: 3, host: 4}
  node: {cpu: 1}
steps:
  - submit: {jobset: train, jobs: {workers: {replicas: 3, pods: 4}}, preferred: rack}
    expect: {train/workers: {ranks: ordered}}
    heuristic: {train/workers: {ranks: {3: r1-h4, 4: r2-h1}}}
