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
    nvidia.com/gpu: '6'
  allocatable:
    cpu: '64'
    memory: 256Gi
    pods: '110'
    nvidia.com/gpu: '6'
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
    placecheck.test/rack: r1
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
    - memory
    - nvidia.com/gpu
    flavors:
    - name: tas
      resources:
      - name: cpu
        nominalQuota: 1G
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
# Step 1: submit j0
---
apiVersion: kueue.x-k8s.io/v1beta2
kind: Workload
metadata:
  name: j0
  namespace: default
spec:
  podSets:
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
              nvidia.com/gpu: '1'
            limits:
              nvidia.com/gpu: '1'
    topologyRequest:
      podIndexLabel: placecheck.test/index
  queueName: main
