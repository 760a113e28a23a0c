name: The bound pod of a launcher that has no place holds its port, beside its workers' virtual pods
source: https://github.com/kubernetes-sigs/kueue/pull/15720
system: kueue
covers: [virtual-pods, mpijob, job]
needs: [virtual-pods]
cluster:
  levels: [rack, host]
  nodes: {r1/a: {nvidia.com/gpu: 4}}
kueue:
  gates: {SchedulerLibraryIntegration: true}
  flavors: {tas: {}, plain: {topology: false}}
  queues:
    main: {groups: [{flavors: tas, resources: [nvidia.com/gpu]}, {flavors: plain, resources: [cpu]}]}
steps:
  - submit:
      mpijob: pi
      workers: 1
      resources: {nvidia.com/gpu: 1}
      required: host
      hostPort: 2222
      launcher: {required: null, hostPort: 8080}
    expect: {pi/launcher: {placed: false, bound: 1}, pi/worker: {nodes: {a: 1}}}
  - submit: {job: like-a-worker, required: host, resources: {nvidia.com/gpu: 1}, hostPort: 2222}
    expect: {like-a-worker: pending}
  - submit: {job: like-the-launcher, required: host, resources: {nvidia.com/gpu: 1}, hostPort: 8080}
    expect: {like-the-launcher: pending}
