name: A job that states only limits still takes its room after a restart
system: kueue
covers: [restart, placed-usage, pod-request]
pods: false
cluster:
  levels: {rack: 1, host: 1}
  node: {cpu: 1}
steps:
  - submit: {job: old, pods: 1, required: rack, spec: {containers: [{name: main, image: pause, resources: {limits: {cpu: 1}}}]}}
  - restart: scheduler
  - submit: {job: new, pods: 1, resources: {cpu: 1}, required: rack}
    expect: {new: pending}
