name: A gang whose min-available is no number is never tried
system: koordinator
covers: [minimum]
cluster:
  levels: {host: 2}
steps:
  - submit: {job: a, pods: 2, annotations: {gang.scheduling.koordinator.sh/min-available: two}}
    expect: {a: {state: pending, bound: 0}}
