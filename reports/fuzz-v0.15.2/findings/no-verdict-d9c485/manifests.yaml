# Apply the steps in order, and let the cluster settle after each. Nodes are fake: they need no kubelet.
# Step 0: set up
---
apiVersion: v1
kind: Node
metadata:
  name: a
  labels:
    placecheck.test/node: 'true'
    placecheck.test/block: p
    kubernetes.io/hostname: a
spec: {}
status:
  capacity:
    cpu: '1'
    memory: 256Gi
    pods: '110'
  allocatable:
    cpu: '1'
    memory: 256Gi
    pods: '110'
  conditions:
  - type: Ready
    status: 'True'
---
apiVersion: v1
kind: Node
metadata:
  name: c
  labels:
    placecheck.test/node: 'true'
    placecheck.test/block: p
    kubernetes.io/hostname: c
spec: {}
status:
  capacity:
    cpu: '6'
    memory: 256Gi
    pods: '110'
  allocatable:
    cpu: '6'
    memory: 256Gi
    pods: '110'
  conditions:
  - type: Ready
    status: 'True'
---
apiVersion: v1
kind: Node
metadata:
  name: b
  labels:
    placecheck.test/node: 'true'
    placecheck.test/block: p
    kubernetes.io/hostname: b
spec: {}
status:
  capacity:
    cpu: '6'
    memory: 256Gi
    pods: '110'
  allocatable:
    cpu: '6'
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
  - nodeLabel: placecheck.test/block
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
    flavors:
    - name: tas
      resources:
      - name: cpu
        nominalQuota: 1G
      - name: memory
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
              cpu: '3'
            limits:
              cpu: '3'
    topologyRequest:
      podIndexLabel: placecheck.test/index
      podSetGroupName: gang
      required: placecheck.test/block
  - name: workers
    count: 4
    template:
      spec:
        restartPolicy: Never
        containers:
        - name: main
          image: pause
          resources:
            requests:
              cpu: '3'
            limits:
              cpu: '3'
    topologyRequest:
      podIndexLabel: placecheck.test/index
      podSetGroupName: gang
      required: placecheck.test/block
  queueName: main
