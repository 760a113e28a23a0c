name: A job is placed once the autoscaler has found room, and the next one waits
system: SYSTEM
cluster:
  levels: {rack: 2, host: 2}  # The nodes r1-h1, r1-h2, r2-h1 and r2-h2.
  node: {cpu: 1}
steps:
  - submit: {job: train, pods: 2, required: rack}
    expect:  # What every correct build does.
      train: {within: rack}
  - submit: {job: large, pods: 5, preferred: rack}
    expect:
      large: reserved
