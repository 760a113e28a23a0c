name: Each worker of an MPIJob has a virtual pod, so the next job takes the only other host
source: https://github.com/kubernetes-sigs/kueue/pull/15720
system: kueue
covers: [virtual-pods, mpijob, job]
needs: [virtual-pods]
pods: false
cluster:
  levels: [rack, host]
  nodes:
    r1/a: {cpu: 4, nvidia.com/gpu: 1}
    r1/b: {cpu: 4, nvidia.com/gpu: 1}
    r1/c: {cpu: 16}
kueue:
  gates: {SchedulerLibraryIntegration: true}
steps:
  - submit: {mpijob: pi, workers: 2, required: rack, resources: {nvidia.com/gpu: 1}, hostPort: 2222, launcher: {hostPort: 8080}}
    expect: {pi/worker: {nodes: {a: 1, b: 1}}}
  - submit: {job: next, required: host, hostPort: 2222}
    expect: {next: {nodes: {c: 1}}}
