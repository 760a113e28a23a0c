name: A queue that covers pods admits a pod set that requests nothing
system: kueue
covers: [one-flavor, quota, mpijob]
cluster: {levels: {rack: 1, host: 1}}
kueue: {queues: {main: {quota: {pods: 3}}}}
steps:
  - submit: {mpijob: pi, workers: 2, required: rack, launcher: {resources: {}}}
    expect: {pi: {within: rack, count: 3}}
  # Of two jobs with one priority that arrive in the same second, either may be first in line.
  - submit: {job: more, required: rack, priority: -1}
    expect: {more: {state: pending, because: quota}}
