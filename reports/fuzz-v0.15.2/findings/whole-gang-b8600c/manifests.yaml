# Apply the steps in order, and let the cluster settle after each. Nodes are fake: they need no kubelet.
# Step 0: set up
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
  name: a
spec:
  nodeLabels:
    placecheck.test/node: 'true'
  topologyName: cluster
---
apiVersion: kueue.x-k8s.io/v1beta2
kind: ResourceFlavor
metadata:
  name: b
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
    - example.com/c
    flavors:
    - name: a
      resources:
      - name: example.com/c
        nominalQuota: 1P
  - coveredResources:
    - example.com/d
    flavors:
    - name: b
      resources:
      - name: example.com/d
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
# Step 1: submit j8
---
apiVersion: kueue.x-k8s.io/v1beta2
kind: Workload
metadata:
  name: j8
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
              example.com/c: '0'
              example.com/d: '1'
            limits:
              example.com/c: '0'
              example.com/d: '1'
    topologyRequest:
      podIndexLabel: placecheck.test/index
  queueName: main
