name: A group that fits in neither of two flavors does not hold up the job behind it
system: kueue
covers: [groups, flavor-choice, queue-order, mpijob]
pods: false
cluster:
  levels: [rack, host]
  node: {cpu: 1, memory: 4Gi, nvidia.com/gpu: 1}
  nodes: {r1/a: {labels: {pool: a}}, r2/b: {labels: {pool: b}}}
kueue:
  flavors: {a: {nodes: {pool: a}}, b: {nodes: {pool: b}}}
steps:
  - submit:
      {mpijob: big, workers: 4, runLauncherAsWorker: true, resources: {nvidia.com/gpu: 1}, required: rack, group: true, launcher: {resources: {cpu: 1}}}
    expect: {big: pending}
  # Of two jobs with one priority that arrive in the same second, either may be first in line.
  - submit: {job: small, required: rack, priority: -1}
    expect: {small: admitted}
