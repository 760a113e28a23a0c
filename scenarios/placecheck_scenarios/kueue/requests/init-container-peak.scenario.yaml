name: An init container counts if it is larger than the pod's containers, and is not added to them
system: kueue
covers: [pod-request, mpijob]
cluster:
  levels: [rack, host]
  nodes: {r1/a: {cpu: 2}, r1/b: {cpu: 3}}
steps:
  - submit:
      mpijob: pi
      required: host
      spec: {initContainers: [{name: fetch, image: pause, resources: {requests: {cpu: 3}}}]}
      launcher: {spec: {}, nodeSelector: {host: a}}
    expect: {pi/worker: {nodes: {b: 1}}}
