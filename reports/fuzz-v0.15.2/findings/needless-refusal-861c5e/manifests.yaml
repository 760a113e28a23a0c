# Apply the steps in order, and let the cluster settle after each. Nodes are fake: they need no kubelet.
# Step 0: set up
---
apiVersion: v1
kind: Node
metadata:
  name: r1
  labels:
    placecheck.test/node: 'true'
    placecheck.test/block: r1
    kubernetes.io/hostname: r1
spec: {}
status:
  capacity:
    cpu: '64'
    memory: 256Gi
    pods: '110'
    example.com/d: '5'
  allocatable:
    cpu: '64'
    memory: 256Gi
    pods: '110'
    example.com/d: '5'
  conditions:
  - type: Ready
    status: 'True'
---
apiVersion: v1
kind: Node
metadata:
  name: n2
  labels:
    placecheck.test/node: 'true'
    placecheck.test/block: r1
    kubernetes.io/hostname: n2
spec: {}
status:
  capacity:
    cpu: '64'
    memory: 256Gi
    pods: '110'
    example.com/d: '2'
  allocatable:
    cpu: '64'
    memory: 256Gi
    pods: '110'
    example.com/d: '2'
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
    - example.com/d
    - memory
    flavors:
    - name: tas
      resources:
      - name: cpu
        nominalQuota: 1G
      - name: example.com/d
        nominalQuota: 1P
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
# Step 1: submit j3
---
apiVersion: kueue.x-k8s.io/v1beta2
kind: Workload
metadata:
  name: j3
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
              example.com/d: '2'
            limits:
              example.com/d: '2'
    topologyRequest:
      podIndexLabel: placecheck.test/index
      podSetGroupName: gang
      required: kubernetes.io/hostname
  - name: workers
    count: 2
    template:
      spec:
        restartPolicy: Never
        containers:
        - name: main
          image: pause
          resources:
            requests:
              example.com/d: '2'
            limits:
              example.com/d: '2'
    topologyRequest:
      podIndexLabel: placecheck.test/index
      podSetGroupName: gang
      required: kubernetes.io/hostname
  queueName: main
# Step 2: submit j5
---
apiVersion: kueue.x-k8s.io/v1beta2
kind: Workload
metadata:
  name: j5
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
              example.com/d: '1'
            limits:
              example.com/d: '1'
    topologyRequest:
      podIndexLabel: placecheck.test/index
      podSetGroupName: gang
      required: placecheck.test/block
  - name: workers
    count: 5
    template:
      spec:
        restartPolicy: Never
        containers:
        - name: main
          image: pause
          resources:
            requests:
              example.com/d: '1'
            limits:
              example.com/d: '1'
    topologyRequest:
      podIndexLabel: placecheck.test/index
      podSetGroupName: gang
      required: placecheck.test/block
  queueName: main
