name: A queue on hold admits nothing until it is let go
system: kueue
covers: [queue-order, job]
cluster: {levels: {rack: 1, host: 1}}
kueue: {queues: {main: {stop: Hold}}}
steps:
  - submit: {job: train, required: rack}
    expect: {train: {state: pending, because: queue}}
  - editQueue: {main: {stop: null}}
    expect: {train: {bound: 1}}
