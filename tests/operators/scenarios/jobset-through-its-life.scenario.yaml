name: A JobSet's children keep their order, one role finishes, and the rest is deleted
cluster: {levels: {rack: 2, host: 3}, node: {cpu: 1}}
steps:
  - submit:
      jobset: train
      preferred: rack
      jobs: {driver: {}, worker: {replicas: 2, pods: 2, slices: {rack: 2}}}
    expect: {train: {bound: 5}, train/worker: {ranks: ordered}}
  - finish: train/driver
  - delete: train
  - submit: {jobset: train, required: rack, jobs: {worker: {replicas: 3}}}
    expect: {train: {bound: 3}}
  - finish: train
    expect: {train: finished}
