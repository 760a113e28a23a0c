name: Privileged pods on the host's network are placed and bound, each with its host's ports to itself
system: kueue
covers: [ignored-constraints, job]
cluster:
  levels: {rack: 1, host: 2}
  node: {cpu: 2}
steps:
  - submit:
      job: train
      pods: 2
      required: rack
      spec:
        hostNetwork: true
        hostIPC: true
        hostPID: true
        volumes: [{name: devices, hostPath: {path: /dev/infiniband}}]
        containers:
          - name: main
            image: pause
            securityContext: {privileged: true, capabilities: {add: [IPC_LOCK]}}
            ports: [{containerPort: 22}, {containerPort: 29500, hostPort: 29500}]
            resources: {requests: {cpu: 2}}
    expect: {train: {spans: {host: 2}, bound: 2}}
