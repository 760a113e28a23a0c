name: The simulator leaves out hosts that are tainted, cordoned or not selected
system: kueue
covers: [simulator-filters, node-filters, job]
cluster:
  levels: [rack, host]
  nodes:
    r1/tainted: {cpu: 2, labels: {pool: gpu, gen: new}, taints: "maintenance:NoSchedule"}
    r1/cordoned: {cpu: 2, labels: {pool: gpu, gen: new}, cordoned: true}
    r1/other-pool: {cpu: 2, labels: {pool: cpu, gen: new}}
    r1/old: {cpu: 2, labels: {pool: gpu, gen: old}}
    r1/good: {cpu: 3, labels: {pool: gpu, gen: new}}
kueue:
  gates: {SchedulerLibraryIntegration: true}
steps:
  - submit: {job: first, pods: 2, required: host, nodeSelector: {pool: gpu}, affinity: {gen: new}}
    expect: {first: {nodes: {good: 2}}}
  - submit: {job: second, pods: 2, required: host, nodeSelector: {pool: gpu}, affinity: {gen: new}}
    expect: {second: {state: pending, because: room}}
  - uncordon: cordoned
    expect: {second: {nodes: {cordoned: 2}}}
  - submit: {job: third, pods: 2, required: host, nodeSelector: {pool: gpu}, affinity: {gen: new}, tolerations: maintenance}
    expect: {third: {nodes: {tainted: 2}}}
