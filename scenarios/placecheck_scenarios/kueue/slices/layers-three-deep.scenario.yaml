name: Three layers hold at once
system: kueue
covers: [layers, jobset]
pods: false
cluster:
  levels: {zone: 1, block: 2, rack: 2, host: 2}
  node: {cpu: 3}
steps:
  - submit: {jobset: train, jobs: {workers: {replicas: 2, pods: 8}}, required: zone, slices: {block: 8, rack: 4, host: 2}}
    expect: {train/workers: {shares: {block: [8, 8], rack: [4, 4, 4, 4]}, spans: {host: 8}}}
