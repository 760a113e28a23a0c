name: A job that is admitted again gets the pods that it now needs and that now fit
system: kueue
covers: [partial-admission, deactivation, quota, job]
cluster: {levels: [rack, host], nodes: {r1/a: {cpu: 2}}}
steps:
  - submit: {job: partial, pods: 4, minPods: 1, indexed: false, required: rack}
    expect: {partial: {count: 2, bound: 2}}
  - editWorkload: {job: partial, active: false}
  - editNode: {a: {cpu: 3}}
  - editWorkload: {job: partial, active: true}
    expect: {partial: {count: 3, bound: 3}, ClusterQueue/main: {usage: {cpu: 3}}}
  - editWorkload: {job: partial, active: false}
  - editNode: {a: {cpu: 4}}
  - editWorkload: {job: partial, active: true}
    expect: {partial: {count: 4, bound: 4}}
  - delete: partial
  - addNode: {r2/b: {cpu: 2}}
  - submit: {job: indexed, pods: 4, required: rack}
  - finish: indexed/main/2
  - finish: indexed/main/3
  - editWorkload: {job: indexed, active: false}
  - cordon: a
  - editWorkload: {job: indexed, active: true}
    expect: {indexed: {nodes: {b: 2}, bound: 2}, ClusterQueue/main: {usage: {cpu: 2}}}
