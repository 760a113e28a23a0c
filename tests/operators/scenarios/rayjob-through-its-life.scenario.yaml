name: A RayJob has a cluster only while it runs
cluster: {levels: {rack: 1, host: 1}, node: {cpu: 4}}
kueue: {queues: {main: {preempt: LowerPriority}}}
steps:
  - submit: {rayjob: tune, workers: 2, required: rack, submissionMode: SidecarMode}
    expect: {tune: {bound: 3}}
  - submit: {rayjob: urgent, numOfHosts: 3, priority: 1, submissionMode: HTTPMode}
    expect: {urgent: {bound: 4}, tune: pending}
  - finish: urgent
    expect: {urgent: finished, tune: {bound: 3}}
  - delete: tune
  - submit: {rayjob: shell, submissionMode: InteractiveMode}
    expect: {shell: {bound: 2}}
