name: The waiting time does not run while a gang waits for the other gang of its group to exist
source: https://github.com/koordinator-sh/koordinator/issues/1919
system: koordinator
covers: [gang-groups]
cluster:
  levels: {host: 2}
steps:
  - submit: {job: a, pods: 2, gang: {with: b, waitingTime: 2}}
  - wait: 5
    expect: {a: pending}
  - submit: {job: b, pods: 2, gang: {with: a, waitingTime: 2}}
    expect: {a: {bound: 2}, b: {bound: 2}}
