name: Where racks are the leaves, a rack's room follows its nodes, their unmanaged pods and its jobs
description: Each job may run with fewer pods, so its count shows how much room Kueue sees.
system: kueue
covers: [domain-leaves, unmanaged-usage, placed-usage, partial-admission, job]
pods: false
cluster:
  levels: [block, rack, host]
  nodes: {b1/r1/a: {cpu: 4, used: {cpu: 1}}, b1/r1/b: {cpu: 4, used: {cpu: 2}}, b2/r1/c: {cpu: 2, used: {cpu: 1}}}
kueue: {topology: [block, rack]}
steps:
  - submit: {job: first, pods: 2, required: rack}
    expect: {first: {in: {block: b1}}}
  - submit: &gauge {job: gauge, pods: 20, minPods: 1, required: rack}
    expect: {gauge: {count: 3}}
  - delete: gauge
  - stopPod: used-a
  - submit: *gauge
    expect: {gauge: {count: 4}}
  - delete: gauge
  # The pod on a node that offers no room takes none from its rack.
  - cordon: b
  - submit: *gauge
    expect: {gauge: {count: 2}}
  - delete: gauge
  - uncordon: b
  - editNode: {c: {labels: {block: b1}}}
  - submit: *gauge
    expect: {gauge: {count: 5}}
  - delete: gauge
  - finish: first
  - submit: *gauge
    expect: {gauge: {count: 7}}
