name: Under once-satisfied, a pod that replaces a member is bound by itself
system: koordinator
covers: [match-policies]
cluster:
  levels: {host: 3}
  node: {cpu: 1}
steps:
  - submit: {job: a, pods: 3}
  - finish: a/main/0
  - kill: a/main/1
    expect: {a: {bound: 2}}
