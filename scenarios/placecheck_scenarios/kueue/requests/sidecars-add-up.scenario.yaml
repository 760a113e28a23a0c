name: A sidecar is added to the pod's containers
system: kueue
covers: [pod-request, trainjob]
cluster:
  levels: {rack: 1, host: 2}
  node: {cpu: 3}
steps:
  - submit:
      trainjob: train
      numNodes: 2
      required: rack
      spec: {initContainers: [{name: proxy, image: pause, restartPolicy: Always, resources: {requests: {cpu: 1}}}]}
    expect: {train/node: {spans: {host: 2}}}
