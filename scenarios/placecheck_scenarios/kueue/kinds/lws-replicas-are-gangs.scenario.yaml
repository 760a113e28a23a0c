name: Each replica of a LeaderWorkerSet is admitted on its own
system: kueue
covers: [lws, required]
cluster:
  levels: {rack: 2, host: 3}
  node: {cpu: 1}
steps:
  - submit: {lws: serve, size: 2, required: rack}
  - resize: {job: serve, to: 2}
    expect: {serve-0: {unchanged: true}, serve-1: {within: rack, bound: 2}}
  - resize: {job: serve, to: 3}
    expect: {serve-2: {state: pending, because: room}}
