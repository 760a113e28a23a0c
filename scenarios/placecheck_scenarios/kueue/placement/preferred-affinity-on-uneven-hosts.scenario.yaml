name: Preferred affinity ranks uneven blocks, racks and hosts before their room does
description: Each job has the cluster to itself, and is sized so that a slip in counting or ranking domains would move it.
system: kueue
covers: [preferred-affinity, best-fit, job, workload]
pods: false
cluster:
  levels: [block, rack, host]
  nodes:
    b1/r1/a: {cpu: 2}
    b1/r1/b: {cpu: 3, labels: {disk: fast}}
    b1/r2/c: {cpu: 1, labels: {disk: fast}}
    b1/r2/d: {cpu: 4, labels: {disk: fast}}
    b2/r3/e: {cpu: 3, labels: {disk: fast}}
    b2/r3/f: {cpu: 6}
    b2/r4/g: {cpu: 3, labels: {disk: fast}}
    b2/r5/h: {cpu: 6}
    b2/r5/i: {cpu: 6}
kueue: {gates: {TASRespectNodeAffinityPreferred: true}}
steps:
  - submit:
      job: first
      pods: 3
      required: host
      slices: {host: 3}
      resources: {cpu: 2}
      prefers: [{weight: 10, labels: {disk: fast}}]
    expect: {first: {within: host}}
    heuristic: {first: {nodes: {f: 3}}}
  - delete: first
  - submit:
      workload: second
      required: block
      group: true
      prefers: [{weight: 10, labels: {disk: fast}}]
      podSets: {leader: {resources: {cpu: 2}}, workers: {pods: 4}}
    expect: {second: {within: block}}
    heuristic: {second/leader: {nodes: {d: 1}}, second/workers: {nodes: {b: 2, d: 2}}}
  - delete: second
  - submit:
      workload: third
      required: rack
      group: true
      prefers: [{weight: 10, labels: {disk: fast}}]
      podSets: {leader: {resources: {cpu: 3}}, workers: {pods: 3}}
    expect: {third: {within: rack}}
    heuristic: {third/leader: {nodes: {e: 1}}, third/workers: {nodes: {f: 3}}}
  - delete: third
  - submit:
      workload: fourth
      required: host
      group: true
      prefers: [{weight: 10, labels: {disk: fast}}]
      podSets: {workers: {pods: 5}, leader: {resources: {cpu: 5}}}
    expect: {fourth: {state: pending, because: room}}
