name: Of two pods on one host's network that list one port, kube-scheduler binds one
system: kueue
covers: [ignored-constraints, job]
cluster: {levels: {rack: 1, host: 1}}
steps:
  - submit:
      job: train
      pods: 2
      required: host
      spec:
        hostNetwork: true
        containers: [{name: main, image: pause, ports: [{containerPort: 22}], resources: {requests: {cpu: 1}}}]
    heuristic: {train: {state: admitted, bound: 1}}
