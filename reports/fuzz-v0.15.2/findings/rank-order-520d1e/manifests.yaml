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
    example.com/c: '3'
  allocatable:
    cpu: '64'
    memory: 256Gi
    pods: '110'
    example.com/c: '3'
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
    kubernetes.io/hostname: b
spec: {}
status:
  capacity:
    cpu: '64'
    memory: 256Gi
    pods: '110'
    example.com/c: '7'
  allocatable:
    cpu: '64'
    memory: 256Gi
    pods: '110'
    example.com/c: '7'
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
    - example.com/c
    - memory
    flavors:
    - name: tas
      resources:
      - name: cpu
        nominalQuota: 1G
      - name: example.com/c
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
# Step 1: submit j1
---
apiVersion: kubeflow.org/v1
kind: PyTorchJob
metadata:
  name: j1
  labels:
    kueue.x-k8s.io/queue-name: main
  namespace: default
spec:
  runPolicy: {}
  pytorchReplicaSpecs:
    Master:
      replicas: 1
      template:
        metadata:
          annotations:
            kueue.x-k8s.io/podset-preferred-topology: kubernetes.io/hostname
            kueue.x-k8s.io/podset-group-name: gang
        spec:
          restartPolicy: Never
          containers:
          - name: pytorch
            image: pause
            resources:
              requests:
                example.com/c: '1'
              limits:
                example.com/c: '1'
    Worker:
      replicas: 7
      template:
        metadata:
          annotations:
            kueue.x-k8s.io/podset-preferred-topology: kubernetes.io/hostname
            kueue.x-k8s.io/podset-group-name: gang
        spec:
          restartPolicy: Never
          containers:
          - name: pytorch
            image: pause
            resources:
              requests:
                example.com/c: '1'
              limits:
                example.com/c: '1'
