name: A grouped pod set needs a level, no slices, and a name that is no number
system: kueue
covers: [validation, groups, mpijob]
cluster: {levels: {rack: 1, host: 1}}
steps:
  - submit: {mpijob: levelless, unconstrained: true, group: true}
    expect: {levelless: rejected}
  - submit: {mpijob: sliced, workers: 2, required: rack, slices: {host: 2}, group: true}
    # From v0.20 on, a group may have slices.
    heuristic: {sliced: rejected}
  - submit: {mpijob: numbered, required: rack, group: "7"}
    expect: {numbered: rejected}
