name: In a StrictFIFO queue a job that fits waits behind one that does not
system: kueue
covers: [queue-order, trainjob]
cluster:
  levels: {rack: 1, host: 2}
  node: {cpu: 1}
kueue: {queues: {main: {strict: true}}}
steps:
  - submit: {trainjob: large, numNodes: 3, required: rack}
  - submit: {trainjob: small, numNodes: 1, required: rack}
    expect: {small: {state: pending, because: order}}
  - delete: large
    expect: {small: admitted}
