name: A deactivated job gives its room back, and is placed afresh when it is reactivated
system: kueue
covers: [deactivation, placed-usage, job]
cluster:
  levels: [rack, host]
  nodes: {r1/a: {cpu: 2}, r2/b: {cpu: 3}}
steps:
  - submit: {job: first, pods: 2, required: host}
    heuristic: {first: {nodes: {a: 2}}}
  - editWorkload: {job: first, active: false}
    expect: {first: {state: pending, evicted: Deactivated}}
  - submit: {job: second, pods: 2, required: host, nodeSelector: {kubernetes.io/hostname: a}}
    expect: {second: {bound: 2}}
  - editWorkload: {job: first, active: true}
    expect: {first: {nodes: {b: 2}, bound: 2}}
  - deleteWorkload: first
    expect: {first: {nodes: {b: 2}, bound: 2}}
