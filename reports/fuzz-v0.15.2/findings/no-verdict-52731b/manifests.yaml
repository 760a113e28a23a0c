# Apply the steps in order, and let the cluster settle after each. Nodes are fake: they need no kubelet.
# Step 0: set up
---
apiVersion: v1
kind: Node
metadata:
  name: a
  labels:
    placecheck.test/node: 'true'
    kubernetes.io/hostname: a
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
    count: 0
    template:
      spec:
        restartPolicy: Never
        containers:
        - name: main
          image: pause
          resources:
            requests:
              cpu: '1'
            limits:
              cpu: '1'
    topologyRequest:
      podIndexLabel: placecheck.test/index
  queueName: main
