# Apply the steps in order, and let the cluster settle after each. Nodes are fake: they need no kubelet.
# Step 0: set up
---
apiVersion: v1
kind: Node
metadata:
  name: n3
  labels:
    placecheck.test/node: 'true'
    placecheck.test/rack: r10
    kubernetes.io/hostname: n3
spec: {}
status:
  capacity:
    cpu: '64'
    memory: 256Gi
    pods: '110'
    example.com/f: '1'
  allocatable:
    cpu: '64'
    memory: 256Gi
    pods: '110'
    example.com/f: '1'
  conditions:
  - type: Ready
    status: 'True'
---
apiVersion: v1
kind: Node
metadata:
  name: r10
  labels:
    placecheck.test/node: 'true'
    placecheck.test/rack: r10
    kubernetes.io/hostname: r10
spec: {}
status:
  capacity:
    cpu: '64'
    memory: 256Gi
    pods: '110'
  allocatable:
    cpu: '64'
    memory: 256Gi
    pods: '110'
  conditions:
  - type: Ready
    status: 'True'
---
apiVersion: v1
kind: Node
metadata:
  name: n7
  labels:
    placecheck.test/node: 'true'
    placecheck.test/rack: r1
    kubernetes.io/hostname: n7
spec: {}
status:
  capacity:
    cpu: '64'
    memory: 256Gi
    pods: '110'
    nvidia.com/gpu: '1'
    example.com/f: '1'
  allocatable:
    cpu: '64'
    memory: 256Gi
    pods: '110'
    nvidia.com/gpu: '1'
    example.com/f: '1'
  conditions:
  - type: Ready
    status: 'True'
---
apiVersion: kueue.x-k8s.io/v1beta2
kind: Topology
metadata:
  name: cluster
spec:
  levels:
  - nodeLabel: placecheck.test/rack
  - nodeLabel: kubernetes.io/hostname
---
apiVersion: kueue.x-k8s.io/v1beta2
kind: ResourceFlavor
metadata:
  name: tas
spec:
  nodeLabels:
    placecheck.test/node: 'true'
  topologyName: cluster
---
apiVersion: kueue.x-k8s.io/v1beta2
kind: ClusterQueue
metadata:
  name: main
spec:
  namespaceSelector: {}
  resourceGroups:
  - coveredResources:
    - cpu
    - example.com/f
    - memory
    - nvidia.com/gpu
    flavors:
    - name: tas
      resources:
      - name: cpu
        nominalQuota: 1G
      - name: example.com/f
        nominalQuota: 1P
      - name: memory
        nominalQuota: 1P
      - name: nvidia.com/gpu
        nominalQuota: 1P
  queueingStrategy: BestEffortFIFO
  preemption:
    withinClusterQueue: Never
    reclaimWithinCohort: Never
---
apiVersion: kueue.x-k8s.io/v1beta2
kind: LocalQueue
metadata:
  name: main
  namespace: default
spec:
  clusterQueue: main
# Step 1: submit j4
---
apiVersion: kueue.x-k8s.io/v1beta2
kind: Workload
metadata:
  name: j4
  namespace: default
spec:
  podSets:
  - name: leader
    count: 1
    template:
      spec:
        restartPolicy: Never
        containers:
        - name: main
          image: pause
          resources:
            requests:
              example.com/f: '1'
            limits:
              example.com/f: '1'
    topologyRequest:
      podIndexLabel: placecheck.test/index
  - name: workers
    count: 1
    template:
      spec:
        restartPolicy: Never
        containers:
        - name: main
          image: pause
          resources:
            requests:
              example.com/f: '1'
            limits:
              example.com/f: '1'
    topologyRequest:
      podIndexLabel: placecheck.test/index
  queueName: main
