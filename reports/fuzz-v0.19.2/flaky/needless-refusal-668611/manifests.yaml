# Apply the steps in order, and let the cluster settle after each. Nodes are fake: they need no kubelet.
# Step 0: set up
---
apiVersion: v1
kind: Node
metadata:
  name: n6
  labels:
    placecheck.test/node: 'true'
    topology.kubernetes.io/zone: r2
    placecheck.test/block: r2
    placecheck.test/rack: r2
    kubernetes.io/hostname: n6
    pool: x
spec: {}
status:
  capacity:
    cpu: '4'
    memory: 256Gi
    pods: '110'
    nvidia.com/gpu: '8'
    example.com/a: '1'
    example.com/b: '12'
    example.com/c: '6'
    example.com/d: '1'
    example.com/e: '6'
    example.com/f: '1'
  allocatable:
    cpu: '4'
    memory: 256Gi
    pods: '110'
    nvidia.com/gpu: '8'
    example.com/a: '1'
    example.com/b: '12'
    example.com/c: '6'
    example.com/d: '1'
    example.com/e: '6'
    example.com/f: '1'
  conditions:
  - type: Ready
    status: 'True'
---
apiVersion: v1
kind: Pod
metadata:
  name: used-n6
  namespace: default
spec:
  nodeName: n6
  containers:
  - name: main
    image: pause
    resources:
      requests:
        cpu: '1'
        nvidia.com/gpu: '1'
        example.com/a: '1'
        example.com/b: '1'
        example.com/c: '1'
        example.com/d: '1'
        example.com/e: '1'
        example.com/f: '1'
      limits:
        cpu: '1'
        nvidia.com/gpu: '1'
        example.com/a: '1'
        example.com/b: '1'
        example.com/c: '1'
        example.com/d: '1'
        example.com/e: '1'
        example.com/f: '1'
  tolerations:
  - operator: Exists
---
apiVersion: v1
kind: Node
metadata:
  name: n2
  labels:
    placecheck.test/node: 'true'
    topology.kubernetes.io/zone: r2
    placecheck.test/block: r1
    placecheck.test/rack: r2
    kubernetes.io/hostname: n2
    pool: x
spec: {}
status:
  capacity:
    cpu: '12'
    memory: 256Gi
    pods: '110'
    nvidia.com/gpu: '4'
    example.com/a: '0'
    example.com/b: '1'
    example.com/c: '0'
    example.com/d: '3'
    example.com/e: '0'
    example.com/f: '4'
  allocatable:
    cpu: '12'
    memory: 256Gi
    pods: '110'
    nvidia.com/gpu: '4'
    example.com/a: '0'
    example.com/b: '1'
    example.com/c: '0'
    example.com/d: '3'
    example.com/e: '0'
    example.com/f: '4'
  conditions:
  - type: Ready
    status: 'True'
---
apiVersion: v1
kind: Node
metadata:
  name: n10
  labels:
    placecheck.test/node: 'true'
    topology.kubernetes.io/zone: r1
    placecheck.test/block: r1
    placecheck.test/rack: r1
    kubernetes.io/hostname: n10
    pool: y
spec: {}
status:
  capacity:
    cpu: '2'
    memory: 256Gi
    pods: '110'
    nvidia.com/gpu: '3'
    example.com/a: '2'
    example.com/b: '3'
    example.com/c: '1'
    example.com/d: '4'
    example.com/e: '2'
    example.com/f: '3'
  allocatable:
    cpu: '2'
    memory: 256Gi
    pods: '110'
    nvidia.com/gpu: '3'
    example.com/a: '2'
    example.com/b: '3'
    example.com/c: '1'
    example.com/d: '4'
    example.com/e: '2'
    example.com/f: '3'
  conditions:
  - type: Ready
    status: 'True'
---
apiVersion: v1
kind: Node
metadata:
  name: n5
  labels:
    placecheck.test/node: 'true'
    topology.kubernetes.io/zone: r1
    placecheck.test/block: r1
    placecheck.test/rack: r2
    kubernetes.io/hostname: n5
    pool: y
spec: {}
status:
  capacity:
    cpu: '7'
    memory: 256Gi
    pods: '110'
    nvidia.com/gpu: '1'
    example.com/a: '6'
    example.com/b: '7'
    example.com/c: '6'
    example.com/d: '8'
    example.com/e: '8'
    example.com/f: '0'
  allocatable:
    cpu: '7'
    memory: 256Gi
    pods: '110'
    nvidia.com/gpu: '1'
    example.com/a: '6'
    example.com/b: '7'
    example.com/c: '6'
    example.com/d: '8'
    example.com/e: '8'
    example.com/f: '0'
  conditions:
  - type: Ready
    status: 'True'
---
apiVersion: v1
kind: Pod
metadata:
  name: used-n5
  namespace: default
spec:
  nodeName: n5
  containers:
  - name: main
    image: pause
    resources:
      requests:
        cpu: '1'
      limits:
        cpu: '1'
  tolerations:
  - operator: Exists
---
apiVersion: v1
kind: Node
metadata:
  name: n3
  labels:
    placecheck.test/node: 'true'
    topology.kubernetes.io/zone: r2
    placecheck.test/block: r1
    placecheck.test/rack: r1
    kubernetes.io/hostname: n3
    pool: x
spec: {}
status:
  capacity:
    cpu: '8'
    memory: 256Gi
    pods: '110'
    nvidia.com/gpu: '2'
    example.com/a: '2'
    example.com/b: '7'
    example.com/c: '12'
    example.com/d: '4'
    example.com/e: '2'
    example.com/f: '1'
  allocatable:
    cpu: '8'
    memory: 256Gi
    pods: '110'
    nvidia.com/gpu: '2'
    example.com/a: '2'
    example.com/b: '7'
    example.com/c: '12'
    example.com/d: '4'
    example.com/e: '2'
    example.com/f: '1'
  conditions:
  - type: Ready
    status: 'True'
---
apiVersion: v1
kind: Pod
metadata:
  name: used-n3
  namespace: default
spec:
  nodeName: n3
  containers:
  - name: main
    image: pause
    resources:
      requests:
        cpu: '1'
        nvidia.com/gpu: '1'
        example.com/a: '1'
        example.com/b: '1'
        example.com/c: '1'
        example.com/d: '1'
        example.com/e: '1'
        example.com/f: '1'
      limits:
        cpu: '1'
        nvidia.com/gpu: '1'
        example.com/a: '1'
        example.com/b: '1'
        example.com/c: '1'
        example.com/d: '1'
        example.com/e: '1'
        example.com/f: '1'
  tolerations:
  - operator: Exists
---
apiVersion: v1
kind: Node
metadata:
  name: n7
  labels:
    placecheck.test/node: 'true'
    topology.kubernetes.io/zone: r2
    placecheck.test/block: r2
    placecheck.test/rack: r2
    kubernetes.io/hostname: n7
    pool: y
spec: {}
status:
  capacity:
    cpu: '12'
    memory: 256Gi
    pods: '110'
    nvidia.com/gpu: '2'
    example.com/a: '1'
    example.com/b: '5'
    example.com/c: '5'
    example.com/d: '4'
    example.com/e: '3'
    example.com/f: '0'
  allocatable:
    cpu: '12'
    memory: 256Gi
    pods: '110'
    nvidia.com/gpu: '2'
    example.com/a: '1'
    example.com/b: '5'
    example.com/c: '5'
    example.com/d: '4'
    example.com/e: '3'
    example.com/f: '0'
  conditions:
  - type: Ready
    status: 'True'
---
apiVersion: v1
kind: Node
metadata:
  name: n1
  labels:
    placecheck.test/node: 'true'
    topology.kubernetes.io/zone: r2
    placecheck.test/block: r2
    placecheck.test/rack: r2
    kubernetes.io/hostname: n1
    pool: y
spec: {}
status:
  capacity:
    cpu: '0'
    memory: 256Gi
    pods: '110'
    nvidia.com/gpu: '2'
    example.com/a: '7'
    example.com/b: '4'
    example.com/c: '3'
    example.com/d: '8'
    example.com/e: '12'
    example.com/f: '5'
  allocatable:
    cpu: '0'
    memory: 256Gi
    pods: '110'
    nvidia.com/gpu: '2'
    example.com/a: '7'
    example.com/b: '4'
    example.com/c: '3'
    example.com/d: '8'
    example.com/e: '12'
    example.com/f: '5'
  conditions:
  - type: Ready
    status: 'True'
---
apiVersion: v1
kind: Pod
metadata:
  name: used-n1
  namespace: default
spec:
  nodeName: n1
  containers:
  - name: main
    image: pause
    resources:
      requests:
        cpu: '1'
        nvidia.com/gpu: '1'
        example.com/a: '1'
        example.com/b: '1'
        example.com/c: '1'
        example.com/d: '1'
        example.com/e: '1'
        example.com/f: '1'
      limits:
        cpu: '1'
        nvidia.com/gpu: '1'
        example.com/a: '1'
        example.com/b: '1'
        example.com/c: '1'
        example.com/d: '1'
        example.com/e: '1'
        example.com/f: '1'
  tolerations:
  - operator: Exists
---
apiVersion: v1
kind: Node
metadata:
  name: n4
  labels:
    placecheck.test/node: 'true'
    topology.kubernetes.io/zone: r1
    placecheck.test/block: r2
    placecheck.test/rack: r1
    kubernetes.io/hostname: n4
    pool: y
spec: {}
status:
  capacity:
    cpu: '2'
    memory: 256Gi
    pods: '110'
    nvidia.com/gpu: '6'
    example.com/a: '2'
    example.com/b: '2'
    example.com/c: '2'
    example.com/d: '8'
    example.com/e: '4'
    example.com/f: '3'
  allocatable:
    cpu: '2'
    memory: 256Gi
    pods: '110'
    nvidia.com/gpu: '6'
    example.com/a: '2'
    example.com/b: '2'
    example.com/c: '2'
    example.com/d: '8'
    example.com/e: '4'
    example.com/f: '3'
  conditions:
  - type: Ready
    status: 'True'
---
apiVersion: v1
kind: Pod
metadata:
  name: used-n4
  namespace: default
spec:
  nodeName: n4
  containers:
  - name: main
    image: pause
    resources:
      requests:
        cpu: '1'
      limits:
        cpu: '1'
  tolerations:
  - operator: Exists
---
apiVersion: v1
kind: Node
metadata:
  name: n11
  labels:
    placecheck.test/node: 'true'
    topology.kubernetes.io/zone: r1
    placecheck.test/block: r1
    placecheck.test/rack: r1
    kubernetes.io/hostname: n11
    pool: y
spec: {}
status:
  capacity:
    cpu: '8'
    memory: 256Gi
    pods: '110'
    nvidia.com/gpu: '8'
    example.com/a: '1'
    example.com/b: '1'
    example.com/c: '1'
    example.com/d: '12'
    example.com/e: '1'
    example.com/f: '5'
  allocatable:
    cpu: '8'
    memory: 256Gi
    pods: '110'
    nvidia.com/gpu: '8'
    example.com/a: '1'
    example.com/b: '1'
    example.com/c: '1'
    example.com/d: '12'
    example.com/e: '1'
    example.com/f: '5'
  conditions:
  - type: Ready
    status: 'True'
---
apiVersion: v1
kind: Node
metadata:
  name: m-0
  labels:
    placecheck.test/node: 'true'
    topology.kubernetes.io/zone: r1
    placecheck.test/block: r2
    placecheck.test/rack: r2
    kubernetes.io/hostname: m-0
    pool: x
spec: {}
status:
  capacity:
    cpu: '1'
    memory: 256Gi
    pods: '110'
    nvidia.com/gpu: '0'
    example.com/a: '3'
    example.com/b: '12'
    example.com/c: '2'
    example.com/d: '5'
    example.com/e: '6'
    example.com/f: '12'
  allocatable:
    cpu: '1'
    memory: 256Gi
    pods: '110'
    nvidia.com/gpu: '0'
    example.com/a: '3'
    example.com/b: '12'
    example.com/c: '2'
    example.com/d: '5'
    example.com/e: '6'
    example.com/f: '12'
  conditions:
  - type: Ready
    status: 'True'
---
apiVersion: v1
kind: Pod
metadata:
  name: used-m-0
  namespace: default
spec:
  nodeName: m-0
  containers:
  - name: main
    image: pause
    resources:
      requests:
        cpu: '1'
        nvidia.com/gpu: '1'
        example.com/a: '1'
        example.com/b: '1'
        example.com/c: '1'
        example.com/d: '1'
        example.com/e: '1'
        example.com/f: '1'
      limits:
        cpu: '1'
        nvidia.com/gpu: '1'
        example.com/a: '1'
        example.com/b: '1'
        example.com/c: '1'
        example.com/d: '1'
        example.com/e: '1'
        example.com/f: '1'
  tolerations:
  - operator: Exists
---
apiVersion: v1
kind: Node
metadata:
  name: node-10
  labels:
    placecheck.test/node: 'true'
    topology.kubernetes.io/zone: r2
    placecheck.test/block: r2
    placecheck.test/rack: r1
    kubernetes.io/hostname: node-10
    pool: x
spec: {}
status:
  capacity:
    cpu: '4'
    memory: 256Gi
    pods: '110'
    nvidia.com/gpu: '3'
    example.com/a: '3'
    example.com/b: '12'
    example.com/c: '1'
    example.com/d: '4'
    example.com/e: '2'
    example.com/f: '3'
  allocatable:
    cpu: '4'
    memory: 256Gi
    pods: '110'
    nvidia.com/gpu: '3'
    example.com/a: '3'
    example.com/b: '12'
    example.com/c: '1'
    example.com/d: '4'
    example.com/e: '2'
    example.com/f: '3'
  conditions:
  - type: Ready
    status: 'True'
---
apiVersion: v1
kind: Pod
metadata:
  name: used-node-10
  namespace: default
spec:
  nodeName: node-10
  containers:
  - name: main
    image: pause
    resources:
      requests:
        cpu: '1'
        nvidia.com/gpu: '1'
        example.com/a: '1'
        example.com/b: '1'
        example.com/c: '1'
        example.com/d: '1'
        example.com/e: '1'
        example.com/f: '1'
      limits:
        cpu: '1'
        nvidia.com/gpu: '1'
        example.com/a: '1'
        example.com/b: '1'
        example.com/c: '1'
        example.com/d: '1'
        example.com/e: '1'
        example.com/f: '1'
  tolerations:
  - operator: Exists
---
apiVersion: v1
kind: Node
metadata:
  name: node-2
  labels:
    placecheck.test/node: 'true'
    topology.kubernetes.io/zone: r2
    placecheck.test/block: r2
    placecheck.test/rack: r2
    kubernetes.io/hostname: node-2
    pool: x
spec: {}
status:
  capacity:
    cpu: '12'
    memory: 256Gi
    pods: '110'
    nvidia.com/gpu: '6'
    example.com/a: '1'
    example.com/b: '3'
    example.com/c: '2'
    example.com/d: '5'
    example.com/e: '1'
    example.com/f: '1'
  allocatable:
    cpu: '12'
    memory: 256Gi
    pods: '110'
    nvidia.com/gpu: '6'
    example.com/a: '1'
    example.com/b: '3'
    example.com/c: '2'
    example.com/d: '5'
    example.com/e: '1'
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
  - nodeLabel: topology.kubernetes.io/zone
  - nodeLabel: placecheck.test/block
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
    - example.com/a
    - example.com/b
    - example.com/c
    - example.com/d
    - example.com/e
    - example.com/f
    - memory
    - nvidia.com/gpu
    flavors:
    - name: tas
      resources:
      - name: cpu
        nominalQuota: '16'
        lendingLimit: '2'
      - name: example.com/a
        nominalQuota: 1P
      - name: example.com/b
        nominalQuota: 1P
      - name: example.com/c
        nominalQuota: 1P
      - name: example.com/d
        nominalQuota: 1P
      - name: example.com/e
        nominalQuota: 1P
      - name: example.com/f
        nominalQuota: 1P
      - name: memory
        nominalQuota: 1P
      - name: nvidia.com/gpu
        nominalQuota: '8'
        lendingLimit: '2'
  cohortName: lab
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
---
apiVersion: kueue.x-k8s.io/v1beta2
kind: ClusterQueue
metadata:
  name: other
spec:
  namespaceSelector: {}
  resourceGroups:
  - coveredResources:
    - cpu
    - example.com/a
    - example.com/b
    - example.com/c
    - example.com/d
    - example.com/e
    - example.com/f
    - memory
    - nvidia.com/gpu
    flavors:
    - name: tas
      resources:
      - name: cpu
        nominalQuota: 1G
      - name: example.com/a
        nominalQuota: 1P
      - name: example.com/b
        nominalQuota: 1P
      - name: example.com/c
        nominalQuota: 1P
      - name: example.com/d
        nominalQuota: 1P
      - name: example.com/e
        nominalQuota: 1P
      - name: example.com/f
        nominalQuota: 1P
      - name: memory
        nominalQuota: 1P
      - name: nvidia.com/gpu
        nominalQuota: 1P
  cohortName: lab
  queueingStrategy: BestEffortFIFO
  preemption:
    withinClusterQueue: Never
    reclaimWithinCohort: Never
---
apiVersion: kueue.x-k8s.io/v1beta2
kind: LocalQueue
metadata:
  name: other
  namespace: default
spec:
  clusterQueue: other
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
    count: 40
    template:
      spec:
        restartPolicy: Never
        containers:
        - name: main
          image: pause
          resources:
            requests:
              example.com/b: '1'
              cpu: '1'
            limits:
              example.com/b: '1'
              cpu: '1'
    topologyRequest:
      podIndexLabel: placecheck.test/index
      podSetGroupName: gang
      required: topology.kubernetes.io/zone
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
              example.com/b: '1'
              cpu: '2'
            limits:
              example.com/b: '1'
              cpu: '2'
    topologyRequest:
      podIndexLabel: placecheck.test/index
      podSetGroupName: gang
      required: topology.kubernetes.io/zone
  queueName: other
# Step 2: submit j1
---
apiVersion: kueue.x-k8s.io/v1beta2
kind: Workload
metadata:
  name: j1
  namespace: default
spec:
  podSets:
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
              example.com/a: '1'
            limits:
              example.com/a: '1'
        tolerations:
        - key: busy
          operator: Exists
    topologyRequest:
      podIndexLabel: placecheck.test/index
      required: kubernetes.io/hostname
  queueName: other
# Step 3: submit j2
---
apiVersion: kueue.x-k8s.io/v1beta2
kind: Workload
metadata:
  name: j2
  namespace: default
spec:
  podSets:
  - name: workers
    count: 7
    template:
      spec:
        restartPolicy: Never
        containers:
        - name: main
          image: pause
          resources:
            requests:
              example.com/d: '3'
            limits:
              example.com/d: '3'
    topologyRequest:
      podIndexLabel: placecheck.test/index
  queueName: main
# Step 4: submit j3
---
apiVersion: kueue.x-k8s.io/v1beta2
kind: Workload
metadata:
  name: j3
  namespace: default
spec:
  podSets:
  - name: workers
    count: 25
    template:
      spec:
        restartPolicy: Never
        containers:
        - name: main
          image: pause
          resources:
            requests:
              example.com/b: '1'
            limits:
              example.com/b: '1'
    topologyRequest:
      podIndexLabel: placecheck.test/index
  queueName: main
# Step 5: submit j4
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
              cpu: 100m
            limits:
              cpu: 100m
        affinity:
          nodeAffinity:
            preferredDuringSchedulingIgnoredDuringExecution:
            - weight: 10
              preference:
                matchExpressions:
                - key: pool
                  operator: In
                  values:
                  - x
    topologyRequest:
      podIndexLabel: placecheck.test/index
      preferred: placecheck.test/block
  - name: workers
    count: 7
    template:
      spec:
        restartPolicy: Never
        containers:
        - name: main
          image: pause
          resources:
            requests:
              example.com/a: '1'
            limits:
              example.com/a: '1'
        affinity:
          nodeAffinity:
            preferredDuringSchedulingIgnoredDuringExecution:
            - weight: 10
              preference:
                matchExpressions:
                - key: pool
                  operator: In
                  values:
                  - x
    topologyRequest:
      podIndexLabel: placecheck.test/index
      preferred: placecheck.test/block
  queueName: other
# Step 6: submit j5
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
              example.com/d: '0'
            limits:
              example.com/d: '0'
        affinity:
          nodeAffinity:
            requiredDuringSchedulingIgnoredDuringExecution:
              nodeSelectorTerms:
              - matchExpressions:
                - key: pool
                  operator: In
                  values:
                  - x
    topologyRequest:
      podIndexLabel: placecheck.test/index
      preferred: placecheck.test/block
  - name: workers
    count: 18
    template:
      spec:
        restartPolicy: Never
        containers:
        - name: main
          image: pause
          resources:
            requests:
              example.com/d: '3'
            limits:
              example.com/d: '3'
    topologyRequest:
      podIndexLabel: placecheck.test/index
      preferred: placecheck.test/block
      podSetSliceRequiredTopology: kubernetes.io/hostname
      podSetSliceSize: 2
  queueName: other
# Step 7: submit j6
---
apiVersion: kubeflow.org/v2beta1
kind: MPIJob
metadata:
  name: j6
  labels:
    kueue.x-k8s.io/queue-name: other
  namespace: default
spec:
  slotsPerWorker: 1
  runLauncherAsWorker: false
  runPolicy: {}
  mpiReplicaSpecs:
    Launcher:
      replicas: 1
      template:
        metadata:
          annotations:
            kueue.x-k8s.io/podset-required-topology: kubernetes.io/hostname
        spec:
          restartPolicy: Never
          containers:
          - name: main
            image: pause
            resources:
              requests:
                example.com/d: '4'
              limits:
                example.com/d: '4'
    Worker:
      replicas: 29
      template:
        metadata:
          annotations:
            kueue.x-k8s.io/podset-unconstrained-topology: 'true'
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
# Step 8: submit j7
---
apiVersion: kueue.x-k8s.io/v1beta2
kind: Workload
metadata:
  name: j7
  namespace: default
spec:
  podSets:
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
              example.com/a: '1'
            limits:
              example.com/a: '1'
        affinity:
          nodeAffinity:
            requiredDuringSchedulingIgnoredDuringExecution:
              nodeSelectorTerms:
              - matchExpressions:
                - key: pool
                  operator: In
                  values:
                  - x
    topologyRequest:
      podIndexLabel: placecheck.test/index
      required: kubernetes.io/hostname
  queueName: main
# Step 9: submit j8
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
              cpu: '3'
            limits:
              cpu: '3'
    topologyRequest:
      podIndexLabel: placecheck.test/index
      required: topology.kubernetes.io/zone
  queueName: main
# Step 10: submit j9
---
apiVersion: kueue.x-k8s.io/v1beta2
kind: Workload
metadata:
  name: j9
  namespace: default
spec:
  podSets:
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
              example.com/c: '1'
            limits:
              example.com/c: '1'
    topologyRequest:
      podIndexLabel: placecheck.test/index
  queueName: other
# Step 11: submit j10
---
apiVersion: kueue.x-k8s.io/v1beta2
kind: Workload
metadata:
  name: j10
  namespace: default
spec:
  podSets:
  - name: workers
    count: 3
    template:
      spec:
        restartPolicy: Never
        containers:
        - name: main
          image: pause
          resources:
            requests:
              example.com/a: '3'
            limits:
              example.com/a: '3'
    topologyRequest:
      podIndexLabel: placecheck.test/index
      podsetSliceRequiredTopologyConstraints:
      - topology: topology.kubernetes.io/zone
        size: 3
      - topology: placecheck.test/block
        size: 1
      - topology: kubernetes.io/hostname
        size: 1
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
              example.com/a: '4'
            limits:
              example.com/a: '4'
    topologyRequest:
      podIndexLabel: placecheck.test/index
      unconstrained: true
  queueName: main
# Step 12: submit j11
---
apiVersion: kueue.x-k8s.io/v1beta2
kind: Workload
metadata:
  name: j11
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
              example.com/a: '1'
              example.com/c: '1'
            limits:
              example.com/a: '1'
              example.com/c: '1'
    topologyRequest:
      podIndexLabel: placecheck.test/index
      required: placecheck.test/block
  - name: workers
    count: 6
    template:
      spec:
        restartPolicy: Never
        containers:
        - name: main
          image: pause
          resources:
            requests:
              example.com/a: '1'
              example.com/c: '1'
            limits:
              example.com/a: '1'
              example.com/c: '1'
    topologyRequest:
      podIndexLabel: placecheck.test/index
      required: placecheck.test/block
  queueName: main
# Step 13: submit j12
---
apiVersion: kueue.x-k8s.io/v1beta2
kind: Workload
metadata:
  name: j12
  namespace: default
spec:
  podSets:
  - name: workers
    count: 12
    template:
      spec:
        restartPolicy: Never
        containers:
        - name: main
          image: pause
          resources:
            requests:
              example.com/c: '2'
            limits:
              example.com/c: '2'
    topologyRequest:
      podIndexLabel: placecheck.test/index
      podsetSliceRequiredTopologyConstraints:
      - topology: placecheck.test/block
        size: 12
      - topology: placecheck.test/rack
        size: 4
      - topology: kubernetes.io/hostname
        size: 2
  queueName: main
# Step 14: submit j13
---
apiVersion: kubeflow.org/v1
kind: PyTorchJob
metadata:
  name: j13
  labels:
    kueue.x-k8s.io/queue-name: other
  namespace: default
spec:
  runPolicy: {}
  pytorchReplicaSpecs:
    Master:
      replicas: 1
      template:
        metadata:
          annotations:
            kueue.x-k8s.io/podset-unconstrained-topology: 'true'
        spec:
          restartPolicy: Never
          containers:
          - name: pytorch
            image: pause
            resources:
              requests:
                nvidia.com/gpu: '0'
              limits:
                nvidia.com/gpu: '0'
    Worker:
      replicas: 3
      template:
        metadata:
          annotations:
            kueue.x-k8s.io/podset-required-topology: topology.kubernetes.io/zone
        spec:
          restartPolicy: Never
          containers:
          - name: pytorch
            image: pause
            resources:
              requests:
                nvidia.com/gpu: '2'
              limits:
                nvidia.com/gpu: '2'
# Step 15: submit j14
---
apiVersion: kueue.x-k8s.io/v1beta2
kind: Workload
metadata:
  name: j14
  namespace: default
spec:
  podSets:
  - name: workers
    count: 40
    template:
      spec:
        restartPolicy: Never
        containers:
        - name: main
          image: pause
          resources:
            requests:
              example.com/c: '1'
            limits:
              example.com/c: '1'
    minCount: 11
    topologyRequest:
      podIndexLabel: placecheck.test/index
      required: topology.kubernetes.io/zone
  queueName: main
# Step 16: submit j15
---
apiVersion: kueue.x-k8s.io/v1beta2
kind: Workload
metadata:
  name: j15
  namespace: default
spec:
  podSets:
  - name: workers
    count: 11
    template:
      spec:
        restartPolicy: Never
        containers:
        - name: main
          image: pause
          resources:
            requests:
              example.com/a: '2'
            limits:
              example.com/a: '2'
    topologyRequest:
      podIndexLabel: placecheck.test/index
      podSetGroupName: gang
      preferred: kubernetes.io/hostname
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
              example.com/a: '1'
            limits:
              example.com/a: '1'
    topologyRequest:
      podIndexLabel: placecheck.test/index
      podSetGroupName: gang
      preferred: kubernetes.io/hostname
  queueName: main
# Step 17: submit j16
---
apiVersion: kueue.x-k8s.io/v1beta2
kind: Workload
metadata:
  name: j16
  namespace: default
spec:
  podSets:
  - name: workers
    count: 12
    template:
      spec:
        restartPolicy: Never
        containers:
        - name: main
          image: pause
          resources:
            requests:
              example.com/b: '1'
            limits:
              example.com/b: '1'
    topologyRequest:
      podIndexLabel: placecheck.test/index
      podsetSliceRequiredTopologyConstraints:
      - topology: topology.kubernetes.io/zone
        size: 12
      - topology: placecheck.test/rack
        size: 4
      - topology: kubernetes.io/hostname
        size: 2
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
              example.com/b: '4'
            limits:
              example.com/b: '4'
    topologyRequest:
      podIndexLabel: placecheck.test/index
  queueName: other
# Step 18: submit j17
---
apiVersion: kueue.x-k8s.io/v1beta2
kind: Workload
metadata:
  name: j17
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
              nvidia.com/gpu: '3'
            limits:
              nvidia.com/gpu: '3'
    topologyRequest:
      podIndexLabel: placecheck.test/index
      unconstrained: true
  queueName: main
# Step 19: submit j18
---
apiVersion: kueue.x-k8s.io/v1beta2
kind: Workload
metadata:
  name: j18
  namespace: default
spec:
  podSets:
  - name: workers
    count: 13
    template:
      spec:
        restartPolicy: Never
        containers:
        - name: main
          image: pause
          resources:
            requests:
              example.com/b: '1'
            limits:
              example.com/b: '1'
    topologyRequest:
      podIndexLabel: placecheck.test/index
  queueName: main
# Step 20: submit j19
---
apiVersion: kueue.x-k8s.io/v1beta2
kind: Workload
metadata:
  name: j19
  namespace: default
spec:
  podSets:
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
              example.com/d: '3'
            limits:
              example.com/d: '3'
    topologyRequest:
      podIndexLabel: placecheck.test/index
      preferred: placecheck.test/rack
  queueName: main
# Step 21: submit j20
---
apiVersion: kueue.x-k8s.io/v1beta2
kind: Workload
metadata:
  name: j20
  namespace: default
spec:
  podSets:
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
              example.com/e: '1'
            limits:
              example.com/e: '1'
    topologyRequest:
      podIndexLabel: placecheck.test/index
      podSetGroupName: gang
      preferred: topology.kubernetes.io/zone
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
              example.com/e: '2'
            limits:
              example.com/e: '2'
    topologyRequest:
      podIndexLabel: placecheck.test/index
      podSetGroupName: gang
      preferred: topology.kubernetes.io/zone
  queueName: other
# Step 22: submit j21
---
apiVersion: kueue.x-k8s.io/v1beta2
kind: Workload
metadata:
  name: j21
  namespace: default
spec:
  podSets:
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
              example.com/e: '3'
            limits:
              example.com/e: '3'
        tolerations:
        - key: busy
          operator: Exists
    topologyRequest:
      podIndexLabel: placecheck.test/index
      podSetGroupName: gang
      required: placecheck.test/block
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
              cpu: 100m
            limits:
              cpu: 100m
        tolerations:
        - key: busy
          operator: Exists
    topologyRequest:
      podIndexLabel: placecheck.test/index
      podSetGroupName: gang
      required: placecheck.test/block
  queueName: main
# Step 23: submit j22
---
apiVersion: kueue.x-k8s.io/v1beta2
kind: Workload
metadata:
  name: j22
  namespace: default
spec:
  podSets:
  - name: workers
    count: 22
    template:
      spec:
        restartPolicy: Never
        containers:
        - name: main
          image: pause
          resources:
            requests:
              example.com/e: '1'
            limits:
              example.com/e: '1'
    minCount: 13
    topologyRequest:
      podIndexLabel: placecheck.test/index
      required: kubernetes.io/hostname
  queueName: main
# Step 24: submit j23
---
apiVersion: kueue.x-k8s.io/v1beta2
kind: Workload
metadata:
  name: j23
  namespace: default
spec:
  podSets:
  - name: workers
    count: 40
    template:
      spec:
        restartPolicy: Never
        containers:
        - name: main
          image: pause
          resources:
            requests:
              example.com/f: 1T
              example.com/e: '1'
            limits:
              example.com/f: 1T
              example.com/e: '1'
    topologyRequest:
      podIndexLabel: placecheck.test/index
      preferred: topology.kubernetes.io/zone
      podSetSliceRequiredTopology: placecheck.test/block
      podSetSliceSize: 2
  queueName: other
# Step 25: submit j24
---
apiVersion: kubeflow.org/v1
kind: PyTorchJob
metadata:
  name: j24
  labels:
    kueue.x-k8s.io/queue-name: other
  namespace: default
spec:
  runPolicy: {}
  pytorchReplicaSpecs:
    Master:
      replicas: 1
      template:
        metadata:
          annotations:
            kueue.x-k8s.io/podset-required-topology: kubernetes.io/hostname
        spec:
          restartPolicy: Never
          containers:
          - name: pytorch
            image: pause
            resources:
              requests:
                memory: 1Gi
              limits:
                memory: 1Gi
    Worker:
      replicas: 12
      template:
        metadata:
          annotations:
            kueue.x-k8s.io/podset-slice-required-topology: placecheck.test/rack
            kueue.x-k8s.io/podset-slice-size: '1'
        spec:
          restartPolicy: Never
          containers:
          - name: pytorch
            image: pause
            resources:
              requests:
                example.com/f: '1'
              limits:
                example.com/f: '1'
# Step 26: submit j25
---
apiVersion: kueue.x-k8s.io/v1beta2
kind: Workload
metadata:
  name: j25
  namespace: default
spec:
  podSets:
  - name: workers
    count: 8
    template:
      spec:
        restartPolicy: Never
        containers:
        - name: main
          image: pause
          resources:
            requests:
              example.com/e: '3'
            limits:
              example.com/e: '3'
    topologyRequest:
      podIndexLabel: placecheck.test/index
  queueName: other
# Step 27: submit j26
---
apiVersion: kueue.x-k8s.io/v1beta2
kind: Workload
metadata:
  name: j26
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
              example.com/e: '2'
            limits:
              example.com/e: '2'
    topologyRequest:
      podIndexLabel: placecheck.test/index
      podSetGroupName: gang
      preferred: topology.kubernetes.io/zone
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
              example.com/e: '2'
            limits:
              example.com/e: '2'
    topologyRequest:
      podIndexLabel: placecheck.test/index
      podSetGroupName: gang
      preferred: topology.kubernetes.io/zone
  queueName: main
# Step 28: submit j27
---
apiVersion: kueue.x-k8s.io/v1beta2
kind: Workload
metadata:
  name: j27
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
              example.com/e: '2'
            limits:
              example.com/e: '2'
        tolerations:
        - key: busy
          operator: Exists
    topologyRequest:
      podIndexLabel: placecheck.test/index
      podSetGroupName: gang
      required: topology.kubernetes.io/zone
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
              example.com/e: '3'
            limits:
              example.com/e: '3'
        tolerations:
        - key: busy
          operator: Exists
    topologyRequest:
      podIndexLabel: placecheck.test/index
      podSetGroupName: gang
      required: topology.kubernetes.io/zone
  queueName: main
# Step 29: submit j28
---
apiVersion: kubeflow.org/v1
kind: PyTorchJob
metadata:
  name: j28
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
            kueue.x-k8s.io/podset-required-topology: topology.kubernetes.io/zone
        spec:
          restartPolicy: Never
          containers:
          - name: pytorch
            image: pause
            resources:
              requests:
                cpu: 100m
              limits:
                cpu: 100m
    Worker:
      replicas: 1
      template:
        metadata:
          annotations:
            kueue.x-k8s.io/podset-required-topology: placecheck.test/rack
        spec:
          restartPolicy: Never
          containers:
          - name: pytorch
            image: pause
            resources:
              requests:
                example.com/c: '0'
                example.com/e: '3'
              limits:
                example.com/c: '0'
                example.com/e: '3'
# Step 30: submit j29
---
apiVersion: kueue.x-k8s.io/v1beta2
kind: Workload
metadata:
  name: j29
  namespace: default
spec:
  podSets:
  - name: workers
    count: 8
    template:
      spec:
        restartPolicy: Never
        containers:
        - name: main
          image: pause
          resources:
            requests:
              example.com/e: '1'
            limits:
              example.com/e: '1'
    topologyRequest:
      podIndexLabel: placecheck.test/index
      podSetGroupName: gang
      required: placecheck.test/block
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
              cpu: 100m
            limits:
              cpu: 100m
    topologyRequest:
      podIndexLabel: placecheck.test/index
      podSetGroupName: gang
      required: placecheck.test/block
  queueName: other
