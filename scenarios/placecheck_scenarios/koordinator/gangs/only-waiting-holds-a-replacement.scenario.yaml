name: Under only-waiting, a replacement waits until the whole minimum waits with it
system: koordinator
covers: [match-policies]
cluster:
  levels: {host: 2}
  node: {cpu: 1}
steps:
  - submit: {podgroup: a, pods: 2, gang: {matchPolicy: only-waiting}}
  - kill: a/main/0
    expect: {a: {bound: 1}}
  - kill: a/main/1
    expect: {a: {bound: 2}}
