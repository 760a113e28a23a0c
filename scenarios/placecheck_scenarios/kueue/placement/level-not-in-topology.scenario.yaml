name: A job that requires a level which the topology lacks is accepted, and waits
system: kueue
covers: [required, validation, job]
cluster: {levels: {rack: 1, host: 1}}
steps:
  - submit: {job: train, required: example.com/superpod}
    expect: {train: {state: pending, because: flavor}}
