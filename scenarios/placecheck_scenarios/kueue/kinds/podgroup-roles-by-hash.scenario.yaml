name: The pods of a group form one pod set for each shape, placed in the order of the shapes' hashes
system: kueue
covers: [podgroup, several-pod-sets]
cluster:
  levels: {rack: 1, host: 2}
  node: {cpu: 2}
steps:
  - submit:
      - apiVersion: v1
        kind: Pod
        metadata:
          name: driver
          labels: &labels {kueue.x-k8s.io/queue-name: main, kueue.x-k8s.io/pod-group-name: mixed}
          annotations: &annotations {kueue.x-k8s.io/pod-group-total-count: "2"}
        spec:
          containers: [{name: main, image: pause, ports: [{containerPort: 80}], resources: {limits: {cpu: 1.5, memory: 1536Mi}}}]
      - apiVersion: v1
        kind: Pod
        metadata: {name: executor, labels: *labels, annotations: *annotations}
        spec:
          tolerations: [{key: spot, operator: Exists}]
          nodeSelector: {placecheck.test/rack: r1}
          containers: [{name: main, image: pause, resources: {requests: {cpu: 2000m, memory: 1e9}}}]
    expect: {mixed: {spans: {host: 2}, bound: 2}}
