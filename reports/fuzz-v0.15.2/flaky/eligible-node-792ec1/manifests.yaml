# Apply the steps in order, and let the cluster settle after each. Nodes are fake: they need no kubelet.
# Step 0: set up
---
apiVersion: v1
kind: Node
metadata:
  name: n3
  labels:
    placecheck.test/node: 'true'
    placecheck.test/block: r10
    placecheck.test/rack: r10
    kubernetes.io/hostname: n3
    pool: x
spec: {}
status:
  capacity:
    cpu: '6'
    memory: 256Gi
    pods: '110'
    nvidia.com/gpu: '3'
    example.com/a: '8'
    example.com/b: '12'
    example.com/c: '5'
    example.com/d: '2'
    example.com/e: '2'
    example.com/f: '6'
  allocatable:
    cpu: '6'
    memory: 256Gi
    pods: '110'
    nvidia.com/gpu: '3'
    example.com/a: '8'
    example.com/b: '12'
    example.com/c: '5'
    example.com/d: '2'
    example.com/e: '2'
    example.com/f: '6'
  conditions:
  - type: Ready
    status: 'True'
---
apiVersion: v1
kind: Node
metadata:
  name: r1
  labels:
    placecheck.test/node: 'true'
    placecheck.test/block: r1
    placecheck.test/rack: r1
    kubernetes.io/hostname: r1
    pool: y
spec: {}
status:
  capacity:
    cpu: '1'
    memory: 256Gi
    pods: '110'
    nvidia.com/gpu: '2'
    example.com/a: '4'
    example.com/b: '3'
    example.com/c: '7'
    example.com/d: '6'
    example.com/e: '4'
    example.com/f: '12'
  allocatable:
    cpu: '1'
    memory: 256Gi
    pods: '110'
    nvidia.com/gpu: '2'
    example.com/a: '4'
    example.com/b: '3'
    example.com/c: '7'
    example.com/d: '6'
    example.com/e: '4'
    example.com/f: '12'
  conditions:
  - type: Ready
    status: 'True'
---
apiVersion: v1
kind: Node
metadata:
  name: n4
  labels:
    placecheck.test/node: 'true'
    placecheck.test/block: r1
    placecheck.test/rack: r1
    kubernetes.io/hostname: n4
    pool: y
spec: {}
status:
  capacity:
    cpu: '1'
    memory: 256Gi
    pods: '110'
    nvidia.com/gpu: '5'
    example.com/a: '12'
    example.com/b: '1'
    example.com/c: '4'
    example.com/d: '4'
    example.com/e: '1'
    example.com/f: '6'
  allocatable:
    cpu: '1'
    memory: 256Gi
    pods: '110'
    nvidia.com/gpu: '5'
    example.com/a: '12'
    example.com/b: '1'
    example.com/c: '4'
    example.com/d: '4'
    example.com/e: '1'
    example.com/f: '6'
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
    placecheck.test/block: r1
    placecheck.test/rack: r1
    kubernetes.io/hostname: n10
    pool: x
spec:
  taints:
  - key: busy
    effect: PreferNoSchedule
status:
  capacity:
    cpu: '5'
    memory: 256Gi
    pods: '110'
    nvidia.com/gpu: '0'
    example.com/a: '4'
    example.com/b: '7'
    example.com/c: '0'
    example.com/d: '2'
    example.com/e: '8'
    example.com/f: '2'
  allocatable:
    cpu: '5'
    memory: 256Gi
    pods: '110'
    nvidia.com/gpu: '0'
    example.com/a: '4'
    example.com/b: '7'
    example.com/c: '0'
    example.com/d: '2'
    example.com/e: '8'
    example.com/f: '2'
  conditions:
  - type: Ready
    status: 'True'
---
apiVersion: v1
kind: Node
metadata:
  name: n11
  labels:
    placecheck.test/node: 'true'
    placecheck.test/block: r1
    placecheck.test/rack: r1
    kubernetes.io/hostname: n11
    pool: x
spec: {}
status:
  capacity:
    cpu: '2'
    memory: 256Gi
    pods: '110'
    nvidia.com/gpu: '12'
    example.com/a: '2'
    example.com/b: '3'
    example.com/c: '4'
    example.com/d: '6'
    example.com/e: '6'
    example.com/f: '2'
  allocatable:
    cpu: '2'
    memory: 256Gi
    pods: '110'
    nvidia.com/gpu: '12'
    example.com/a: '2'
    example.com/b: '3'
    example.com/c: '4'
    example.com/d: '6'
    example.com/e: '6'
    example.com/f: '2'
  conditions:
  - type: Ready
    status: 'True'
---
apiVersion: v1
kind: Node
metadata:
  name: node-2
  labels:
    placecheck.test/node: 'true'
    placecheck.test/block: r1
    placecheck.test/rack: r1
    kubernetes.io/hostname: node-2
    pool: x
spec:
  taints:
  - key: busy
    effect: NoExecute
status:
  capacity:
    cpu: '0'
    memory: 256Gi
    pods: '110'
    nvidia.com/gpu: '0'
    example.com/a: '1'
    example.com/b: '1'
    example.com/c: '12'
    example.com/d: '1'
    example.com/e: '12'
    example.com/f: '4'
  allocatable:
    cpu: '0'
    memory: 256Gi
    pods: '110'
    nvidia.com/gpu: '0'
    example.com/a: '1'
    example.com/b: '1'
    example.com/c: '12'
    example.com/d: '1'
    example.com/e: '12'
    example.com/f: '4'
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
    placecheck.test/block: r1
    placecheck.test/rack: r1
    kubernetes.io/hostname: n5
    pool: x
spec: {}
status:
  capacity:
    cpu: '5'
    memory: 256Gi
    pods: '110'
    nvidia.com/gpu: '7'
    example.com/a: '4'
    example.com/b: '8'
    example.com/c: '0'
    example.com/d: '1'
    example.com/e: '6'
    example.com/f: '0'
  allocatable:
    cpu: '5'
    memory: 256Gi
    pods: '110'
    nvidia.com/gpu: '7'
    example.com/a: '4'
    example.com/b: '8'
    example.com/c: '0'
    example.com/d: '1'
    example.com/e: '6'
    example.com/f: '0'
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
    placecheck.test/block: r1
    placecheck.test/rack: r1
    kubernetes.io/hostname: r10
    pool: x
spec:
  taints:
  - key: busy
    effect: NoSchedule
status:
  capacity:
    cpu: '3'
    memory: 256Gi
    pods: '110'
    nvidia.com/gpu: '4'
    example.com/a: '2'
    example.com/b: '2'
    example.com/c: '2'
    example.com/d: '1'
    example.com/e: '6'
    example.com/f: '5'
  allocatable:
    cpu: '3'
    memory: 256Gi
    pods: '110'
    nvidia.com/gpu: '4'
    example.com/a: '2'
    example.com/b: '2'
    example.com/c: '2'
    example.com/d: '1'
    example.com/e: '6'
    example.com/f: '5'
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
    placecheck.test/block: r1
    placecheck.test/rack: r10
    kubernetes.io/hostname: n1
    pool: x
spec: {}
status:
  capacity:
    cpu: '0'
    memory: 256Gi
    pods: '110'
    nvidia.com/gpu: '6'
    example.com/a: '5'
    example.com/b: '4'
    example.com/c: '2'
    example.com/d: '0'
    example.com/e: '5'
    example.com/f: '0'
  allocatable:
    cpu: '0'
    memory: 256Gi
    pods: '110'
    nvidia.com/gpu: '6'
    example.com/a: '5'
    example.com/b: '4'
    example.com/c: '2'
    example.com/d: '0'
    example.com/e: '5'
    example.com/f: '0'
  conditions:
  - type: Ready
    status: 'True'
---
apiVersion: v1
kind: Node
metadata:
  name: n6
  labels:
    placecheck.test/node: 'true'
    placecheck.test/block: r1
    placecheck.test/rack: r10
    kubernetes.io/hostname: n6
    pool: y
spec: {}
status:
  capacity:
    cpu: '1'
    memory: 256Gi
    pods: '110'
    nvidia.com/gpu: '2'
    example.com/a: '2'
    example.com/b: '1'
    example.com/c: '12'
    example.com/d: '0'
    example.com/e: '2'
    example.com/f: '3'
  allocatable:
    cpu: '1'
    memory: 256Gi
    pods: '110'
    nvidia.com/gpu: '2'
    example.com/a: '2'
    example.com/b: '1'
    example.com/c: '12'
    example.com/d: '0'
    example.com/e: '2'
    example.com/f: '3'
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
  - nodeLabel: placecheck.test/rack
  - nodeLabel: kubernetes.io/hostname
---
apiVersion: kueue.x-k8s.io/v1beta2
kind: ResourceFlavor
metadata:
  name: a
spec:
  nodeLabels:
    pool: x
  topologyName: cluster
---
apiVersion: kueue.x-k8s.io/v1beta2
kind: ResourceFlavor
metadata:
  name: b
spec:
  nodeLabels:
    pool: y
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
    - name: a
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
    - name: b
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
              example.com/d: '4'
            limits:
              example.com/d: '4'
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
      podSetGroupName: gang
      preferred: placecheck.test/rack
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
              example.com/d: '3'
            limits:
              example.com/d: '3'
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
      podSetGroupName: gang
      preferred: placecheck.test/rack
  queueName: main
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
    count: 21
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
      podSetGroupName: gang
      required: kubernetes.io/hostname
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
              nvidia.com/gpu: '2'
            limits:
              nvidia.com/gpu: '2'
    topologyRequest:
      podIndexLabel: placecheck.test/index
      podSetGroupName: gang
      required: kubernetes.io/hostname
  queueName: main
# Step 3: submit j2
---
apiVersion: kubeflow.org/v2beta1
kind: MPIJob
metadata:
  name: j2
  labels:
    kueue.x-k8s.io/queue-name: main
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
            kueue.x-k8s.io/podset-group-name: gang
        spec:
          restartPolicy: Never
          containers:
          - name: main
            image: pause
            resources:
              requests:
                example.com/f: '2'
              limits:
                example.com/f: '2'
    Worker:
      replicas: 3
      template:
        metadata:
          annotations:
            kueue.x-k8s.io/podset-required-topology: kubernetes.io/hostname
            kueue.x-k8s.io/podset-group-name: gang
        spec:
          restartPolicy: Never
          containers:
          - name: main
            image: pause
            resources:
              requests:
                example.com/f: '3'
              limits:
                example.com/f: '3'
# Step 4: submit j4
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
        tolerations:
        - key: busy
          operator: Exists
    topologyRequest:
      podIndexLabel: placecheck.test/index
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
              example.com/e: '1'
              example.com/d: '1'
            limits:
              example.com/e: '1'
              example.com/d: '1'
    topologyRequest:
      podIndexLabel: placecheck.test/index
  queueName: main
# Step 5: submit j5
---
apiVersion: kueue.x-k8s.io/v1beta2
kind: Workload
metadata:
  name: j5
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
              example.com/c: '2'
            limits:
              example.com/c: '2'
    topologyRequest:
      podIndexLabel: placecheck.test/index
  queueName: main
# Step 6: submit j6
---
apiVersion: kueue.x-k8s.io/v1beta2
kind: Workload
metadata:
  name: j6
  namespace: default
spec:
  podSets:
  - name: workers
    count: 37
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
    minCount: 32
    topologyRequest:
      podIndexLabel: placecheck.test/index
      preferred: kubernetes.io/hostname
  queueName: main
# Step 7: submit j7
---
apiVersion: kueue.x-k8s.io/v1beta2
kind: Workload
metadata:
  name: j7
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
              cpu: '2'
            limits:
              cpu: '2'
    topologyRequest:
      podIndexLabel: placecheck.test/index
      required: placecheck.test/rack
  queueName: main
# Step 8: submit j8
---
apiVersion: kueue.x-k8s.io/v1beta2
kind: Workload
metadata:
  name: j8
  namespace: default
spec:
  podSets:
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
              nvidia.com/gpu: '3'
            limits:
              nvidia.com/gpu: '3'
        nodeSelector:
          pool: y
    topologyRequest:
      podIndexLabel: placecheck.test/index
      preferred: kubernetes.io/hostname
      podSetSliceRequiredTopology: kubernetes.io/hostname
      podSetSliceSize: 2
  queueName: main
# Step 9: submit j9
---
apiVersion: kueue.x-k8s.io/v1beta2
kind: Workload
metadata:
  name: j9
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
              example.com/e: '1'
            limits:
              example.com/e: '1'
        nodeSelector:
          pool: y
    topologyRequest:
      podIndexLabel: placecheck.test/index
      podSetGroupName: gang
      required: placecheck.test/block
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
              example.com/e: '1'
            limits:
              example.com/e: '1'
        nodeSelector:
          pool: y
    topologyRequest:
      podIndexLabel: placecheck.test/index
      podSetGroupName: gang
      required: placecheck.test/block
  queueName: main
# Step 10: submit j10
---
apiVersion: kueue.x-k8s.io/v1beta2
kind: Workload
metadata:
  name: j10
  namespace: default
spec:
  podSets:
  - name: workers
    count: 16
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
        nodeSelector:
          pool: y
    minCount: 15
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
              example.com/a: '4'
            limits:
              example.com/a: '4'
        nodeSelector:
          pool: y
    topologyRequest:
      podIndexLabel: placecheck.test/index
      podSetGroupName: gang
      required: placecheck.test/block
  queueName: main
# Step 11: submit j11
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
              nvidia.com/gpu: '4'
            limits:
              nvidia.com/gpu: '4'
        affinity:
          nodeAffinity:
            requiredDuringSchedulingIgnoredDuringExecution:
              nodeSelectorTerms:
              - matchExpressions:
                - key: pool
                  operator: In
                  values:
                  - y
    topologyRequest:
      podIndexLabel: placecheck.test/index
      podSetGroupName: gang
      required: kubernetes.io/hostname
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
              nvidia.com/gpu: '1'
            limits:
              nvidia.com/gpu: '1'
        affinity:
          nodeAffinity:
            requiredDuringSchedulingIgnoredDuringExecution:
              nodeSelectorTerms:
              - matchExpressions:
                - key: pool
                  operator: In
                  values:
                  - y
    minCount: 2
    topologyRequest:
      podIndexLabel: placecheck.test/index
      podSetGroupName: gang
      required: kubernetes.io/hostname
  queueName: main
# Step 12: submit j12
---
apiVersion: kueue.x-k8s.io/v1beta2
kind: Workload
metadata:
  name: j12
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
              example.com/d: '1'
            limits:
              example.com/d: '1'
    topologyRequest:
      podIndexLabel: placecheck.test/index
  queueName: main
# Step 13: submit j13
---
apiVersion: kueue.x-k8s.io/v1beta2
kind: Workload
metadata:
  name: j13
  namespace: default
spec:
  podSets:
  - name: workers
    count: 20
    template:
      spec:
        restartPolicy: Never
        containers:
        - name: main
          image: pause
          resources:
            requests:
              example.com/f: '2'
            limits:
              example.com/f: '2'
        tolerations:
        - key: busy
          operator: Exists
    topologyRequest:
      podIndexLabel: placecheck.test/index
      preferred: kubernetes.io/hostname
  queueName: main
# Step 14: submit j14
---
apiVersion: kueue.x-k8s.io/v1beta2
kind: Workload
metadata:
  name: j14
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
              example.com/c: '1'
            limits:
              example.com/c: '1'
    topologyRequest:
      podIndexLabel: placecheck.test/index
      podSetGroupName: gang
      preferred: placecheck.test/rack
  - name: workers
    count: 15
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
      podSetGroupName: gang
      preferred: placecheck.test/rack
  queueName: main
# Step 15: submit j15
---
apiVersion: kueue.x-k8s.io/v1beta2
kind: Workload
metadata:
  name: j15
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
              nvidia.com/gpu: '1'
            limits:
              nvidia.com/gpu: '1'
    topologyRequest:
      podIndexLabel: placecheck.test/index
      unconstrained: true
  queueName: main
# Step 16: submit j16
---
apiVersion: batch/v1
kind: Job
metadata:
  name: j16
  labels:
    kueue.x-k8s.io/queue-name: main
  namespace: default
spec:
  parallelism: 11
  completions: 11
  completionMode: Indexed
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
            example.com/b: '2'
          limits:
            example.com/b: '2'
# Step 17: submit j17
---
apiVersion: kueue.x-k8s.io/v1beta2
kind: Workload
metadata:
  name: j17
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
              nvidia.com/gpu: '4'
            limits:
              nvidia.com/gpu: '4'
        nodeSelector:
          pool: y
    topologyRequest:
      podIndexLabel: placecheck.test/index
      podSetGroupName: gang
      required: kubernetes.io/hostname
  - name: workers
    count: 28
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
        nodeSelector:
          pool: y
    topologyRequest:
      podIndexLabel: placecheck.test/index
      podSetGroupName: gang
      required: kubernetes.io/hostname
  queueName: main
# Step 18: submit j18
---
apiVersion: kueue.x-k8s.io/v1beta2
kind: Workload
metadata:
  name: j18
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
              memory: 1Gi
            limits:
              memory: 1Gi
    topologyRequest:
      podIndexLabel: placecheck.test/index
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
            limits:
              example.com/a: '1'
    topologyRequest:
      podIndexLabel: placecheck.test/index
  queueName: main
# Step 19: submit j19
---
apiVersion: kueue.x-k8s.io/v1beta2
kind: Workload
metadata:
  name: j19
  namespace: default
spec:
  podSets:
  - name: workers
    count: 10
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
        affinity:
          nodeAffinity:
            requiredDuringSchedulingIgnoredDuringExecution:
              nodeSelectorTerms:
              - matchExpressions:
                - key: pool
                  operator: In
                  values:
                  - y
    minCount: 3
    topologyRequest:
      podIndexLabel: placecheck.test/index
      preferred: kubernetes.io/hostname
  queueName: main
# Step 20: submit j20
---
apiVersion: kueue.x-k8s.io/v1beta2
kind: Workload
metadata:
  name: j20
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
              example.com/a: '1'
            limits:
              example.com/a: '1'
        tolerations:
        - key: busy
          operator: Exists
    topologyRequest:
      podIndexLabel: placecheck.test/index
      unconstrained: true
  queueName: main
# Step 21: submit j21
---
apiVersion: kueue.x-k8s.io/v1beta2
kind: Workload
metadata:
  name: j21
  namespace: default
spec:
  podSets:
  - name: workers
    count: 39
    template:
      spec:
        restartPolicy: Never
        containers:
        - name: main
          image: pause
          resources:
            requests:
              cpu: '0'
              nvidia.com/gpu: '1'
            limits:
              cpu: '0'
              nvidia.com/gpu: '1'
    minCount: 10
    topologyRequest:
      podIndexLabel: placecheck.test/index
      required: placecheck.test/rack
  queueName: main
# Step 22: submit j22
---
apiVersion: kueue.x-k8s.io/v1beta2
kind: Workload
metadata:
  name: j22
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
              example.com/f: '1'
            limits:
              example.com/f: '1'
    topologyRequest:
      podIndexLabel: placecheck.test/index
      preferred: kubernetes.io/hostname
      podSetSliceRequiredTopology: kubernetes.io/hostname
      podSetSliceSize: 1
  queueName: main
# Step 23: submit j23
---
apiVersion: kueue.x-k8s.io/v1beta2
kind: Workload
metadata:
  name: j23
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
              example.com/a: '2'
            limits:
              example.com/a: '2'
    topologyRequest:
      podIndexLabel: placecheck.test/index
      preferred: placecheck.test/block
      podSetSliceRequiredTopology: kubernetes.io/hostname
      podSetSliceSize: 3
  queueName: main
# Step 24: submit j24
---
apiVersion: kubeflow.org/v2beta1
kind: MPIJob
metadata:
  name: j24
  labels:
    kueue.x-k8s.io/queue-name: main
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
            kueue.x-k8s.io/podset-preferred-topology: kubernetes.io/hostname
            kueue.x-k8s.io/podset-group-name: gang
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
    Worker:
      replicas: 1
      template:
        metadata:
          annotations:
            kueue.x-k8s.io/podset-preferred-topology: kubernetes.io/hostname
            kueue.x-k8s.io/podset-group-name: gang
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
# Step 25: submit j25
---
apiVersion: kueue.x-k8s.io/v1beta2
kind: Workload
metadata:
  name: j25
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
              cpu: '2'
            limits:
              cpu: '2'
    topologyRequest:
      podIndexLabel: placecheck.test/index
      podSetGroupName: gang
      preferred: placecheck.test/block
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
              cpu: '1'
            limits:
              cpu: '1'
    topologyRequest:
      podIndexLabel: placecheck.test/index
      podSetGroupName: gang
      preferred: placecheck.test/block
  queueName: main
# Step 26: submit j26
---
apiVersion: kueue.x-k8s.io/v1beta2
kind: Workload
metadata:
  name: j26
  namespace: default
spec:
  podSets:
  - name: workers
    count: 31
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
        nodeSelector:
          pool: y
    topologyRequest:
      podIndexLabel: placecheck.test/index
      podSetGroupName: gang
      required: placecheck.test/rack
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
              nvidia.com/gpu: '4'
            limits:
              nvidia.com/gpu: '4'
        nodeSelector:
          pool: y
    topologyRequest:
      podIndexLabel: placecheck.test/index
      podSetGroupName: gang
      required: placecheck.test/rack
  queueName: main
# Step 27: submit j27
---
apiVersion: kueue.x-k8s.io/v1beta2
kind: Workload
metadata:
  name: j27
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
              example.com/b: '0'
              example.com/e: '2'
            limits:
              example.com/b: '0'
              example.com/e: '2'
    topologyRequest:
      podIndexLabel: placecheck.test/index
      required: placecheck.test/block
  queueName: main
# Step 28: submit j28
---
apiVersion: trainer.kubeflow.org/v1alpha1
kind: ClusterTrainingRuntime
metadata:
  name: j28
spec:
  mlPolicy:
    numNodes: 1
    mpi:
      numProcPerNode: 1
      mpiImplementation: OpenMPI
      sshAuthMountPath: /home/mpiuser/.ssh
      runLauncherAsNode: true
  template:
    spec:
      replicatedJobs:
      - name: node
        replicas: 1
        template:
          metadata: {}
          spec:
            template:
              metadata:
                annotations:
                  kueue.x-k8s.io/podset-required-topology: placecheck.test/rack
                  kueue.x-k8s.io/podset-group-name: gang
              spec:
                restartPolicy: Never
                containers:
                - name: node
                  image: pause
                  resources:
                    requests:
                      example.com/f: '1'
                    limits:
                      example.com/f: '1'
                nodeSelector:
                  pool: y
      - name: launcher
        replicas: 1
        template:
          metadata:
            labels:
              trainer.kubeflow.org/trainjob-ancestor-step: trainer
          spec:
            template:
              metadata:
                annotations:
                  kueue.x-k8s.io/podset-required-topology: placecheck.test/rack
                  kueue.x-k8s.io/podset-group-name: gang
              spec:
                restartPolicy: Never
                containers:
                - name: node
                  image: pause
                  resources:
                    requests:
                      example.com/f: '2'
                    limits:
                      example.com/f: '2'
                nodeSelector:
                  pool: y
---
apiVersion: trainer.kubeflow.org/v1alpha1
kind: TrainJob
metadata:
  name: j28
  labels:
    kueue.x-k8s.io/queue-name: main
  namespace: default
spec:
  runtimeRef:
    apiGroup: trainer.kubeflow.org
    kind: ClusterTrainingRuntime
    name: j28
  trainer:
    numNodes: 9
# Step 29: submit j29
---
apiVersion: kueue.x-k8s.io/v1beta2
kind: Workload
metadata:
  name: j29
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
              nvidia.com/gpu: '1'
            limits:
              nvidia.com/gpu: '1'
        tolerations:
        - key: busy
          operator: Exists
    minCount: 1
    topologyRequest:
      podIndexLabel: placecheck.test/index
      podSetGroupName: gang
      required: placecheck.test/rack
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
              nvidia.com/gpu: '1'
            limits:
              nvidia.com/gpu: '1'
        tolerations:
        - key: busy
          operator: Exists
    topologyRequest:
      podIndexLabel: placecheck.test/index
      podSetGroupName: gang
      required: placecheck.test/rack
  queueName: main
