apiVersion: v1
kind: List
items:
  - apiVersion: v1
    kind: Node
    metadata:
      name: a
      labels: {pool: tas, example.com/rack: r1, kubernetes.io/hostname: a}
    status: &ready
      allocatable: {cpu: "2", memory: 8Gi, pods: "110"}
      conditions: [{type: Ready, status: "True"}]
  - apiVersion: v1
    kind: Node
    metadata:
      name: b
      labels: {pool: tas, example.com/rack: r1, kubernetes.io/hostname: b}
    status: *ready
  - apiVersion: v1
    kind: Node
    metadata:
      name: c
      labels: {pool: tas, example.com/rack: r2, kubernetes.io/hostname: c}
    status: *ready
---
apiVersion: kueue.x-k8s.io/v1beta2
kind: Topology
metadata: {name: racks}
spec:
  levels:
    - nodeLabel: example.com/rack
    - nodeLabel: kubernetes.io/hostname
---
apiVersion: kueue.x-k8s.io/v1beta2
kind: ResourceFlavor
metadata: {name: tas}
spec:
  nodeLabels: {pool: tas}
  topologyName: racks
---
apiVersion: kueue.x-k8s.io/v1beta2
kind: ClusterQueue
metadata: {name: main}
spec:
  namespaceSelector: {}
  resourceGroups:
    - coveredResources: [cpu]
      flavors:
        - name: tas
          resources: [{name: cpu, nominalQuota: 100}]
---
apiVersion: kueue.x-k8s.io/v1beta2
kind: LocalQueue
metadata: {name: main}
spec: {clusterQueue: main}
---
apiVersion: batch/v1
kind: Job
metadata:
  name: train
  labels: {kueue.x-k8s.io/queue-name: main}
spec:
  parallelism: 3
  completions: 3
  completionMode: Indexed
  template:
    metadata:
      annotations: {kueue.x-k8s.io/podset-required-topology: example.com/rack}
    spec:
      restartPolicy: Never
      nodeSelector: {pool: tas}
      containers:
        - name: main
          image: pause
          resources:
            requests: {cpu: 1}
