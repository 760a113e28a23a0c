name: Jobs of every kind stay without pods if the scenario says so
pods: false
cluster: {levels: {rack: 1, host: 1}}
steps:
  - submit: {job: a, required: rack}
  - submit: {mpijob: b, required: rack}
  - submit: {jobset: c, jobs: {main: {}}, required: rack}
  - submit: {trainjob: d, required: rack}
    expect: {a: admitted, b: admitted, c: admitted, d: admitted}
  - finish: d
    expect: {d: finished}
