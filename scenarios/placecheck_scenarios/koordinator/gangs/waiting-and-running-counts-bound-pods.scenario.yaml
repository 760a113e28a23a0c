name: Under waiting-and-running, a replacement is bound only if it makes up the minimum
system: koordinator
covers: [match-policies]
cluster:
  levels: {host: 3}
  node: {cpu: 1}
steps:
  - submit: {job: a, pods: 3, gang: {matchPolicy: waiting-and-running}}
  - kill: a/main/0
    expect: {a: {bound: 3}}
  - finish: a/main/1
  - kill: a/main/0
    expect: {a: {bound: 1}}
