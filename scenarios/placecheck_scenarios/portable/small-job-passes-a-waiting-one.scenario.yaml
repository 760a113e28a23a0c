name: A job that fits is not held up by a larger one that does not
system: [kueue, koordinator]
covers: [portable-waiting]
cluster:
  levels: {rack: 2, host: 2}
  node: {cpu: 1}
steps:
  - submit: {job: large, pods: 3, required: rack}
  - submit: {job: small, pods: 2, required: rack}
    expect: {small: {within: rack}, large: pending}
