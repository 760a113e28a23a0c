name: In a queue with a plain flavor too, a job that asks for no topology gets the plain one
system: kueue
covers: [implicit, flavor-choice, job]
cluster: {levels: {rack: 1, host: 2}}
kueue:
  flavors: {tas: {}, plain: {topology: false}}
steps:
  - submit: {job: silent, pods: 2}
    expect: {silent: {flavor: plain, placed: false, bound: 2}}
  - submit: {job: explicit, pods: 2, required: rack}
    expect: {explicit: {flavor: tas, within: rack}}
