name: The replicated Jobs of a JobSet are bound together
system: koordinator
covers: [all-or-nothing, jobset]
cluster:
  levels: {host: 5}
  node: {cpu: 1}
steps:
  - submit: {pytorchjob: first, workers: 1}
    expect: {first: {bound: 2}}
  - submit: {jobset: set, jobs: {a: {pods: 1, replicas: 2}, b: {pods: 2}}}
    expect: {set: {state: pending, bound: 0}}
  - finish: first
    expect: {set: {bound: 4}}
