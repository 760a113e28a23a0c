name: A slice level above the required one is accepted, and waits
system: kueue
covers: [slices, validation, job]
cluster: {levels: {block: 1, rack: 1, host: 1}}
steps:
  - submit: {job: train, pods: 2, required: rack, slices: {block: 2}}
    expect: {train: {state: [pending, rejected], because: invalid}}
