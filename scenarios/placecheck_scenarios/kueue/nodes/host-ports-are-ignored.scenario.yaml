name: Placement knows nothing of host ports, so a pod can be sent where it cannot be bound
system: kueue
covers: [ignored-constraints, job]
cluster: {levels: {rack: 1, host: 2}}
steps:
  - submit:
      job: train
      pods: 2
      required: rack
      spec:
        containers: [{name: main, image: pause, ports: [{containerPort: 80, hostPort: 80}], resources: {requests: {cpu: 1}}}]
    heuristic: {train: {within: host}}
