name: A flavor whose topology lacks the required level is passed over
system: kueue
covers: [flavor-choice, job]
cluster: {levels: {block: 1, rack: 1, host: 1}}
kueue:
  flavors: {flat: {topology: [block, host]}, deep: {}}
steps:
  - submit: {job: train, required: rack}
    expect: {train: {flavor: deep}}
