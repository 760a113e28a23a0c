name: An unmanaged pod that is resized in place takes what it now requests
system: kueue
source: https://github.com/kubernetes-sigs/kueue/pull/13764
covers: [unmanaged-usage, job]
cluster:
  levels: [rack, host]
  nodes: {r1/a: {cpu: 4, used: {cpu: 3}}}
steps:
  - resizePod: {pod: used-a, resources: {cpu: 1}}
  - submit: {job: first, pods: 2, required: host}
    expect: {first: {bound: 2}}
  - resizePod: {pod: used-a, resources: {cpu: 2}}
  - submit: {job: second, required: host}
    expect: {second: {state: pending, because: room}}
