name: Identical jobs that were parked together are all admitted once there is room
system: kueue
covers: [identical-workloads, job]
cluster:
  levels: [rack, host]
  nodes: {r1/a: {cpu: 1}}
steps:
  - submit: {job: first, pods: 2, required: host}
  - submit: {job: second, pods: 2, required: host}
    expect: {second: {state: pending, because: room}}
  - addNode: {r1/b: {cpu: 4}}
    expect: {first: {nodes: {b: 2}}, second: {nodes: {b: 2}}}
