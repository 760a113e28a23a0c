name: Every step
version: 1
covers: [rank-order]
cluster:
  levels: [rack, host]
  node: {cpu: 2, labels: {pool: x}}
  nodes:
    r1/a: {used: {cpu: 1}}
    r1/b: {nvidia.com/gpu: 8}
    r2/c: {cpu: 1, taints: "k=v:NoSchedule", cordoned: false, ready: true, hostname: c}
steps:
  - submit: {job: train, pods: 3, required: rack, affinity: {pool: [x]}, prefers: [{weight: 1, labels: {pool: x}}]}
    expect:
      train: {nodes: {a: 1, b: 2}, spans: {rack: 1}, shares: {host: [2, 1]}, notIn: {host: r2/c}, bound: 3, gated: 0}
      train/main: {ranks: ordered, domains: {rack: {r1: 3}}, flavor: tas, stored: {maxBytes: 9000}}
    heuristic: {train: {ranks: [a, b, b]}}
  - kill: train/main/1
    expect: {train: {unchanged: true, evicted: false, ranks: {0: a}}}
  - submit: {job: next, pods: 2, required: host, tolerations: [k], annotations: {a: b}, spec: {overhead: {cpu: 0}}}
    expect: {next: {state: pending, because: room}}
  - resize: {job: next, to: 1}
  - finish: train
  - delete: {job: next, linger: true}
  - addNode: {r2/d: {cpu: 4}}
  - startPod: {pod: p, node: d, resources: {cpu: 1}}
  - resizePod: {pod: p, resources: {cpu: 2}}
  - stopPod: p
  - editNode: {d: {cpu: 3, labels: {rack: r1, pool: null}}}
  - cordon: d
  - uncordon: [d]
  - taint: {d: [{key: t, effect: NoExecute}]}
  - untaint: d
  - failNode: {node: d, ago: 60}
  - recoverNode: d
  - drain: d
  - removeNode: d
  - wait: 10
  - stop: scheduler
  - start: scheduler
  - restart: {gates: {TASBalancedPlacement: true}}
